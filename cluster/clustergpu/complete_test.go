package clustergpu_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/gpu/camera"
)

type lens func(aspect float32, order camera.DepthOrder) mgl32.Mat4

func perspective(degrees, near, far float32) lens {
	return func(aspect float32, order camera.DepthOrder) mgl32.Mat4 {
		return camera.Perspective(degrees*math.Pi/180, aspect, near, far, order)
	}
}

func orthographic(halfHeight, near, far float32) lens {
	return func(aspect float32, order camera.DepthOrder) mgl32.Mat4 {
		return camera.Orthographic(halfHeight*aspect, halfHeight, near, far, order)
	}
}

// shot aims a lens at random, from a distance from the origin. Some are off centre or upside down.
func (r random) shot(l lens, fromOrigin float32) shot {
	size := pick(r, [2]int{1, 1}, [2]int{3, 70}, [2]int{200, 7}, [2]int{161, 97}, [2]int{333, 250}, [2]int{640, 360})
	clipFromView := l(mgl32.Clamp(float32(size[0])/float32(size[1]), 0.3, 3), pick(r, camera.Reversed, camera.Ordinary))
	clipFromView = pick(r, clipFromView, clipFromView,
		camera.Shift(clipFromView, r.between(-1.5, 1.5), r.between(-1.5, 1.5)), mgl32.Scale3D(1, -1, 1).Mul4(clipFromView))
	viewFromWorld := r.rotation().Mul4(mgl32.Translate3D(r.direction().Mul(fromOrigin).Elem()))
	return shot{camera.View{ViewFromWorld: viewFromWorld, ClipFromView: clipFromView}, size[0], size[1]}
}

func TestCellsHoldEveryElementThatContainsTheirPoints(t *testing.T) {
	c := newClusterer(t, cluster.Config{})
	view := newView(t, c)
	for _, test := range []struct {
		name                         string
		lens                         lens
		fromOrigin                   float32
		near, far, smallest, largest float32 // of the elements
		vast                         int     // lights with a huge or no range
	}{
		{"across both planes", perspective(60, 1, 30), 10, -5, 36, 0.05, 8, 0},
		{"around the camera", perspective(90, 0.01, 100), 0, -2, 2, 0.01, 3, 0},
		{"wide", perspective(160, 0.1, 50), 10, -2, 10, 0.1, 20, 0},
		{"infinite", perspective(50, 0.05, inf), 10, -20, 500, 0.5, 100, 0},
		{"no range", perspective(60, 0.1, inf), 10, -10, 30, 0.2, 5, 60},
		{"far from the origin", perspective(60, 0.05, 100), 5000, -1, 6, 0.005, 1, 5},
		{"telephoto", perspective(2, 0.1, inf), 5000, 2950, 3050, 0.02, 10, 5},
		{"microscopic", perspective(40, 1e-5, 1e-2), 1e-3, 0, 1e-2, 1e-6, 1e-3, 0},
		{"orthographic", orthographic(10, 0, 40), 10, -5, 45, 0.05, 8, 5},
		{"negative near", orthographic(10, -30, 20), 5000, -35, 25, 0.05, 8, 5},
		{"deep orthographic", orthographic(2, -1e4, 1e4), 10, -2, 2, 0.01, 1, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			pairs := 0
			for seed := range 8 {
				r := seeded(seed)
				s := r.shot(test.lens, test.fromOrigin)
				solids := r.scatter(s, 200+r.IntN(100), test.near, test.far, test.smallest, test.largest)
				for i := range test.vast {
					solids[i] = r.solid(cluster.Kind(i%2), solids[i].centre, pick(r, inf, inf, 1e6, math.MaxFloat32))
				}
				replace(t, c, solids.elements()...)
				fill(t, view, s)
				pairs += requireComplete(t, view, s, solids, 24)
			}
			require.Greater(t, pairs, 2000, "too few points were in view to prove anything")
		})
	}
}
