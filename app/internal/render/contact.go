package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// contactPass gives the grids' light the detail that is finer than their cells. Where something on
// the screen blocks a direction, its radiance takes the place of what the grids give from there. So
// a furnace stays flat, and a red wall tints the floor at its foot.
//
// It works at half size, in a fixed pattern that its blur cancels, so one frame is enough.
type contactPass struct {
	gbufferReader
	layout *wgpu.BindGroupLayout // of contact.wgsl

	shrinking, gathering, blurring, applying *wgpu.ComputePipeline // nil until first used
}

// contactTargets are part of [targets].
type contactTargets struct {
	// lit is the G-buffer's bind group with a stand-in for radiance, which no shader may both read and write.
	lit *wgpu.BindGroup
	// The steps take turns to read one texture of half the size, and write another.
	forth, back *wgpu.BindGroup
}

const contactFormat = wgpu.TextureFormatRGBA32Uint

// lit returns the G-buffer's bind group that lighting writes through.
func (t *targets) lit() *wgpu.BindGroup {
	if t.contacting {
		return t.contact.lit
	}
	return t.group
}

func newContactPass(reader gbufferReader) *contactPass {
	const flat = wgpu.TextureViewDimension2D
	return &contactPass{gbufferReader: reader, layout: reader.scope.Layout("contact", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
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
	if p.applying == nil {
		shader := p.shader("contact", lights.AllNeeds, wgsl.Const("CONTACT_GROUP", uint32(ownGroup)), wgsl.Embedded(shaders, "contact.wgsl", "contact_gather.wgsl"))
		p.shrinking, p.gathering = p.pipeline(shader, "shrink", p.layout), p.pipeline(shader, "gather", p.layout)
		p.blurring, p.applying = p.pipeline(shader, "blur", p.layout), p.pipeline(shader, "apply", p.layout)
	}
	return p.scope.Err()
}

// gather finds what blocks each pixel, and its light.
func (p *contactPass) gather(rec *recording, v *view) error {
	if !v.targets.contacting {
		return nil
	}
	if err := p.compile(); err != nil {
		return err
	}
	t, half := &v.targets.contact, halved(v.Rect.Size())
	pass := beginOverGBuffer(rec, v, "contact", v.targets.group)
	defer gpu.End(pass)
	step := func(pipeline *wgpu.ComputePipeline, group *wgpu.BindGroup) {
		pass.SetBindGroup(ownGroup, group, nil)
		dispatchOver(pass, pipeline, half)
	}
	step(p.shrinking, t.back)
	step(p.gathering, t.forth)
	step(p.blurring, t.back)
	return nil
}

// apply corrects the lit picture by what was gathered, and writes the radiance.
func (p *contactPass) apply(rec *recording, v *view) error {
	if v.targets.contacting {
		pass := beginOverGBuffer(rec, v, "contact", v.targets.group)
		defer gpu.End(pass)
		pass.SetBindGroup(ownGroup, v.targets.contact.forth, nil)
		dispatchOver(pass, p.applying, v.Rect.Size())
	}
	return nil
}
