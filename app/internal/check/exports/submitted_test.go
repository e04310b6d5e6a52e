package exports

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
)

// reader is an object that reads something back from the GPU.
type reader struct {
	record    func(*wgpu.CommandEncoder) error
	submitted func()
	heard     func() bool
}

func owned[T releaser](scope *gpu.Scope, object T) T {
	scope.Adopt(object)
	return object
}

var (
	eye   = camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(1, 1, 0.1, 100, camera.Reversed)}
	ahead = mgl32.Vec3{0, 0, -5}
)

var readers = map[string]func(*testing.T, *gpu.Scope) reader{
	"cluster": func(t *testing.T, scope *gpu.Scope) reader {
		clusterer := owned(scope, must(clustergpu.New(scope.Device(), cluster.Config{})))
		require.NoError(t, clusterer.Set(0, []cluster.Element{cluster.Point(ahead, 1)}))
		view := must(clusterer.NewView())
		return reader{
			func(e *wgpu.CommandEncoder) error { return view.Fill(e, nil, eye, 8, 8) }, view.Submitted,
			func() bool { return view.Stats().Visible(cluster.PointLight) == 1 },
		}
	},
	"instancing": func(t *testing.T, scope *gpu.Scope) reader {
		scene := must(instancing.NewScene(instancing.Config{VertexStrides: []int{12}}))
		mesh := must(scene.AddMesh(instancing.Mesh{Streams: [][]byte{make([]byte, 36)}, Indices: []uint32{0, 1, 2}, Bounds: aabb.Box{Max: mgl32.Vec3{1, 1, 1}}}))
		must(scene.Add(instancing.Instance{Mesh: mesh, Layers: 1, Transform: mgl32.Translate3D(ahead.Elem())}))
		culler := owned(scope, must(instancinggpu.New(scope.Device(), scene)))
		list := must(culler.NewList())
		return reader{
			func(e *wgpu.CommandEncoder) error {
				return errors.Join(culler.Upload(e, nil), list.Cull(e, nil, []instancing.View{{Frustum: eye.Frustum(), Layers: 1}}))
			}, list.Submitted,
			func() bool { return list.Stats().Drawn == 1 },
		}
	},
	"particles": func(t *testing.T, scope *gpu.Scope) reader {
		pool, system := must(particles.NewPool(particles.Config{Slots: 1024})), &particles.System{GUID: particles.GUID{1}, Emitters: []particles.Emitter{{Rate: 10}}}
		var clock particles.Clock
		require.NoError(t, pool.SetSystem(system))
		simulator := owned(scope, must(particlesgpu.New(scope.Device(), pool)))
		return reader{
			func(e *wgpu.CommandEncoder) error {
				effects := clock.Tick(nil, []particles.Command{{System: system.GUID, ID: 1, Playing: true, Spawning: true}}, 0.5)
				return errors.Join(pool.Update(effects), simulator.Simulate(e, nil, nil))
			}, simulator.Submitted,
			func() bool { return simulator.Alive() > 0 },
		}
	},
	"sh": func(t *testing.T, scope *gpu.Scope) reader {
		sky := owned(scope, must(shgpu.NewSky(scope.Device(), sh.SkyConfig{})))
		probes, source := owned(scope, must(shgpu.NewProbes(scope.Device(), sky))), owned(scope, must(shgpu.NewTraced(scope.Device(), trace.NewScene())))
		require.NoError(t, probes.SetGrids([]sh.Grid{sh.GridOf(sh.Box{Size: mgl32.Vec3{1, 1, 1}}, 8)}))
		return reader{
			func(e *wgpu.CommandEncoder) error { return second(probes.Update(e, nil, source, 64)) }, probes.Submitted,
			func() bool { return probes.Progress() > 0 },
		}
	},
}

// Mapping a buffer that unsubmitted commands write would abort the process.
func TestSubmittedBeforeTheSubmitIsOnlyLate(t *testing.T) {
	device := gputest.Device(t)
	defer gpu.NewPipelineCache(device).Release()
	submitOwn := func(device *wgpu.Device, _ string, record func(*wgpu.CommandEncoder) error) error {
		encoder := device.CreateCommandEncoder(nil)
		defer encoder.Release()
		err := record(encoder)
		device.GetQueue().Submit(encoder.Finish(nil))
		return err
	}
	for name, newReader := range readers {
		scope := gputest.Scope(t)
		for _, submit := range []func(*wgpu.Device, string, func(*wgpu.CommandEncoder) error) error{gpu.Submit, submitOwn} {
			r := newReader(t, scope)
			for frame := range 8 {
				require.NoError(t, submit(device, name, func(encoder *wgpu.CommandEncoder) error {
					defer r.submitted()
					return r.record(encoder)
				}))
				gpu.Wait(device)
				assert.False(t, frame == 0 && r.heard(), "%s has heard what it was never told of", name)
			}
			assert.True(t, r.heard(), name)
		}
	}
}
