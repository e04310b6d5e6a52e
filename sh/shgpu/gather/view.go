package gather

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// View holds one camera's indirect light, and its history from earlier frames.
type View struct {
	gatherer *Gatherer
	scope    *gpu.Scope
	memory   *memory
	rounds   []*round
	layers   [Layers]*round
	latest   viewUniform
	diffuse  *wgpu.TextureView // the finished light

	age    uint32
	before eye
	world  world
}

// round has its own uniform, as all of a submit's uploads land before its first pass.
type round struct {
	uniform *wgpu.Buffer
	inputs  gpu.Group
}

// world changes when earlier light no longer holds.
type world struct {
	tracer   *shgpu.Tracer
	origin   mgl32.Vec3
	replaced uint64
}

// NewView returns a view, which holds no memory until it gathers.
func (g *Gatherer) NewView() *View {
	return &View{gatherer: g, scope: gpu.NewScope(g.scope.Device())}
}

// Gather records the passes "gather" and "denoise". Call it at most once in a submit.
func (v *View) Gather(encoder *wgpu.CommandEncoder, timer *gpu.Timer, f Frame) error {
	if v.scope == nil || v.gatherer.released {
		return gpu.ErrReleased
	}
	if err := f.check(); err != nil {
		return err
	}
	v.gatherer.follow(f.Tracer)
	if layout := f.grid(); v.memory == nil || v.memory.grid != layout || v.memory.matte != f.Matte {
		v.memory.release()
		v.memory, f.Cut = newMemory(v.gatherer, layout, f.Matte), true
	}
	if err := v.memory.scope.Err(); err != nil {
		v.memory.release()
		v.memory, v.diffuse = nil, nil
		return err
	}
	now := world{f.Tracer, f.Tracer.Origin(), f.Tracer.Replaced()}
	if f.Cut || now != v.world {
		v.memory.clearCache(encoder)
	}
	if f.Cut || now.replaced != v.world.replaced {
		v.age, v.before = 0, f.eye()
	}
	v.world = now

	r := recorder{View: v, encoder: encoder, timer: timer, beside: f.Beside}
	for i := range max(f.Rounds, 1) {
		pace := f.pace(v.age, v.latest.Pace)
		v.latest = f.uniform(v.memory.grid, v.before)
		v.latest.Age, v.latest.Continues, v.latest.WarmSteps, v.latest.Pace = v.age, min(v.age, 1), f.warmSteps(v.age), pace
		r.inputs, r.err = v.bindInputs(v.round(i), v.latest, f.Depth, f.Normals, f.Motion, f.Anisotropy)
		if r.gather(i+1 >= f.Rounds); r.err != nil {
			return r.err
		}
		if v.before, f.Motion = f.eye(), nil; pace != coasting {
			v.age++
		}
	}
	return nil
}

// Layers is the most calls of [View.Reflect] per submit.
const Layers = 4

// Reflect traces reflections for an extra layer of surfaces, such as a clear coat or the nearest glass. depth and
// normals are as in [Frame]. These reflections have no history, so they are noisier. Call it after a Gather without
// Matte. Each call in a submit needs a different index, below [Layers], and overwrites the previous call's result.
func (v *View) Reflect(encoder *wgpu.CommandEncoder, timer *gpu.Timer, index int, depth, normals *wgpu.TextureView) error {
	if v.scope == nil || v.gatherer.released {
		return gpu.ErrReleased
	}
	if v.memory == nil || v.memory.matte || depth == nil || normals == nil {
		return errors.New("gather: Reflect needs a depth and normals, and a Gather that was not Matte")
	}
	if index < 0 || index >= Layers {
		return fmt.Errorf("gather: layer %d is not from 0 to %d", index, Layers-1)
	}
	if v.layers[index] == nil {
		v.layers[index] = v.newRound()
	}
	r, u := recorder{View: v, encoder: encoder, timer: timer}, v.latest
	// A layer reflects little, so where the host's own mean over time fills the gaps, it takes fewer rays.
	u.Continues, u.Layer, u.Faint, u.WarmSteps, u.Pace = 0, 1, 2*float32(u.Jittered), min(u.WarmSteps, briefSteps), steady
	r.inputs, r.err = v.bindInputs(v.layers[index], u, depth, normals, nil, nil)
	v.memory.reserveLayer()
	r.reflect()
	return r.err
}

func (v *View) round(index int) *round {
	if index == len(v.rounds) {
		v.rounds = append(v.rounds, v.newRound())
	}
	return v.rounds[index]
}

func (v *View) newRound() *round {
	r := &round{uniform: v.scope.Buffer("gather's view", int(unsafe.Sizeof(viewUniform{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)}
	v.scope.Adopt(&r.inputs)
	return r
}

func (v *View) bindInputs(r *round, u viewUniform, depth, normals, motion, anisotropy *wgpu.TextureView) (*wgpu.BindGroup, error) {
	g := v.gatherer
	if err := v.scope.Err(); err != nil {
		return nil, err
	}
	if motion != nil {
		u.HasMotion = 1
	}
	if anisotropy != nil {
		u.HasGrain = 1
	}
	if err := g.queue.TryWriteBuffer(r.uniform, 0, gpu.Bytes(&u)); err != nil {
		return nil, err
	}
	return r.inputs.Get(v.scope.Device(), "gather's inputs", g.inputLayout,
		gpu.Entries(0, gpu.Bind(r.uniform), gpu.Bind(depth), gpu.Bind(normals), gpu.Bind(cmp.Or(motion, normals)), gpu.Bind(cmp.Or(anisotropy, normals))),
		g.sky.Entries(skyBinding))
}

// Entries returns [Shader]'s bindings. They are valid after a successful Gather, and change with every Gather.
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(v.rounds[0].uniform), gpu.Bind(v.memory.guides[0]), gpu.Bind(v.diffuse), gpu.Bind(v.memory.reflections))
}

// LayerEntries is like [View.Entries], but gather_reflection then gives what Reflect found.
func (v *View) LayerEntries(firstBinding uint32) []wgpu.BindGroupEntry {
	entries := v.Entries(firstBinding)
	entries[len(entries)-1].TextureView = v.memory.layer
	return entries
}

// Release frees the view's GPU objects.
func (v *View) Release() {
	if v.scope != nil {
		v.memory.release()
		v.scope.Release()
		*v = View{}
	}
}
