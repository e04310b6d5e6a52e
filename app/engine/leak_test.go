package engine

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
)

// ranAlone runs a test in a process of its own, unless this is that process. Otherwise a leak would
// hide in the memory that earlier tests have freed.
func ranAlone(t *testing.T) bool {
	const variable = "SCONCE_TEST_ALONE"
	if os.Getenv(variable) != "" {
		return false
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"=1")
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Contains(t, string(output), "--- PASS: "+t.Name())
	return true
}

func playFrames(t testing.TB, h *Headless, frames int, step time.Duration) {
	for range frames {
		require.NoError(t, h.Advance(step))
		require.NoError(t, h.Render())
		h.Wait()
	}
}

func TestNothingPilesUp(t *testing.T) {
	if ranAlone(t) {
		return
	}
	const period, frames, warmUp, mostGrowth = 50, 5000, 500, 15 << 20
	e := hurried(60)
	h := start(t, e, 4, 4, bustle(e, period))
	play := func(frames int) (heap, objects uint64) {
		playFrames(t, h, frames, time.Second/60)
		// Before collecting, so that what only a finaliser would free is counted.
		hub := h.presenter.gpu.Instance.GenerateReport().Hub
		objects = hub.Buffers.NumKeptFromUser + hub.Textures.NumKeptFromUser + hub.TextureViews.NumKeptFromUser + hub.BindGroups.NumKeptFromUser +
			hub.Samplers.NumKeptFromUser + hub.CommandBuffers.NumKeptFromUser + hub.RenderPipelines.NumKeptFromUser + hub.ComputePipelines.NumKeptFromUser
		var memory runtime.MemStats
		for range 3 {
			runtime.GC()
		}
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc, objects
	}
	play(period - 1) // so that each count is at the end of a period
	heapBefore, objectsBefore := play(warmUp)
	residentBefore := resident(t)
	heap, objects := play(frames)
	assert.Less(t, resident(t)-residentBefore, mostGrowth)
	assert.Positive(t, objectsBefore)
	assert.Equal(t, objectsBefore, objects)
	assert.Less(t, heap, heapBefore+256<<10)
}

// A driver that compiles a shader again in every frame keeps every copy: see gpu/README.md.
func TestNoFeatureGrowsTheProcess(t *testing.T) {
	if ranAlone(t) {
		return
	}
	const frames, warmUp, mostGrowth = 30, 24, 3 << 20
	y := newYard(t, GITraced)
	e, effect, target := y.engine, coloring(t, "vec3f(0.5)"), &asset.Target{Width: 8, Height: 8}
	glass := asset.NewMaterial(green, 0.2)
	glass.AlphaMode, glass.BaseColor[3] = asset.Blend, 0.5
	models := []*Model{e.Add(asset.NewModel(asset.Cube(), glass)), e.Add(hooked(red, decalfx.Listener{Effect: effect})), e.Add(monitor(target))}
	smoke := &particles.System{GUID: particles.GUID{2}, Emitters: []particles.Emitter{{
		Rate: 20, Speed: exactly(1), Shadows: true, Billboard: particles.Billboard{Lit: true}, Collision: particles.Collision{Depth: true},
	}}}
	require.NoError(t, e.AddParticles(smoke, ParticleAssets{}))
	room := sh.Box{Centre: mgl32.Vec3{0, 1, 0.5}, Size: mgl32.Vec3{3, 1.5, 2}}
	few := &sh.Layout{Grids: []sh.Grid{{Box: room, Counts: [3]int{2, 2, 2}}}, Reflections: []sh.ReflectionProbe{{Box: room, Position: room.Centre}}}
	gi := GITraced
	y.more = func(t *Tick) {
		t.GI, t.Probes, t.Raster = gi, few, RasterHardware // compute takes a CPU driver a quarter of a second a frame
		sway := float32(t.Index%8) / 16
		for i, model := range models {
			t.Draw(Draw{ID: ID(1 + i), Model: model, Transform: asset.At(float32(i-1), 0.5+sway, 0.5)})
		}
		t.Light(Light{ID: 3, Light: asset.Light{Color: red, Intensity: 1 + sway, Range: 4}, Transform: asset.At(sway, 1, 1)})
		t.Particles(ParticleEffect{ID: 2, System: smoke.GUID, Transform: asset.At(0, 0.2, 1), Playing: true, Spawning: true})
		t.Projector(Projector{ID: 1, Transform: asset.At(0, 0.5, 0)})
		t.Projector(Projector{ID: 2, Transform: asset.At(1, 0.5, 0), Projector: decalfx.Projector{Paint: decalfx.Paint{Color: true}}})
		t.PostEffect(PostEffect{Listener: decalfx.Listener{Effect: effect}})
		t.View(View{ID: 2, Target: target, Transform: asset.At(sway, 1, 3).LookingAt(mgl32.Vec3{})})
		t.Text(Text{Text: "leak", Size: 6})
	}
	for _, gi = range []GI{GITraced, GICaptured} {
		playFrames(t, y.Headless, warmUp, particleTick)
		before := resident(t)
		playFrames(t, y.Headless, frames, particleTick)
		assert.Less(t, resident(t)-before, mostGrowth, "with GI %v", gi)
	}
	assert.Equal(t, 2, y.Stats().ViewsRendered)
}
