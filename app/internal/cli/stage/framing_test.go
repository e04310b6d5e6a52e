package stage

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/camera"
)

func TestFramingHoldsABoxWithLittleToSpare(t *testing.T) {
	for _, size := range []mgl32.Vec3{{1, 1, 1}, {300, 1, 20}, {1e-3, 4e-3, 0}} {
		for _, aspect := range []float32{0.4, 1.8} {
			box := asset.Box{Min: size, Max: size.Mul(2)}
			shot := Framing(box, aspect, flattering(box))
			clip := camera.Perspective(shot.Camera.FovY, aspect, shot.Camera.Near, 1e9, camera.Reversed).Mul4(shot.Transform.Matrix().Inv())
			var widest float32
			for i := range 8 {
				corner := size.Add(mgl32.Vec3{size[0] * float32(i&1), size[1] * float32(i>>1&1), size[2] * float32(i>>2)})
				ndc := mgl32.TransformCoordinate(corner, clip)
				widest = max(widest, mgl32.Abs(ndc[0]), mgl32.Abs(ndc[1]))
				assert.True(t, ndc[2] > 0 && ndc[2] < 1)
			}
			assert.InDelta(t, 1/framingMargin, widest, 0.01)
		}
	}
}
