package particle

import (
	"errors"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// Billboards draws particles' billboards from far to near, among the transparent surfaces, and casts their shadows.
type Billboards struct {
	// MostGrids is how many lit billboards a view may have, and still shade them on grids.
	MostGrids int

	scope      *gpu.Scope
	simulation *Simulation
	sky        *shgpu.Sky
	library    *particlesgpu.Billboards // nil until there is a simulator
	listed     *gpu.Composition
	groups     [4]*wgpu.BindGroupLayout
	pipelines  map[billboardKind]*wgpu.RenderPipeline
	sampler    *wgpu.Sampler // of the fog
	lighter    gridLighter
	tiles      billboardTiles
	casters    billboardCasters
	seen       []*particles.Live
}

type billboardKind struct {
	how           lighting
	layers, stops int
	foggy, hazy   bool
}

// lighting is where a view's lit billboards are shaded.
type lighting int

const (
	noneLit lighting = iota
	litOnGrids
	litByFragment
)

// Billboards take the places of the instances and the material.
const (
	billboardGroup = gpuscene.VisibleGroup
	depthGroup     = gpuscene.MaterialGroup
)

// NewBillboards returns the pass that draws a simulation's.
func NewBillboards(scope *gpu.Scope, scene *gpuscene.Scene, simulation *Simulation) *Billboards {
	p := &Billboards{MostGrids: mostGrids, scope: scope, simulation: simulation, sky: scene.Sky, sampler: frame.Bilinear(scope), pipelines: map[billboardKind]*wgpu.RenderPipeline{}}
	p.listed = scope.Compose("billboards", particlesgpu.BillboardPart())
	p.groups = [...]*wgpu.BindGroupLayout{
		frame.ViewGroup: scene.Layouts.View,
		depthGroup: scope.Layout("billboards' depth", gpu.LayoutEntries(0, wgpu.ShaderStageFragment|wgpu.ShaderStageCompute, gbuffer.DepthEntry(),
			gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2DArray),
			gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension3D), gpu.Sampler(wgpu.SamplerBindingTypeFiltering))),
		gpuscene.ShadingGroup: scene.Layouts.Shading,
	}
	p.casters = billboardCasters{atlas: scene.Atlas, group: scope.Compose("billboard casters", particlesgpu.CasterPart()), pipelines: map[bool]*wgpu.RenderPipeline{}}
	return p
}

// Update comes after the simulation, and before shadows and views. A picture that the GPU cannot
// take is a warning, like an effect that cannot play.
func (p *Billboards) Update(c *frame.Context) {
	s := p.simulation
	if s.simulator == nil {
		return
	}
	if p.library == nil {
		p.library = frame.Own(p.scope, frame.Must(particlesgpu.NewBillboards(s.simulator)))
	}
	var err error
	for system, byName := range s.pictures {
		err = errors.Join(err, p.library.SetPictures(system, byName))
	}
	clear(s.pictures)
	s.report(errors.Join(err, p.library.Update(c.Encoder())))
	p.chooseCasters()
}

// Draw blends a view's billboards over lit, and returns it.
func (p *Billboards) Draw(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, lit frame.Lit) frame.Lit {
	if p.library == nil || v.Debug != command.DebugNone || !v.Runs(command.PassForward) {
		return lit
	}
	listed, shaded := p.choose(v)
	list := frame.Keep(v, footprint.Particles, func(scope *gpu.Scope) *particlesgpu.View { return frame.Own(scope, frame.Must(p.library.NewView())) })
	if frame.Check(list.Fill(c.Encoder(), c.Timer, v.Eye, v.Size.Y, p.seen)); list.Empty() {
		return lit
	}
	how := noneLit
	if shaded >= p.MostGrids {
		how = litByFragment
	} else if shaded > 0 {
		how = litOnGrids
	}
	kind := billboardKind{how: how, layers: len(lit.Layers()), foggy: lights.Fog.View != nil, hazy: p.sky.HasHaze()}
	if lit.Stops.View != nil {
		kind.stops = frame.Stops
	}
	stops := c.OrUnused(v, lit.Stops, frame.Texture{Layers: frame.Stops, Format: wgpu.TextureFormatRGBA32Uint})
	fog := c.OrUnused(v, lights.Fog, frame.Texture{Depth: 1, Format: frame.RadianceFormat})
	light := lights.Group
	if how == litOnGrids {
		if p.lighter.read == nil {
			p.lighter.create(p.scope, &p.groups)
		}
		light = c.Compose(p.lighter.read, p.lighter.record(c, v, list, lights, listed, shaded), p.sky.Entries)
	}
	// Tiles compile the hardware's pipeline too, as more emitters may come into view at any time.
	pipeline, tiled := p.pipeline(kind), g.Computed && how != litByFragment && list.FitsBins()
	if !tiled {
		g.Depth.CopyToTexture(c) // to test against
	}
	scenery := c.Bind("billboards' depth", p.groups[depthGroup], frame.Views(g.Depth.Readable, stops, fog), gpu.Entries(3, gpu.Bind(p.sampler)))
	if c.Counters.DrawCalls++; tiled {
		return p.drawTiles(c, v, list, kind, lit, scenery, light)
	}
	if c.Temporal(&v.View) {
		lit.BehindParticles = c.Texture(v, frame.Radiance("radiance behind particles", v.Size))
		c.Copy(lit.Radiance, lit.BehindParticles)
	}
	pass := c.Render("billboards", frame.TestDepth(g.Depth.Readable), lit.Layers()...)
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	frame.SetGroups(pass, v.Group, c.Compose(p.listed, list.Entries), scenery, light)
	list.Draw(pass)
	return lit
}

