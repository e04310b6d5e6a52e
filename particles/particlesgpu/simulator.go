package particlesgpu

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/particles"
)

// simulateWorkgroup is the workgroup size of simulate.wgsl and meshes.wgsl.
const simulateWorkgroup = 256

// A Simulator holds the particles of a pool on the GPU, and moves them. Each frame:
//
//	pool.Update(effects)
//	simulator.Simulate(encoder, timer, nil)
//	simulator.WriteMeshes(encoder, timer, instances) // if there are mesh particles
//	// Draw any number of views, and submit.
//	simulator.Submitted()
type Simulator struct {
	pool  *particles.Pool
	scope *gpu.Scope
	queue *wgpu.Queue

	states, pages, counter, frame    *wgpu.Buffer
	emitters, kinds, runs, colliders *gpu.GrowingBuffer
	noDepth                          gpu.Target
	layout                           *wgpu.BindGroupLayout
	pipeline                         *wgpu.ComputePipeline
	group                            gpu.Group
	entries                          []wgpu.BindGroupEntry
	params                           frameParams

	alive    *gpu.Feedback[uint32]
	meshes   meshWriter
	uploaded uint64

	released bool
}

// frameParams mirrors Frame in simulate.wgsl.
type frameParams struct {
	Unused                                    [4]uint32
	viewFromWorld, clipFromView, viewFromClip mgl32.Mat4
	hasDepth, colliders, slots, _             uint32
}

// Depth is a depth buffer that particles may collide with, usually the last frame's. Particles meet
// only what it shows, so such collisions depend on the view and on the frame rate.
type Depth struct {
	// Texture has one sample, a depth or float format, and TextureBinding usage. The view fills it.
	// Depths of 0 and 1 are empty.
	Texture *wgpu.TextureView
	// View is the camera that it was drawn with.
	View camera.View
}

// New returns the back end of a pool, which must not have had another.
func New(device *wgpu.Device, pool *particles.Pool) (*Simulator, error) {
	size, pages := pool.StorageBytes()
	if limit := device.GetLimits().MaxStorageBufferBindingSize; uint64(size) > limit {
		return nil, fmt.Errorf("particles: a pool of %d slots is too large: the device holds %d", pool.Capacity(), limit/uint64(size/pool.Capacity()))
	}
	scope := gpu.NewScope(device)
	s := &Simulator{pool: pool, scope: scope, queue: device.GetQueue()}
	scope.Adopt(s.queue)
	s.states = scope.Buffer("particles states", size, wgpu.BufferUsageStorage)
	s.pages = scope.Buffer("particles pages", pages, uploadedStorage)
	s.counter = scope.Buffer("particles alive", 4, uploadedStorage|wgpu.BufferUsageCopySrc)
	s.frame = scope.Buffer("particles frame", len(gpu.Bytes(&s.params)), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	s.emitters = newArray(scope, "particles emitters")
	s.kinds = newArray(scope, "particles kinds")
	s.runs = newArray(scope, "particles births")
	s.colliders = newArray(scope, "particles colliders")
	s.noDepth = scope.Target("particles no depth", 1, 1, wgpu.TextureFormatR32Float, wgpu.TextureUsageTextureBinding)
	s.alive = gpu.NewFeedback[uint32](scope, "particles alive")
	s.layout = scope.Layout("particles simulate", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.WritableStorage(), gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.WritableStorage(),
		gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)))
	s.pipeline = scope.ComputePipeline(scope.Shader("particles simulate", particles.SimulationShader()), "simulate", s.layout)
	if err := scope.Err(); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Simulate records the work of the pool's last Update, for all views: at most once in a submit.
// The encoder must then be submitted. depth may be nil.
func (s *Simulator) Simulate(encoder *wgpu.CommandEncoder, timer *gpu.Timer, depth *Depth) error {
	if s.released {
		return gpu.ErrReleased
	}
	return s.pool.Flush(func(changes particles.Changes) error {
		if err := s.upload(changes); err != nil {
			return err
		}
		gpu.Outside(encoder).ClearBuffer(s.counter, 0, 4)
		if s.pool.Slots() > 0 {
			if err := s.dispatch(encoder, timer, depth, changes.ColliderCount); err != nil {
				return err
			}
		}
		s.alive.RecordLast(encoder, s.counter, 0)
		return nil
	})
}

func (s *Simulator) upload(changes particles.Changes) error {
	for _, patch := range changes.Pages {
		s.write(s.pages, patch.Offset, patch.Bytes)
	}
	return cmp.Or(
		s.fill(s.kinds, changes.Kinds), s.fill(s.emitters, changes.Emitters),
		s.fill(s.runs, changes.Runs), s.fill(s.colliders, changes.Colliders),
	)
}

func (s *Simulator) dispatch(encoder *wgpu.CommandEncoder, timer *gpu.Timer, depth *Depth, colliders int) error {
	params, texture := frameParams{colliders: uint32(colliders), slots: uint32(s.pool.Slots())}, s.noDepth.View
	if depth != nil {
		view := depth.View
		params.viewFromWorld, params.clipFromView, params.viewFromClip = view.ViewFromWorld, view.ClipFromView, view.ClipFromView.Inv()
		params.hasDepth, texture = 1, depth.Texture
	}
	if params != s.params {
		s.params = params
		s.write(s.frame, 0, gpu.Bytes(&s.params))
	}
	group, err := s.group.Get(s.scope.Device(), "particles simulate", s.layout, s.bindings(
		gpu.Bind(s.runs.Buffer()), gpu.Bind(s.colliders.Buffer()), gpu.Bind(s.counter), gpu.Bind(s.frame), gpu.Bind(texture)))
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "particles")
	pass.SetPipeline(s.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(s.pool.Slots(), simulateWorkgroup), 1, 1)
	gpu.End(pass)
	return nil
}

// bindings returns the reader's bindings and more, numbered from 0, in a slice that the next call reuses.
func (s *Simulator) bindings(more ...wgpu.BindGroupEntry) []wgpu.BindGroupEntry {
	s.entries = append(s.entries[:0], gpu.Bind(s.states), gpu.Bind(s.pages), gpu.Bind(s.emitters.Buffer()), gpu.Bind(s.kinds.Buffer()))
	s.entries = append(s.entries, more...)
	for i := range s.entries {
		s.entries[i].Binding = uint32(i)
	}
	return s.entries
}

// Submitted tells the simulator that every encoder it has recorded into has been submitted.
// Without it particles are still right, but [Simulator.Alive] stays 0.
func (s *Simulator) Submitted() { s.alive.Submitted() }

// Alive returns how many particles were alive in the newest frame that the GPU has finished.
func (s *Simulator) Alive() int {
	count, _ := s.alive.Latest()
	return int(count)
}

// BytesUploaded returns all that has been sent to the GPU so far.
func (s *Simulator) BytesUploaded() uint64 { return s.uploaded }

// Part returns [particles.Shader] and its bindings, for [gpu.Scope.Compose]. Bind it with [Simulator.Entries].
func Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: particles.Shader, Layout: LayoutEntries(0, stages)}
}

// LayoutEntries returns the layout of [particles.Shader]'s bindings.
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages, gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.Storage())
}

// Entries returns [particles.Shader]'s bindings. Simulate may replace their buffers:
// pass them to a [gpu.Group] after it, every frame.
func (s *Simulator) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, s.bindings()...)
}

// Release frees the simulator's GPU objects.
func (s *Simulator) Release() {
	s.released = true
	s.group.Release()
	s.meshes.group.Release()
	s.scope.Release()
}
