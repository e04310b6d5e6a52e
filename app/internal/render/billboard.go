package render

import (
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

// billboardPass draws particles' billboards over all surfaces, from far to near, and casts their shadows.
// Each frame, after simulating: Update and chooseCasters, cast for each shadow draw, record for each view.
type billboardPass struct {
	*particlesgpu.Billboards
	scope     *gpu.Scope
	groups    [4]*wgpu.BindGroupLayout
	pipelines map[bool]*wgpu.RenderPipeline // by whether any billboard is lit
	casters   billboardCasters
}

// viewBillboards is what a view keeps for billboards, once it has seen any.
type viewBillboards struct {
	list         *particlesgpu.View
	group, depth gpu.Group
}

// Billboards take the places of the instances and the material.
const (
	billboardGroup      = visibleGroup
	billboardDepthGroup = materialGroup
)

// newBillboardPass creates its objects in scope.
func newBillboardPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout, simulator *particlesgpu.Simulator) (*billboardPass, error) {
	billboards, err := particlesgpu.NewBillboards(simulator)
	if err != nil {
		return nil, err
	}
	scope.Adopt(billboards)
	p := &billboardPass{Billboards: billboards, scope: scope, pipelines: map[bool]*wgpu.RenderPipeline{}}
	p.groups = [...]*wgpu.BindGroupLayout{
		viewGroup:      view,
		billboardGroup: scope.Layout("billboards", particlesgpu.BillboardLayoutEntries(0)),
		billboardDepthGroup: scope.Layout("billboards' depth", gpu.LayoutEntries(0, wgpu.ShaderStageFragment,
			gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2D))),
		shadingGroup: s.shading.Layout,
	}
	p.casters.create(scope, s)
	return p, scope.Err()
}

// setLooks takes the pictures of a system, which has a look for each emitter. SetPictures(guid, nil) frees them.
func (p *billboardPass) setLooks(system *particles.System, looks []ParticleLook) error {
	byName := map[string]*image.NRGBA{}
	for i, look := range looks {
		if look.Image != nil {
			byName[system.Emitters[i].Billboard.Texture] = look.Image
		}
	}
	return p.SetPictures(system.GUID, byName)
}

// record follows the forward pass. emitters are the live ones on the view's layers, of meshes too.
func (p *billboardPass) record(rec *recording, v *view, emitters []*particles.Live) (err error) {
	if v.Debug != DebugNone || !v.runs(ForwardPass) {
		return nil
	}
	own, device := &v.billboards, p.scope.Device()
	if own.list == nil {
		if own.list, err = p.NewView(); err != nil {
			return err
		}
		v.scope.Adopt(own)
	}
	if err := own.list.Fill(rec.encoder, rec.timer, v.camera, v.Rect.Dy(), emitters); err != nil || own.list.Empty() {
		own.depth.Release() // or it would keep the texture alive
		return err
	}
	pipeline, err := p.pipeline(slices.ContainsFunc(emitters, func(e *particles.Live) bool { return e.Emitter.Billboard.Lit }))
	if err != nil {
		return err
	}
	group, err := own.group.Get(device, "billboards", p.groups[billboardGroup], own.list.Entries(0))
	if err != nil {
		return err
	}
	depth, err := own.depth.Get(device, "billboards' depth", p.groups[billboardDepthGroup], gpu.Entries(0, gpu.Bind(v.targets.depth.View)))
	if err != nil {
		return err
	}
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:                  "billboards",
		ColorAttachments:       []wgpu.RenderPassColorAttachment{kept(v.targets.radiance.View)},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: v.targets.depth.View, DepthReadOnly: true},
	})
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(viewGroup, v.group, nil)
	pass.SetBindGroup(billboardGroup, group, nil)
	pass.SetBindGroup(billboardDepthGroup, depth, nil)
	pass.SetBindGroup(shadingGroup, v.shadingGroup, nil)
	own.list.Draw(pass)
	rec.counters.DrawCalls++
	return nil
}

func (p *billboardPass) pipeline(anyLit bool) (*wgpu.RenderPipeline, error) {
	if p.pipelines[anyLit] == nil {
		shader := p.scope.Shader("billboards", wgsl.Join(
			wgsl.Const("ANY_LIT", anyLit), wgsl.Const[uint32]("DEPTH_GROUP", billboardDepthGroup),
			particles.BillboardShader(wgsl.Slot{Group: billboardGroup}), viewShader(), shading.Shader(shadingGroup), wgsl.Embedded(shaders, "billboard.wgsl")))
		p.pipelines[anyLit] = p.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:        "billboards",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: &wgpu.DepthStencilState{Format: depthFormat, DepthWriteEnabled: wgpu.OptionalBoolFalse, DepthCompare: wgpu.CompareFunctionGreaterEqual},
			Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
				{Format: radianceFormat, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll},
			}},
		}, p.groups[:]...)
	}
	return p.pipelines[anyLit], p.scope.Err()
}

func (b *viewBillboards) Release() {
	b.list.Release()
	b.group.Release()
	b.depth.Release()
	b.list = nil
}
