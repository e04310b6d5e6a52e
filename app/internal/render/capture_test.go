package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/sh"
)

func cubeAround(centre mgl32.Vec3, side float32) sh.Box {
	return sh.Box{Centre: centre, Size: white.Mul(side)}
}

// probed gives a frame captured light, from a coarse grid in a box.
func (f *Frame) probed(grid sh.Box, reflections ...sh.ReflectionProbe) *Frame {
	f.Lighting = command.Lighting{GI: command.GICaptured, Probes: &sh.Layout{Grids: []sh.Grid{{Box: grid, Counts: [3]int{2, 2, 2}}}, Reflections: reflections}}
	return f
}

// boxedIn draws the walls of a cube 4 m wide, facing in, in the order +X, -X, +Y, -Y, +Z, -Z.
func (f *Frame) boxedIn(centre mgl32.Vec3, walls [6]*asset.Material) *Frame {
	for i, material := range walls {
		var outwards mgl32.Vec3
		outwards[i/2] = float32(1 - i%2*2)
		at := asset.At(centre.Add(outwards.Mul(2)).Elem()).Scaled(4.1, 4.1, 4.1) // walls that only met would leave cracks
		at.Rotation = mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, 1}, outwards.Mul(-1))
		f.draw(asset.Quad(), material, at)
	}
	return f
}

func seenFrom(side int, at asset.Transform) *Frame {
	return &Frame{Lighting: noGI, Width: side, Height: side, Views: []command.View{{
		Camera: asset.Camera{FovY: math.Pi / 2, Near: 0.05}, Transform: at, AA: command.AAFast, Rect: image.Rect(0, 0, side, side), Layers: command.AllLayers,
	}}}
}

func whiteMetal(roughness float32) *asset.Material {
	m := asset.NewMaterial(white, roughness)
	m.Metallic = 1
	return m
}

// leave returns the wall of boxedIn that a ray meets, and where.
func leave(from, ray mgl32.Vec3) (wall int, at mgl32.Vec3) {
	nearest := float32(math.MaxFloat32)
	for i := range 6 {
		side := float32(1 - i%2*2)
		if distance := (2*side - from[i/2]) / ray[i/2]; ray[i/2]*side > 0 && distance < nearest {
			nearest, wall = distance, i
		}
	}
	return wall, from.Add(ray.Mul(nearest))
}

func TestAMirrorFloorShowsTheWallsWhereTheyAre(t *testing.T) {
	const side, floor = 48, 3
	colors := [6]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {}, {0, 1, 1}, {0, 0, 1}}
	var walls [6]*asset.Material
	for i, color := range colors {
		walls[i] = unlit(color)
	}
	walls[floor] = whiteMetal(0)
	for _, centre := range []mgl32.Vec3{{}, {3000, 200, -5000}} {
		eye := mgl32.Vec3{0.5, -0.5, 1.25}
		at := asset.At(centre.Add(eye).Elem()).Turned(0.2, -0.9)
		got := develop(t, seenFrom(side, at).boxedIn(centre, walls).probed(cubeAround(centre, 3),
			sh.ReflectionProbe{Box: cubeAround(centre, 4), Position: centre.Add(mgl32.Vec3{-0.75, 0.25, -0.5}), Fade: 0.1}), 1)
		shown := map[int]bool{}
		for i, pixel := range got.Pixels {
			ray := at.Rotation.Rotate(mgl32.Vec3{float32(i%side*2+1)/side - 1, 1 - float32(i/side*2+1)/side, -1})
			wall, onFloor := leave(eye, ray)
			if wall != floor {
				continue
			}
			wall, hit := leave(onFloor, mgl32.Vec3{ray[0], -ray[1], ray[2]})
			if hit[wall/2] = 0; max(mgl32.Abs(hit[0]), mgl32.Abs(hit[1]), mgl32.Abs(hit[2])) > 1.9 {
				continue
			}
			// The grid's light scales a reflection, so only its hue is known.
			shown[wall] = true
			require.Greater(t, pixel.Normalize().Dot(colors[wall].Normalize()), float32(0.85), "pixel %d is %v, and should show wall %d", i, pixel, wall)
		}
		assert.Len(t, shown, 5)
	}
}

