package camera_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
)

func eachView(t *testing.T, check func(t *testing.T, view camera.View, order camera.DepthOrder, far float32)) {
	infinity := float32(math.Inf(1))
	pose := mgl32.LookAtV(mgl32.Vec3{1, 2, 3}, mgl32.Vec3{4, 2, -1}, mgl32.Vec3{0, 1, 0})
	for _, order := range []camera.DepthOrder{camera.Reversed, camera.Ordinary} {
		run := func(name string, clip mgl32.Mat4, far float32) {
			t.Run(name, func(t *testing.T) { check(t, camera.View{ViewFromWorld: pose, ClipFromView: clip}, order, far) })
		}
		run("perspective", camera.Perspective(1, 1.5, 0.5, 20, order), 20)
		run("infinite", camera.Perspective(1, 1.5, 0.5, infinity, order), infinity)
		run("shifted", camera.Shift(camera.Perspective(1, 1.5, 0.5, 20, order), 0.3, -0.2), 20)
		run("orthographic", camera.Shift(camera.Orthographic(9, 6, 0.5, 20, order), 0.1, 0.1), 20)
	}
}

func TestViewRecoversWhatItWasMadeFrom(t *testing.T) {
	eachView(t, func(t *testing.T, view camera.View, order camera.DepthOrder, wantFar float32) {
		near, far := view.Range()
		assert.InDelta(t, 0.5, near, 1e-5)
		assert.InDelta(t, 1/wantFar, 1/far, 1e-5)
		assert.Equal(t, order, view.DepthOrder())
		assert.Less(t, view.Position().Sub(mgl32.Vec3{1, 2, 3}).Len(), float32(1e-5))
		assert.Less(t, view.Forward().Sub(mgl32.Vec3{0.6, 0, -0.8}).Len(), float32(1e-5))

		ndc := mgl32.TransformCoordinate(view.Unproject(0.25, -0.5, 7), view.ClipFromView)
		assert.InDeltaSlice(t, []float32{0.25, -0.5, 7}, []float32{ndc[0], ndc[1], view.Distance(ndc[2])}, 1e-4)
	})
}

func TestFrustumHoldsWhatClipSpaceHolds(t *testing.T) {
	eachView(t, func(t *testing.T, view camera.View, _ camera.DepthOrder, _ float32) {
		random, frustum, inside := rand.New(rand.NewPCG(1, 2)), view.Frustum(), 0
		for range 2000 {
			p := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(50)
			c := view.ClipFromWorld().Mul4x1(p.Vec4(1))
			want := mgl32.Abs(c[0]) <= c[3] && mgl32.Abs(c[1]) <= c[3] && c[2] >= 0 && c[2] <= c[3]
			require.Equal(t, want, frustum.TouchesSphere(p, 0))
			require.Equal(t, want, frustum.TouchesBox(mgl32.Translate3D(p.Elem()).Mul4(mgl32.Scale3D(0, 0, 0))))
			if want {
				inside++
				// Shapes centred elsewhere that just reach p.
				require.True(t, frustum.TouchesSphere(p.Add(mgl32.Vec3{0, 30, 0}), 30))
				require.True(t, frustum.TouchesBox(mgl32.Translate3D(p[0], p[1]+30, p[2]).Mul4(mgl32.Scale3D(1, -30, 1))))
			}
		}
		assert.Greater(t, inside, 20)
	})
}
