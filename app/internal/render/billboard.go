package render

import (
	"errors"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

// billboardPass draws particles' billboards over all surfaces, from far to near, and casts their shadows.
type billboardPass struct {
	scope     *gpu.Scope
	particles particleSource
	library   *particlesgpu.Billboards                   // nil until there is a simulator
	pictures  map[particles.GUID]map[string]*image.NRGBA // that the library has yet to hear of
	groups    [4]*wgpu.BindGroupLayout
	pipelines [3]*wgpu.RenderPipeline // by lighting
	lighter   gridLighter
	mostGrids int
	casters   billboardCasters
	seen      []*particles.Live
}

// particleSource is what billboards need of the simulation.
type particleSource interface {
	simulated() *particlesgpu.Simulator // nil until there is something to simulate
	live() []*particles.Live
	layersOf(*particles.Live) uint32
	report(error)
}

// viewBillboards is what a view keeps for billboards, once it has seen any.
type viewBillboards struct {
	list                 *particlesgpu.View
	group, depth, listed gpu.Group
	grids                viewGrids
}

// billboardLighting is where a view's lit billboards are shaded.
type billboardLighting int

const (
	noneLit billboardLighting = iota
	litOnGrids
	litByFragment
)

// Billboards take the places of the instances and the material.
const (
	billboardGroup      = visibleGroup
	billboardDepthGroup = materialGroup
)

func newBillboardPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout, source particleSource) *billboardPass {
	p := &billboardPass{
		scope: scope, particles: source, mostGrids: mostGrids,
		pictures: map[particles.GUID]map[string]*image.NRGBA{},
	}
	p.groups = [...]*wgpu.BindGroupLayout{
		viewGroup:      view,
		billboardGroup: scope.Layout("billboards", particlesgpu.BillboardLayoutEntries(0)),
		billboardDepthGroup: scope.Layout("billboards' depth", gpu.LayoutEntries(0, wgpu.ShaderStageFragment,
			gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2D))),
		shadingGroup: s.shading.Layout,
	}
	p.casters.create(scope, s)
	return p
}

// setLooks takes the pictures of a system's emitters, in place of those that it had.
func (p *billboardPass) setLooks(system particles.GUID, emitters []particles.Emitter, looks []ParticleLook) {
	p.pictures[system] = map[string]*image.NRGBA{}
	for i, look := range looks {
		if look.Image != nil {
			p.pictures[system][emitters[i].Billboard.Texture] = look.Image
		}
	}
}

// prepare comes after the simulation, and before shadows and views. A picture that the GPU cannot
// take is a warning, like an effect that cannot play.
func (p *billboardPass) prepare(rec *recording) (err error) {
	if p.particles.simulated() == nil {
		return nil
	}
	if p.library == nil {
		if p.library, err = particlesgpu.NewBillboards(p.particles.simulated()); err != nil {
			return err
		}
		p.scope.Adopt(p.library)
	}
	for system, byName := range p.pictures {
		err = errors.Join(err, p.library.SetPictures(system, byName))
	}
	clear(p.pictures)
	p.particles.report(errors.Join(err, p.library.Update(rec.encoder)))
	return p.chooseCasters()
}

func (p *billboardPass) record(rec *recording, v *view) (err error) {
	if p.library == nil || v.Debug != DebugNone || !v.runs(ForwardPass) {
		return nil
	}
	listed, lit := 0, 0
	p.seen = p.seen[:0]
	for _, e := range p.particles.live() {
		if p.particles.layersOf(e)&v.Layers != 0 {
			p.seen, listed = append(p.seen, e), listed+e.Count
			if e.Emitter.Billboard.Lit {
				lit += e.Count
			}
		}
	}
	own, device := &v.billboards, p.scope.Device()
	if own.list == nil {
		if own.list, err = p.library.NewView(); err != nil {
			return err
		}
		v.scope.Adopt(own)
	}
	if err := own.list.Fill(rec.encoder, rec.timer, v.camera, v.Rect.Dy(), p.seen); err != nil || own.list.Empty() {
		own.depth.Release() // or it would keep the texture alive
		return err
	}
	lighting := noneLit
	if lit >= p.mostGrids {
		lighting = litByFragment
	} else if lit > 0 {
		lighting = litOnGrids
	}
	pipeline, err := p.pipeline(lighting)
	if err != nil {
		return err
	}
	group, err := own.group.Get(device, "billboards", p.groups[billboardGroup], own.list.Entries(0))
	if err != nil {
		return err
	}
	depth, err := own.depth.Get(device, "billboards' depth", p.groups[billboardDepthGroup], gpu.Entries(0, gpu.Bind(v.targets.depth(rec).View)))
	if err != nil {
		return err
	}
	light := v.shadingGroup
	if lighting == litOnGrids {
		if err := p.lighter.record(rec, v, listed, lit); err != nil {
			return err
		}
		light = own.grids.read
	}
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:                  "billboards",
		ColorAttachments:       []wgpu.RenderPassColorAttachment{kept(v.targets.radiance.View)},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: v.targets.depth(rec).View, DepthReadOnly: true},
	})
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(viewGroup, v.group, nil)
	pass.SetBindGroup(billboardGroup, group, nil)
	pass.SetBindGroup(billboardDepthGroup, depth, nil)
	pass.SetBindGroup(shadingGroup, light, nil)
	own.list.Draw(pass)
	rec.counters.DrawCalls++
	return nil
}

func (p *billboardPass) pipeline(lighting billboardLighting) (*wgpu.RenderPipeline, error) {
	if p.pipelines[lighting] == nil {
		groups, light := p.groups, wgsl.Join(shading.Shader(shadingGroup), wgsl.Embedded(shaders, "billboard_light.wgsl", "billboard_direct.wgsl"))
		if lighting == litOnGrids {
			p.lighter.create(p.scope, &p.groups)
			groups[shadingGroup], light = p.lighter.read, gridShader(shadingGroup, "billboard_grid_read.wgsl")
		}
		shader := p.scope.Shader("billboards", wgsl.Join(
			wgsl.Const("ANY_LIT", lighting != noneLit), wgsl.Const[uint32]("DEPTH_GROUP", billboardDepthGroup),
			particles.BillboardShader(wgsl.Slot{Group: billboardGroup}), viewShader(), light, wgsl.Embedded(shaders, "billboard.wgsl")))
		p.pipelines[lighting] = p.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:        "billboards",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: &wgpu.DepthStencilState{Format: depthFormat, DepthWriteEnabled: wgpu.OptionalBoolFalse, DepthCompare: wgpu.CompareFunctionGreaterEqual},
			Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
				{Format: radianceFormat, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll},
			}},
		}, groups[:]...)
	}
	return p.pipelines[lighting], p.scope.Err()
}

func (b *viewBillboards) Release() {
	b.list.Release()
	b.group.Release()
	b.depth.Release()
	b.listed.Release()
	b.grids.release()
	b.list = nil
}