func TestWhiteSpheresVanishAcrossNestedProbes(t *testing.T) {
	sky := mgl32.Vec3{2, 3, 5}
	frame := headOn(48)
	frame.Sky = asset.UniformSky(sky)
	for i := range 16 {
		m := asset.NewMaterial(white, []float32{0, 0.3, 0.6, 1}[(i+i/4)%4])
		m.Metallic = []float32{0, 1, 0.5}[i%3]
		frame.draw(asset.Sphere(16), m, asset.At(float32(i%4)/2-0.75, float32(i/4)/2-0.75, 0).Scaled(0.4, 0.4, 0.4))
	}
	// The right column is outside all probes, and the small one stands inside a sphere.
	large, small := mgl32.Vec3{-0.5, 0, 0}, mgl32.Vec3{-0.25, 0.25, 0}
	frame.probed(cubeAround(large, 0.6),
		sh.ReflectionProbe{Box: cubeAround(large, 1.5), Position: large, Fade: 0.25},
		sh.ReflectionProbe{Box: cubeAround(small, 0.6), Position: small, Fade: 0.3})
	frame.Probes.Grids = append(frame.Probes.Grids, sh.Grid{Box: cubeAround(small, 0.45), Counts: [3]int{3, 3, 3}})
	for _, frame.GI = range []command.GI{command.GITraced, command.GICaptured} {
		for i, pixel := range develop(t, frame, 1).Pixels {
			near(t, sky, pixel, 0.03, frame.GI, i)
		}
	}
}

func TestAReflectionProbeNeedsNoGrid(t *testing.T) {
	frame := headOn(2)
	frame.Sky = asset.UniformSky(white)
	frame.Lighting = command.Lighting{GI: command.GITraced, Probes: &sh.Layout{Reflections: []sh.ReflectionProbe{{Box: cubeAround(mgl32.Vec3{}, 2)}}}}
	near(t, white, develop(t, frame, 1).at(0, 0), 0.002)
}

func TestNoSkyShinesInASealedRoom(t *testing.T) {
	glow := mgl32.Vec3{0.01, 0.002, 0.002}
	wall := unlit(glow)
	frame := seenFrom(32, asset.At(0, 0, 1.5)).boxedIn(mgl32.Vec3{}, [6]*asset.Material{wall, wall, wall, wall, wall, wall})
	frame.Sky = asset.UniformSky(white.Mul(1000))
	for i, roughness := range []float32{0, 0.4, 1} {
		frame.draw(asset.Sphere(16), whiteMetal(roughness), asset.At(float32(i-1), 0, 0).Scaled(0.8, 0.8, 0.8))
	}
	frame.probed(cubeAround(mgl32.Vec3{}, 3), sh.ReflectionProbe{Box: cubeAround(mgl32.Vec3{}, 4), Position: mgl32.Vec3{0, 1, 0}})
	for i, pixel := range develop(t, frame, 1).Pixels {
		near(t, glow, pixel, 0.05, i)
	}
}

func TestAFaceAFrameGivesTheStillPicturesReflections(t *testing.T) {
	room := func(near, far mgl32.Vec3) *Frame {
		a, b := unlit(near), unlit(far)
		// Off centre, or pixels would lie exactly on the room's edges, where either wall may win.
		return seenFrom(24, asset.At(0.03, 0, 1)).boxedIn(mgl32.Vec3{}, [6]*asset.Material{a, b, a, b, a, b}).
			draw(asset.Sphere(16), whiteMetal(0), asset.At(0, 0, 0)).
			probed(cubeAround(mgl32.Vec3{}, 3), sh.ReflectionProbe{Box: cubeAround(mgl32.Vec3{}, 4), Position: mgl32.Vec3{1, 1, 1}})
	}
	r, frame := renderer(t), room(mgl32.Vec3{1, 0.2, 0.2}, mgl32.Vec3{0.2, 0.2, 1})
	want := develop(t, frame, 1)
	develop(t, room(white, white), 1)
	for frames := 0; frames == 0 || r.GI().Progress() < 1; frames++ {
		require.Less(t, frames, 200)
		require.NoError(t, r.Render(frame))
		r.Wait()
	}
	got, err := r.Radiance()
	require.NoError(t, err)
	for i, pixel := range got.Pixels {
		near(t, want.Pixels[i], pixel, 0.02, i)
	}
}
