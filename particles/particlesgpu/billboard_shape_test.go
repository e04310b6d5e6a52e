package particlesgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/particles"
)

var opaqueWhite = mgl32.Vec4{1, 1, 1, 1}

func TestBillboardLayouts(t *testing.T) {
	wgsltest.SameLayout[eye](t, listShader(), "ParticlesEye")
	wgsltest.SameLayout[sight](t, listShader(), "Sight")
	wgsltest.SameLayout[span](t, listShader(), "Span")
	wgsltest.SameLayout[place](t, listShader(), "ParticlesPlace")
}

func spotOpacity(radius2 float32) float32 { return max(1-radius2, 0) * max(1-radius2, 0) }

func TestBillboardShapes(t *testing.T) { inBothWays(t, testShapes) }

func testShapes(t *testing.T, s *studio) {
	t.Run("the default spot faces the camera's position", func(t *testing.T) {
		centre, tint := mgl32.Vec3{1.5, -1, -3}, mgl32.Vec4{1, 0.5, 0.25, 1}
		e := card(centre, 2, tint)
		e.Billboard.Texture = ""
		for _, order := range []camera.DepthOrder{camera.Reversed, camera.Ordinary} {
			eye := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(math.Pi/2, 1, 0.1, float32(math.Inf(1)), order)}
			s.play(1, e).shoot(eye)[0].each(func(x, y float32, got mgl32.Vec4) {
				ray := mgl32.Vec3{x, y, -1}
				hit := ray.Mul(centre.LenSqr() / ray.Dot(centre))
				requireColor(t, tint.Mul(spotOpacity(hit.Sub(centre).LenSqr())), got, x, y)
			})
		}
	})

	// requireRectangle checks for a rectangle whose length is turned from +Y towards -X.
	requireRectangle := func(t *testing.T, p photo, centre mgl32.Vec2, angle, width, length float32) {
		p.each(func(x, y float32, got mgl32.Vec4) {
			local := mgl32.Rotate2D(-angle).Mul2x1(mgl32.Vec2{x, y}.Sub(centre))
			if outside := max(mgl32.Abs(local[0])-width/2, mgl32.Abs(local[1])-length/2); outside > 0.001 {
				requireColor(t, mgl32.Vec4{}, got, x, y)
			} else if outside < -0.001 {
				requireColor(t, opaqueWhite, got, x, y)
			}
		})
	}
	t.Run("spin turns it anticlockwise", func(t *testing.T) {
		e := card(mgl32.Vec3{0.2, 0.1, 0}, 1, opaqueWhite)
		e.Angle, e.Spin = particles.Range{Min: 0.1, Max: 0.1}, particles.Range{Min: 20, Max: 20}
		requireRectangle(t, s.play(2, e).shoot(flatCamera)[0], mgl32.Vec2{0.2, 0.1}, 40.1, 1, 1)
	})
	t.Run("stretch follows the velocity that the camera sees", func(t *testing.T) {
		e := card(mgl32.Vec3{}, 0.25, opaqueWhite)
		e.Gravity, e.Billboard.Stretch, e.Angle = mgl32.Vec3{-0.3, 0.4, 2}, 1.5, particles.Range{Min: 1, Max: 1}
		requireRectangle(t, s.play(1, e).shoot(flatCamera)[0], mgl32.Vec2{-0.15, 0.2}, float32(math.Atan2(3, 4)), 0.25, 0.25+0.5*1.5)
		for _, e.Gravity = range []mgl32.Vec3{{}, {0, 0, 2}} {
			requireRectangle(t, s.play(1, e).shoot(flatCamera)[0], mgl32.Vec2{}, 0, 0.25, 0.25)
		}
	})
	t.Run("one that is centred out of view still shows", func(t *testing.T) {
		requireRectangle(t, s.play(1, card(mgl32.Vec3{1.4, 1.4, 0}, 1, opaqueWhite)).shoot(flatCamera)[0], mgl32.Vec2{1.4, 1.4}, 0, 1, 1)
	})

	t.Run("one smaller than a pixel keeps its light wherever it is", func(t *testing.T) {
		const pixel, size = 2.0 / photoSide, 0.2 * 2.0 / photoSide
		for step := range 8 {
			e := card(mgl32.Vec3{pixel * float32(step) / 8, pixel * float32(step%3) / 4, 0}, size, opaqueWhite)
			e.Billboard.Texture = ""
			var sum float32
			s.play(1, e).shoot(flatCamera)[0].each(func(_, _ float32, got mgl32.Vec4) { sum += got[0] * pixel * pixel })
			require.InEpsilon(t, math.Pi/3*size*size/4, sum, 0.08) // a spot of radius 1 sums to 1 to 1.125 pixels, not pi/3
		}
	})

	t.Run("softness fades it before a surface", func(t *testing.T) {
		for gap, want := range map[float32]float32{0: 0, 0.5: 0.15625, 1: 0.5, 3: 1} {
			e := card(mgl32.Vec3{0, 0, gap}, 1, opaqueWhite)
			e.Billboard.Softness = 2
			requireColor(t, opaqueWhite.Mul(want), s.play(1, e).shoot(flatCamera)[0].at(0, 0), gap)
		}
	})
}

func TestABillboardIsLitAsABall(t *testing.T) {
	e := card(mgl32.Vec3{}, 1.5, opaqueWhite)
	e.Billboard.Lit, e.Angle = true, particles.Range{Min: 1, Max: 1}
	newStudio(t, "normal", particles.Config{Slots: 64}).play(1, e).shoot(flatCamera)[0].each(func(x, y float32, got mgl32.Vec4) {
		if x*x+y*y < 0.7*0.7 {
			z := float32(math.Sqrt(float64(0.75*0.75 - x*x - y*y)))
			requireColor(t, mgl32.Vec3{x, y, z}.Normalize().Vec4(z), got, x, y)
		}
	})
}
