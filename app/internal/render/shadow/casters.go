package shadow

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

// cull finds each draw's casters.
func (p *Pass) cull(c *frame.Context, draws []shadowatlas.Draw) {
	// Grouped by layers, which lets the list share rows among them if it is short of room.
	p.volumes, p.rows = p.volumes[:0], append(p.rows[:0], make([]int, len(draws))...)
	for kinds := shadowatlas.Stills; kinds <= bothKinds; kinds++ {
		for i := range draws {
			if draws[i].Casters == kinds {
				volume := instancing.View{Frustum: draws[i].Frustum, Layers: world.CasterLayers(kinds), Gauge: gaugeOf(&draws[i])}
				p.rows[i], p.volumes = len(p.volumes), append(p.volumes, p.scene.World.Widen(volume))
			}
		}
	}
	c.AfterSubmit(p.visible)
	p.visible.Bypass = !c.Enabled(command.Culling)
	frame.Check(p.visible.Cull(c.Encoder(), c.Timer, p.volumes))
}

// pictureTexels is how many of a shadow map's texels count as a picture's height. A texel is
// about as large as the pixel that sees it, so on a usual screen a caster is mostly at its drawn LOD.
const pictureTexels = 1024

// gaugeOf picks LODs by size in shadow map texels. It depends on no camera, so a cached tile stays valid.
func gaugeOf(draw *shadowatlas.Draw) instancing.Gauge {
	scale := draw.ClipFromRelative.Row(1).Vec3().Len() / 2 * float32(draw.Viewport.Dy()) / pictureTexels
	return instancing.Gauge{Position: draw.Origin, Scale: scale, Orthographic: draw.Sun}
}

// listRuns shares the runs out between the rasterisers, and reports whether the hardware has any.
func (p *Pass) listRuns(compute *computePass) (drawn bool) {
	for light := range p.runs {
		for kinds := range p.runs[light] {
			p.runs[light][kinds] = p.runs[light][kinds][:0]
		}
	}
	for _, run := range p.visible.Runs() {
		variant, primitive := material.Variant(run.Pipeline).Caster(run.Mirrored)
		switch from := (caster{run, variant, primitive.CullMode == wgpu.CullModeNone, p.scene.World.CastersIn(run)}); {
		case from.holds == 0:
		case compute != nil && compute.takes(variant):
			compute.casters = append(compute.casters, from)
		default:
			p.listDrawn(&from, primitive)
			drawn = true
		}
	}
	return drawn
}

// listDrawn leaves a run out of the lists that have none of its casters: an empty draw is not free.
func (p *Pass) listDrawn(from *caster, primitive wgpu.PrimitiveState) {
	key, oneSided := gpuscene.SurfaceKey{Variant: from.variant, Primitive: primitive}, material.Variant(0).Primitive(from.Mirrored)
	if world.Coarse(from.Run) && from.whole() {
		key.Variant = key.Variant.WithNormals()
	}
	if from.variant.Cut() { // a hook may tell the front from the back
		key.Primitive.FrontFace = oneSided.FrontFace
	}
	keys := [...]gpuscene.SurfaceKey{forLamps: key, forSuns: key}
	// A lamp may be inside a closed mesh, but a sun never sees its back faces.
	if world.Solid(from.Run) && from.whole() {
		keys[forSuns].Primitive = oneSided
	}
	for light, key := range keys {
		for kinds := shadowatlas.Stills; kinds <= bothKinds; kinds++ {
			if kinds&from.holds != 0 {
				p.runs[light][kinds] = gpuscene.AppendMerged(p.runs[light][kinds], from.Run, key)
			}
		}
	}
}

func (p *Pass) runsOf(draw *shadowatlas.Draw) []gpuscene.MergedRun {
	if draw.Sun {
		return p.runs[forSuns][draw.Casters]
	}
	return p.runs[forLamps][draw.Casters]
}
