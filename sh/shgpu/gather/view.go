package gather

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// View holds one camera's indirect light, and its history from earlier frames.
type View struct {
	gatherer    *Gatherer
	scope       *gpu.Scope
	memory      *memory
	rounds      []*round
	layerRounds [len(Layers{})]*round
	latest      viewUniform
	diffuse     *wgpu.TextureView // the finished light

	age    uint32
	before eye
	world  world
}

// round has its own uniform, as all of a submit's uploads land before its first pass.
type round struct {
	uniform *wgpu.Buffer
	// The tracing pass has the layers' textures after the inputs.
	inputs, traceInputs gpu.Group
	entries             []wgpu.BindGroupEntry
	group               *wgpu.BindGroup // of the inputs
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
	if err := v.memory.err(); err != nil {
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
		r.round = v.roundAt(i)
		r.err = v.bindInputs(encoder, r.round, v.latest, f.Depth, f.Normals, f.Motion, f.Anisotropy)
		last := i+1 >= f.Rounds
		if last {
			r.bindLayers(f.Layers)
		}
		if r.gather(last); r.err != nil {
			return r.err
		}
		if v.before, f.Motion = f.eye(), nil; pace != coasting {
			v.age++
		}
	}
	return nil
}

func (v *View) roundAt(index int) *round {
	if index == len(v.rounds) {
		v.rounds = append(v.rounds, v.newRound())
	}
	return v.rounds[index]
}

func (v *View) newRound() *round {
	r := &round{uniform: v.scope.Buffer("gather's view", int(unsafe.Sizeof(viewUniform{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)}
	v.scope.Adopt(&r.inputs)
	v.scope.Adopt(&r.traceInputs)
	return r
}

func (v *View) bindInputs(encoder *wgpu.CommandEncoder, r *round, u viewUniform, depth, normals, motion, anisotropy *wgpu.TextureView) (err error) {
	g := v.gatherer
	if err := v.scope.Err(); err != nil {
		return err
	}
	if motion != nil {
		u.HasMotion = 1
	}
	if anisotropy != nil {
		u.HasGrain = 1
	}
	if err := gpu.Write(g.queue, encoder, r.uniform, 0, gpu.Bytes(&u)); err != nil {
		return err
	}
	r.entries = gpu.Entries(0, gpu.Bind(r.uniform), gpu.Bind(depth), gpu.Bind(normals), gpu.Bind(cmp.Or(motion, normals)), gpu.Bind(cmp.Or(anisotropy, normals)))
	r.group, err = r.inputs.Get(v.scope.Device(), "gather's inputs", g.inputLayout, r.entries)
	return err
}

func (v *View) bindTraceInputs(r *round, l Layers) (*wgpu.BindGroup, error) {
	orUnread := func(texture *wgpu.TextureView) wgpu.BindGroupEntry {
		return gpu.Bind(cmp.Or(texture, r.entries[1].TextureView))
	}
	return r.traceInputs.Get(v.scope.Device(), "gather's inputs", v.gatherer.traceLayout, r.entries,
		gpu.Entries(layerBinding, orUnread(l[0].Depth), orUnread(l[0].Normals), orUnread(l[1].Depth), orUnread(l[1].Normals)), v.gatherer.sky.Entries(skyBinding))
}

// Entries returns [Shader]'s bindings. They are valid after a successful Gather, and change with every Gather.
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(v.rounds[0].uniform), gpu.Bind(v.memory.guides[0]), gpu.Bind(v.diffuse), gpu.Bind(v.memory.reflections))
}

// Release frees the view's GPU objects.
func (v *View) Release() {
	if v.scope != nil {
		v.memory.release()
		v.scope.Release()
		*v = View{}
	}
}
