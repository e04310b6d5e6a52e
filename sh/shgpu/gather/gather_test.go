package gather

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/sh/trace"
)

var small = image.Pt(33, 25)

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[viewUniform](t, Shader(wgsl.Slot{}), "GatherView")
	wgsltest.SameLayout[light](t, Shader(wgsl.Slot{}), "GatherLight")
}

func TestOpenGroundGetsTheSkyThroughAnyLens(t *testing.T) {
	h := newHost(t, small)
	h.square(paint(0.5, 0), mgl32.Vec3{}, up, 100)
	h.look(mgl32.Vec3{0, 5, 3}, mgl32.Vec3{})
	h.roughness, h.frame.Matte = 0.3, false
	for _, c := range []struct {
		lens     mgl32.Mat4
		rays     int
		radiance float32
	}{
		{h.frame.Camera.ClipFromView, 0, 1e-6},
		{camera.Perspective(0.9, 1.3, 0.1, 50, camera.Ordinary), 300, 1},
		{camera.Orthographic(4, 3, 0.1, 50, camera.Reversed), 100, 1e9},
	} {
		h.setSky(c.radiance)
		h.frame.Camera.ClipFromView, h.frame.Rays = c.lens, c.rays
		for i, l := range h.play(2) {
			require.InEpsilon(t, c.radiance, l.Diffuse[1], 0.02, "pixel %d, with %d rays", i, c.rays)
			require.InEpsilon(t, c.radiance, l.Specular[1], 0.02, "pixel %d, with %d rays", i, c.rays)
		}
	}
}

func TestASurfaceThatIsDrawnInsideItsTracedCopyIsStillLit(t *testing.T) {
	h := newHost(t, small)
	h.setSky(1)
	h.square(paint(0.5, 0), mgl32.Vec3{}, up, 100)
	h.look(mgl32.Vec3{0, 5, 3}, mgl32.Vec3{})
	h.sunk, h.roughness, h.frame.Matte = 0.02, 0.1, false
	lights := h.play(4)
	assert.InEpsilon(t, 1, meanDiffuse(lights), 0.02)
	assert.InEpsilon(t, 1, lights[len(lights)/2].Specular[1], 0.02)
}

func TestAGlowingRoomHasEveryBounceFromItsFirstFrame(t *testing.T) {
	const albedo, want = 0.7, 1 / (1 - 0.7)
	for _, half := range []float32{0.002, 2, 2000} {
		h := newHost(t, small)
		h.room(paint(albedo, 1), half)
		assert.InEpsilon(t, want, meanDiffuse(h.play(1)), 0.03, "a room of %v m", 2*half)
		for i, l := range h.play(16) {
			require.InEpsilon(t, want, l.Diffuse[1], 0.08, "pixel %d of a room of %v m", i, 2*half)
		}
	}
}

// Its walls have no patches in the cache, so every path is a long one.
func TestAGlowingRoomUnderWayKeepsEveryBounce(t *testing.T) {
	const albedo, want = 0.8, 1 / (1 - 0.8)
	h := newHost(t, small)
	move := h.room(paint(albedo, 1), 2)
	h.roughness, h.frame.Matte = 0.1, false
	var lights []light
	for frame := range 12 {
		move(mgl32.Vec3{0.001 * float32(frame+1), 0, 0})
		lights = h.play(1)
	}
	assert.InEpsilon(t, want, meanDiffuse(lights), 0.03)
	var reflected float32
	for _, l := range lights {
		reflected += l.Specular[1] / float32(len(lights))
	}
	assert.InEpsilon(t, want, reflected, 0.05)
}

func TestBriefPathsKeepEveryBounce(t *testing.T) {
	const albedo, want = 0.8, 1 / (1 - 0.8)
	h := newHost(t, small)
	h.room(paint(albedo, 1), 2)
	h.frame.Brief = true
	assert.InEpsilon(t, want, meanDiffuse(h.play(40)), 0.03)
}

func TestASealedRoomIsDarkWhereverItGoes(t *testing.T) {
	h := newHost(t, small)
	h.setSky(1)
	require.NoError(t, h.scene.SetSun(0, trace.Sun{Direction: mgl32.Vec3{-0.3, -1, -0.2}.Normalize(), Illuminance: grey(10)}))
	h.square(paint(0.8, 0), mgl32.Vec3{0, -2.5, 0}, up, 500)
	move := h.room(paint(0.8, 0), 2)
	h.roughness, h.frame.Matte = 0.1, false
	for frame := range 8 {
		if frame >= 4 {
			move(mgl32.Vec3{float32(frame * frame), 0, 0})
		}
		for i, l := range h.play(1) {
			require.Zero(t, l, "pixel %d of frame %d", i, frame)
		}
	}
}

