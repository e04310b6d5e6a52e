package decalfxgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/camera"
)

const (
	cut   = `fn surface(in: DecalFragment, s: DecalSurface) -> DecalSurface { if in.decal.mask > 0.5 { discard; } return s; }`
	swell = `fn vertex(in: DecalVertex) -> vec3f { return in.axis * in.decal.mask * in.radius * 0.25; }`
)

func TestAHoleOpensTheNearestSurfaceOrTheVolume(t *testing.T) {
	r := newRig(t, plane(1, 1, vec3{0, 0, 0.5}, vec3{3, 0, 0.9}, vec3{0, 3, 0}), wall(1|2, vec3{0, 0, -0.5}, 3, 3), wall(4, vec3{0, 0, -0.8}, 3, 3))
	r.effect = parse(t, cut)
	views := []camera.View{headOn, looking(vec3{0, 0, 5}, vec3{}, camera.Perspective(0.8, 1, 0.01, 100, camera.Ordinary))}
	for _, view := range views {
		for _, c := range []struct {
			volume, buffered bool
			seen             float32 // the layers of the wall in the hole
		}{{false, true, 3}, {true, true, 4}, {false, false, 4}} {
			s := shot{rig: r, camera: view}
			if c.buffered {
				s = r.shot(view)
			}
			// The hole follows its projector at once, and stays.
			for _, x := range []float32{-1, 1, 1} {
				r.set(decalfx.Listener{Volume: c.volume}, decalfx.Projector{WorldFromShape: box(vec3{x, 0, 0}, vec3{0.9, 1, 2}), Layers: 1})
				colors, _ := s.render("moved", "shade")
				for y := float32(-0.5); y < 0.5; y += 0.05 {
					require.Equal(t, c.seen, colors[headOnPixel(x+y/2, y)][3], c)
					require.EqualValues(t, 1, colors[headOnPixel(-x, y)][3], c)
				}
			}
		}
	}
}

func TestVerticesMoveAlikeFromAnyCamera(t *testing.T) {
	r := newRig(t, plane(64, 1, vec3{}, vec3{2, 0, 0}, vec3{0, 2, 0}))
	r.effect = parse(t, swell)
	r.set(decalfx.Listener{}, decalfx.Projector{WorldFromShape: box(vec3{}, vec3{2, 2, 2}), Shape: decalfx.Sphere, Layers: 1, EdgeFade: 1})
	lens := camera.Perspective(0.5, 1, 0.1, 50, camera.Reversed)
	for _, s := range []shot{r.shot(headOn), {rig: r, camera: looking(vec3{3, 1, 3}, vec3{1, 1, 0}, lens)}} {
		positions, normals := s.render("moved", "facts")
		for i, p := range positions {
			if radius := p.Vec2().Len(); p[3] != 0 && radius > 0.1 && radius < 1.9 {
				x := 1 - radius/2
				require.InDelta(t, 0.5*x*x*(3-2*x), p[2], 2e-3)
				slope := 1.5 * x * (1 - x)
				want := p.Vec2().Mul(slope / radius).Vec3(1).Normalize()
				require.Less(t, apart(want.Vec4(0), normals[i]), float32(0.015))
			}
		}
		assert.NotZero(t, positions[side*side/2+side/2])
	}

	r.set(decalfx.Listener{MaxMove: 0.1}, decalfx.Projector{WorldFromShape: box(vec3{}, vec3{3, 3, 3}), Layers: 1})
	positions, _ := r.shot(headOn).render("moved", "facts")
	assert.InDelta(t, 0.1, positions[headOnPixel(0, 0)][2], 1e-5)
}

func TestAHardEdgeDoesNotCrackUnderAnAngleFade(t *testing.T) {
	r := newRig(t, plane(4, 1, vec3{-1, 0, 0}, vec3{1, 0, 0}, vec3{0, 3, 0}), plane(4, 1, vec3{1, 0, -1}, vec3{1, 0, -1}, vec3{0, 3, 0}))
	r.effect = parse(t, `fn vertex(in: DecalVertex) -> vec3f { return vec3f(-0.5 * in.decal.mask, 0.0, 0.0); }`)
	r.set(decalfx.Listener{}, decalfx.Projector{
		WorldFromShape: mgl32.Scale3D(1.5, 1.5, 1.5), Layers: 1, AngleFade: decalfx.AngleFade{StartRadians: 0.1, EndRadians: math.Pi / 8},
	})
	positions, _ := r.shot(headOn).render("moved", "facts")
	for i, p := range positions {
		require.NotZero(t, p[3], "pixel %d,%d", i%side, i/side)
	}
	assert.Less(t, positions[headOnPixel(-0.2, 0)][2], float32(-0.2), "the edge has moved")
}
