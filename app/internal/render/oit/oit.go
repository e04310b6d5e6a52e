// Package oit is order-independent transparency, for blended surfaces, glass, and what effects have faded.
//
// Fragments are not shaded as they are drawn, but packed as in the G-buffer, into a linked list for each pixel (Yang and
// others, 2010). Compute passes then sort, shade and blend them. The lists have a fixed size, so a picture that needs more is
// drawn in bands. How many is learnt from the last frames.
package oit

import (
	"embed"
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass draws transparent surfaces.
type Pass struct {
	scope  *gpu.Scope
	scene  *gpuscene.Scene
	reader *gbuffer.Reader
	lists  lists

	// These are nil until first used.
	collector *collector
	computed  *computeCollector
	resolver  *resolver
	froster   *froster
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene, reader *gbuffer.Reader) *Pass {
	return &Pass{scope: scope, scene: scene, reader: reader, lists: lists{scope: frame.Own(scope, gpu.NewScope(scope.Device()))}}
}

// Options say what else is in a view.
type Options struct {
	// Painted surfaces lay visible decals over themselves.
	Painted bool
	// Billboards are yet to be drawn, and need [frame.Lit.Stops].
	Billboards bool
}

// Surfaces are a view's transparent ones, on their way through the pass.
type Surfaces struct {
	job *job // nil if there are none
}

// Nearest has the nearest of them, in a view that traces reflections. It is zero until they have all been sorted.
func (s Surfaces) Nearest() gbuffer.Layer {
	if s.job == nil || !s.job.sorted {
		return gbuffer.Layer{}
	}
	return s.job.nearest
}

type job struct {
	Options
	c       *frame.Context
	v       *frame.View
	visible *gpuscene.Visible
	g       gbuffer.GBuffer
	lights  gpuscene.Lights
	lists   *lists
	// features are those of the transparent materials.
	features material.Features
	// canvas is any radiance of the view's size, as a render pass must have a target.
	canvas gpu.Target
	sorted bool

	behind, refracted, blended frame.Lit
	nearest                    gbuffer.Layer
	frost                      gpu.Target
}

// Collect starts on a view's surfaces. If they fit the lists all at once, it sorts them, so that their reflections
// can be traced with the rest of the light. It leaves the radiance as it is.
func (p *Pass) Collect(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g gbuffer.GBuffer, lights gpuscene.Lights, radiance gpu.Target, o Options) Surfaces {
	if !p.scene.World.HasBlends() {
		p.lists.free()
	} else if p.scene.Outlook.Blends {
		p.lists.reserve(v.Size, p.scene.World.BlendedFeatures())
	}
	if v.Debug != command.DebugNone || !v.Runs(command.PassForward) || !slices.ContainsFunc(visible.Runs(), transparent) {
		return Surfaces{}
	}
	if p.collector == nil {
		p.collector, p.resolver, p.froster = newCollector(p.scope, p.scene), newResolver(p.scope, p.reader), newFroster(p.scope, p.scene)
	}
	j := &job{Options: o, c: c, v: v, visible: visible, g: g, lights: lights, lists: &p.lists, features: p.scene.World.BlendedFeatures(), canvas: radiance}
	p.lists.reserve(v.Size, j.features)
	if c.Gathers(&v.View) && p.scene.World.HasGlossyBlends() {
		j.nearest = gbuffer.NewLayer(c, v, "nearest blended", c.Texture(v, frame.Texture{Label: "nearest blended depth", Size: v.Size, Format: depthFormat, Usage: frame.Computed}))
	}
	if g.Computed {
		if p.computed == nil {
			p.computed = newComputeCollector(p.scope, p.scene)
		}
		p.computed.take(j)
	}
	if j.sorted = bandsOf(v).cut(c, v.Size, p.lists.capacity) == 1; j.sorted {
		for band := range bandsOf(v).each(c, &p.lists) {
			p.sort(j, band)
		}
	}
	return Surfaces{j}
}

func (p *Pass) sort(j *job, band image.Rectangle) {
	drawn := transparent
	if j.g.Computed {
		p.computed.record(j, band)
		drawn = func(run instancing.Run) bool { return transparent(run) && !p.computed.took(run) }
	}
	p.collector.record(j, band, drawn)
	p.resolver.sort(j, band)
}

// Blend returns lit with the surfaces over it, and the nearest of them.
func (p *Pass) Blend(s Surfaces, lit frame.Lit) (frame.Lit, gbuffer.Layer) {
	j := s.job
	if j == nil {
		return lit, gbuffer.Layer{}
	}
	c, v := j.c, j.v
	j.behind, j.blended = lit, c.Like(v, lit, "blended")
	if j.Billboards {
		j.blended.Stops = c.Texture(v, frame.Texture{Label: "stops", Size: v.Size, Layers: frame.Stops, Format: wideFormat, Usage: frame.Computed})
	}
	if j.features&material.Glass != 0 {
		j.refracted = c.Like(v, lit, "refracted")
	}
	if j.features&material.Frosted != 0 {
		j.frost = c.Texture(v, frostTexture(v))
	}
	if j.sorted {
		p.resolver.blend(j, image.Rectangle{Max: v.Size})
	} else {
		for band := range bandsOf(v).each(c, &p.lists) {
			p.sort(j, band)
			p.resolver.blend(j, band)
		}
	}
	if j.frost.View != nil {
		return p.froster.record(j), j.nearest
	}
	return j.blended, j.nearest
}

func transparent(run instancing.Run) bool {
	variant := material.Variant(run.Pipeline)
	return variant.Blended() || variant.Fading()
}

// The formats of the pass's textures.
const (
	wideFormat   = wgpu.TextureFormatRGBA32Uint
	narrowFormat = wgpu.TextureFormatRG32Uint
	depthFormat  = wgpu.TextureFormatR32Float
)