// irradianceVector is Lambert's formula for a square that faces down: its dot product with a normal is a form factor.
func irradianceVector(point, centre mgl32.Vec3, half float32) (sum mgl32.Vec3) {
	corners := []mgl32.Vec3{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}
	for i := range corners {
		a, b := centre.Add(corners[i]).Sub(point).Normalize(), centre.Add(corners[(i+1)%4]).Sub(point).Normalize()
		sum = sum.Add(a.Cross(b).Normalize().Mul(float32(math.Acos(float64(a.Dot(b))) / (2 * math.Pi))))
	}
	return sum
}

func TestASmallPanelLightsAFloorAndItsBumpsByLambertsFormula(t *testing.T) {
	panel := mgl32.Vec3{3, 4, 0}
	for _, tilt := range []float32{0, 0.2} {
		h := newHost(t, small)
		h.square(paint(0, 0), mgl32.Vec3{}, up, 100)
		h.square(paint(0, 100), panel, up.Mul(-1), 0.1)
		h.look(mgl32.Vec3{0, 1.5, 0.5}, mgl32.Vec3{})
		h.tilt, h.frame.Rounds = mgl32.Vec3{tilt, 0, 0}, 16
		for i, l := range h.play(1) {
			normal := up.Add(h.tilt.Mul(float32(i%2*2 - 1))).Normalize()
			require.InEpsilon(t, 100*irradianceVector(h.points[i], panel, 0.1).Dot(normal), l.Diffuse[1], 0.05, "pixel %d, tilted by %v", i, tilt)
		}
	}
}

func TestAMirrorShowsALitWallAndTheShadowOnIt(t *testing.T) {
	// The camera looks along -Z at a mirror, and has its back to the wall. The sun is behind the mirror, and above it.
	h := newHost(t, small)
	h.square(paint(0, 0), mgl32.Vec3{}, mgl32.Vec3{0, 0, 1}, 1)
	h.square(paint(0.5, 0), mgl32.Vec3{0, 0, 4}, mgl32.Vec3{0, 0, -1}, 20)
	h.square(paint(0, 0), mgl32.Vec3{-10, 6, 0}, mgl32.Vec3{0, 0, 1}, 10)
	require.NoError(t, h.scene.SetSun(0, trace.Sun{Direction: mgl32.Vec3{0, -1, 1}.Normalize(), Illuminance: grey(2 * math.Pi * math.Sqrt2)}))
	h.look(mgl32.Vec3{0.01, 0, 1}, mgl32.Vec3{0.01, 0, 0})
	h.roughness, h.frame.Matte = 0, false
	for i, l := range h.play(1) {
		if x := i % small.X; x < small.X/2 {
			require.Less(t, l.Specular[1], float32(0.01), "pixel %d", i)
		} else if x > small.X/2 {
			require.InEpsilon(t, 1, l.Specular[1], 0.01, "pixel %d", i)
		}
	}
}

func TestEachLayerReflectsWhatItsOwnNormalsFace(t *testing.T) {
	// The floor mirrors the sky, and each layer leans towards a wall.
	h := newHost(t, image.Pt(64, 48))
	h.setSky(1)
	h.square(paint(0, 0), mgl32.Vec3{}, up, 5)
	h.look(mgl32.Vec3{0, 20, 0.1}, mgl32.Vec3{})
	h.frame.Camera.ClipFromView = camera.Perspective(0.05, 4.0/3, 1, 100, camera.Reversed)
	h.roughness, h.frame.Matte, h.frame.Rays = 0, false, 32*24
	var layers Layers
	for i, side := range []float32{-1, 1} {
		h.square(paint(0, float32(2+i)), mgl32.Vec3{5 * side, 0, 0}, mgl32.Vec3{-side, 0, 0}, 9)
		normals := h.input("layer")
		h.fill(normals, slices.Repeat([]mgl32.Vec4{mgl32.Vec3{side, 2, 0}.Normalize().Vec4(0)}, 64*48))
		layers[i] = Layer{h.depth.View, normals.View}
	}
	check := func(how string, want ...float32) {
		for i, entries := range []gpu.Resources{h.Entries, h.LayerEntries(0), h.LayerEntries(1)} {
			for pixel, l := range h.read(entries) {
				require.InEpsilon(t, want[i], l.Specular[1], 0.02, "%s: layer %d, pixel %d", how, i, pixel)
			}
		}
	}
	h.frame.Layers = layers
	h.play(settlingFrames)
	check("with the frame", 1, 2, 3)

	h.frame.Layers, h.frame.Coast = Layers{layers[1], layers[0]}, true
	h.play(1)
	check("while coasting", 1, 3, 2)

	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return h.Reflect(encoder, nil, Layers{1: layers[1]}) })
	check("later", 1, 3, 3)
}