// Any reports whether some emitter has billboards.
func (p *Billboards) Any() bool {
	return p.library != nil && slices.ContainsFunc(p.simulation.pool.Live(), func(e *particles.Live) bool { return e.Emitter.Mesh == "" })
}

// AnyLit reports whether some emitter's billboards take light.
func (p *Billboards) AnyLit() bool {
	return p.library != nil && slices.ContainsFunc(p.simulation.pool.Live(), func(e *particles.Live) bool { return e.Emitter.Billboard.Lit })
}

// choose lists the emitters in a view's layers, and counts their slots and those that are lit.
func (p *Billboards) choose(v *frame.View) (listed, lit int) {
	p.seen = p.seen[:0]
	for _, e := range p.simulation.pool.Live() {
		if p.simulation.layersOf(e)&v.Layers != 0 {
			p.seen, listed = append(p.seen, e), listed+e.Count
			if e.Emitter.Billboard.Lit {
				lit += e.Count
			}
		}
	}
	return listed, lit
}

// compile returns a kind's shader for a stage, and the layouts of its groups.
func (p *Billboards) compile(kind billboardKind, own *gpu.Composition, stage string) (*wgpu.ShaderModule, []*wgpu.BindGroupLayout) {
	groups, light := p.groups, wgsl.Join(shading.Shader(gpuscene.ShadingGroup), wgsl.Embedded(shaders, "billboard_light.wgsl", "billboard_direct.wgsl"))
	if groups[billboardGroup] = own.Layout; kind.how == litOnGrids {
		groups[gpuscene.ShadingGroup], light = p.lighter.read.Layout, p.lighter.read.Shader(gpuscene.ShadingGroup,
			shading.HazeShader(), gridShader(gpuscene.ShadingGroup, "billboard_grid_read.wgsl"))
	}
	return p.scope.Shader("billboards", wgsl.Join(
		wgsl.Const("ANY_LIT", kind.how != noneLit), wgsl.Const[uint32]("DEPTH_GROUP", depthGroup), wgsl.Const("STOPS", uint32(kind.stops)), wgsl.Const("FOGGY", kind.foggy),
		wgsl.Const("HAZY", kind.hazy), wgsl.Const[float32]("HAZE_START", sh.HazeStart), wgsl.Const("HAS_UNLIT", kind.layers > 1),
		own.Shader(billboardGroup), frame.Shader(), light, wgsl.Embedded(shaders, "billboard.wgsl", stage))), groups[:]
}

func (p *Billboards) pipeline(kind billboardKind) *wgpu.RenderPipeline {
	if p.pipelines[kind] == nil {
		shader, groups := p.compile(kind, p.listed, "billboard_hardware.wgsl")
		p.pipelines[kind] = p.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:        "billboards",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: &wgpu.DepthStencilState{Format: frame.DepthFormat, DepthWriteEnabled: wgpu.OptionalBoolFalse, DepthCompare: wgpu.CompareFunctionGreaterEqual},
			Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: frame.BlendOver(kind.layers)},
		}, groups...)
	}
	return frame.Must(p.pipelines[kind], p.scope.Err())
}
