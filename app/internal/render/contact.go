package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// contactPass gives the grids' light the detail that is finer than their cells. Where something on
// the screen blocks a direction, its radiance takes the place of what the grids give from there. So
// a furnace stays flat, and a red wall tints the floor at its foot.
//
// It works at half size, in a fixed pattern that its blur cancels, so one frame is enough.
type contactPass struct {
	deferred *deferredPass
	scene    *scene
	layout   *wgpu.BindGroupLayout // of contact.wgsl

	shrink, gather, blur, apply *wgpu.ComputePipeline // nil until first used
}

// contactTargets are part of [targets].
type contactTargets struct {
	// lit is the G-buffer's bind group with a stand-in for radiance, which no shader may both read and write.
	lit *wgpu.BindGroup
	// The steps take turns to read one texture of half the size, and write another.
	forth, back *wgpu.BindGroup
}

const (
	contactGroup  = 3
	contactFormat = wgpu.TextureFormatRGBA32Uint
)

func newContactPass(scope *gpu.Scope, s *scene, deferred *deferredPass) *contactPass {
	const flat = wgpu.TextureViewDimension2D
	return &contactPass{deferred: deferred, scene: s, layout: scope.Layout("contact", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Texture(wgpu.TextureSampleTypeFloat, flat), gpu.Texture(wgpu.TextureSampleTypeUint, flat), gpu.WritableTexture(contactFormat, flat)))}
}

// begin comes before deferred lighting, and tells it where to write.
func (p *contactPass) begin(rec *recording, v *view) error {
	t := v.targets
	t.contacting = rec.enabled(Contact) && len(p.scene.around.Probes.Grids()) > 0 && (v.Debug == DebugNone || v.Debug == DebugIndirect)
	if !t.contacting {
		return nil
	}
	if t.depth(rec); t.contact.lit != nil { // which binds the depth texture
		return t.scope.Err()
	}
	const usage = wgpu.TextureUsageStorageBinding | wgpu.TextureUsageTextureBinding
	size, half := v.Rect.Size(), halved(v.Rect.Size())
	lit := t.scope.Target("lit", size.X, size.Y, radianceFormat, usage)
	a, b := t.scope.Target("contact", half.X, half.Y, contactFormat, usage), t.scope.Target("contact", half.X, half.Y, contactFormat, usage)
	t.contact = contactTargets{
		lit:   t.bind(lit),
		forth: t.scope.BindGroup("contact", p.layout, gpu.Entries(0, gpu.Bind(lit.View), gpu.Bind(a.View), gpu.Bind(b.View))),
		back:  t.scope.BindGroup("contact", p.layout, gpu.Entries(0, gpu.Bind(lit.View), gpu.Bind(b.View), gpu.Bind(a.View))),
	}
	return t.scope.Err()
}

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

func (p *contactPass) compile() error {
	scope := p.deferred.scope
	if p.apply == nil {
		shader := scope.Shader("contact", wgsl.Join(gbufferReadShader(), wgsl.Const("CONTACT_GROUP", uint32(contactGroup)),
			wgsl.Embedded(shaders, "contact.wgsl", "contact_gather.wgsl")))
		groups := append(p.deferred.groups[:contactGroup:contactGroup], p.layout)
		p.shrink, p.gather = scope.ComputePipeline(shader, "shrink", groups...), scope.ComputePipeline(shader, "gather", groups...)
		p.blur, p.apply = scope.ComputePipeline(shader, "blur", groups...), scope.ComputePipeline(shader, "apply", groups...)
	}
	return scope.Err()
}

func (p *contactPass) record(rec *recording, v *view) error {
	if !v.targets.contacting {
		return nil
	}
	if err := p.compile(); err != nil {
		return err
	}
	t, half := &v.targets.contact, halved(v.Rect.Size())
	pass := beginOverGBuffer(rec, v, "contact", v.targets.group)
	step := func(pipeline *wgpu.ComputePipeline, group *wgpu.BindGroup, size image.Point) {
		pass.SetBindGroup(contactGroup, group, nil)
		dispatchOver(pass, pipeline, size)
	}
	step(p.shrink, t.back, half)
	step(p.gather, t.forth, half)
	step(p.blur, t.back, half)
	if v.Debug != DebugNone {
		// The blockers had to be lit as they really are. Only now can the debug view take their place.
		gpu.End(pass)
		if err := p.deferred.run(rec, v, "debug", t.lit); err != nil {
			return err
		}
		pass = beginOverGBuffer(rec, v, "contact", v.targets.group)
	}
	step(p.apply, t.forth, v.Rect.Size())
	gpu.End(pass)
	return nil
}