func TestLightFollowsALampWithinTenFrames(t *testing.T) {
	// The second has cells of 2x2 pixels, which rest once they have settled.
	for size, rays := range map[image.Point]int{small: 0, image.Pt(96, 80): 48 * 40} {
		h := newHost(t, size)
		h.room(paint(0.7, 0), 2)
		h.frame.Rays = rays
		shine := func(candela float32, frames int) float64 {
			require.NoError(t, h.scene.SetLamp(0, trace.Lamp{Intensity: grey(candela)}))
			return meanDiffuse(h.play(frames)) / float64(candela)
		}
		steady := shine(1, 32)
		assert.InEpsilon(t, steady, shine(0.001, 10), 0.1, "dimmed, at %v", size)
		assert.InEpsilon(t, steady, shine(1, 10), 0.1, "brightened, at %v", size)
	}
}

func TestCellsThatRestKeepTheirLightAndTheirReflections(t *testing.T) {
	h := newHost(t, image.Pt(64, 48))
	h.room(paint(0.5, 1), 2)
	h.roughness, h.frame.Matte, h.frame.Rays = 0.4, false, 32*24
	h.play(24)
	for i := range 10 {
		if i == 2 {
			h.roughness, h.share = 0.6, 0.3 // which has half the rays
		}
		for i, l := range h.play(1) {
			require.InEpsilon(t, 2, l.Diffuse[1], 0.1, "pixel %d", i)
			require.InEpsilon(t, 2, l.Specular[1], 0.1, "pixel %d", i)
		}
	}
}

func TestAViewThatCoastsCastsNoRayAndStillLightsWhatComesIntoView(t *testing.T) {
	h := newHost(t, image.Pt(64, 48))
	h.square(paint(0, 0), mgl32.Vec3{}, up, 50)
	h.roughness, h.frame.Matte, h.frame.Rays, h.frame.Coast = 0, false, 32*24, true
	pan := func(x float32, frames int) []light {
		h.look(mgl32.Vec3{x, 2, 0.1}, mgl32.Vec3{x, 0, 0})
		return h.play(frames)
	}
	h.setSky(1)
	pan(0, settlingFrames)
	h.setSky(3)
	for _, x := range []float32{0.1, 0.2, 0.3} {
		for i, l := range pan(x, 1) {
			require.InEpsilon(t, 1, l.Diffuse[1], 0.05, "pixel %d at %v", i, x)
			require.InEpsilon(t, 1, l.Specular[1], 0.05, "pixel %d at %v", i, x)
		}
	}
	var lights []light
	for turn := range 8 {
		h.frame.Coast = turn%2 == 1
		lights = pan(0.3, 1)
	}
	assert.InEpsilon(t, 3, meanDiffuse(lights), 0.1)
}

func TestAHostsDispatchesRunOnceBesideTheTracingAndLeaveTheLightAlone(t *testing.T) {
	h := newHost(t, small)
	h.room(paint(0.5, 1), 2)
	h.frame.Rounds, h.frame.Cut = 3, true
	alone := h.play(2)

	const counting = "@group(0) @binding(0) var<storage, read_write> count: u32;\n@compute @workgroup_size(1) fn main() { count++; }"
	count := h.scope.Buffer("count", 4, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	layout := h.scope.Layout("count", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	pipeline := h.scope.ComputePipeline(h.scope.Shader("count", wgsl.File("count", counting)), "main", layout)
	group := h.scope.BindGroup("count", layout, gpu.Entries(0, gpu.Bind(count)))
	h.frame.Cut, h.frame.Beside = true, func(pass *wgpu.ComputePassEncoder) {
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(1, 1, 1)
	}
	assert.Equal(t, alone, h.play(2))
	assert.Equal(t, []uint32{2}, gputest.ReadBuffer[uint32](t, count))
}

func TestACutOwesNothingToEarlierFrames(t *testing.T) {
	h := newHost(t, small)
	h.room(paint(0.5, 1), 2)
	h.roughness, h.frame.Matte = 0.2, false
	first := h.play(3)
	h.frame.Cut = true
	assert.True(t, slices.Equal(first, h.play(3)))
}

func TestABadFrameIsRefusedByItsCause(t *testing.T) {
	h := newHost(t, small)
	h.room(paint(0.5, 1), 2)
	h.play(1)
	gather := func(f Frame) (err error) {
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			err = h.Gather(encoder, nil, f)
			return nil
		})
		return err
	}
	for cause, spoil := range map[string]func(*Frame){
		"tracer":  func(f *Frame) { f.Tracer = nil },
		"Normals": func(f *Frame) { f.Normals = nil },
		"0x25":    func(f *Frame) { f.Size.X = 0 },
		"layer 1": func(f *Frame) { f.Layers[1].Depth = f.Depth },
		"rounds":  func(f *Frame) { f.Rounds = 65 },
	} {
		f := h.frame
		spoil(&f)
		assert.ErrorContains(t, gather(f), cause)
	}
	h.View.Release()
	assert.ErrorIs(t, gather(h.frame), gpu.ErrReleased)
}
