// Package taa is temporal anti-aliasing and upscaling. Each frame samples another place in each pixel, and
// the mean of those samples follows the motion vectors from frame to frame.
//
// The mean is of linear light over the pixel's square, as a path tracer's is. It is read back through a
// Lanczos filter, as a Catmull-Rom one blurs within a few frames. A pixel at rest remembers about 30
// samples, and one in motion 6, since each reading costs some sharpness.
//
// A pixel forgets sooner where
//   - something nearer that moved otherwise has left it (disocclusion),
//   - its neighbours' samples all differ from their history in one way, which aliasing does not cause, but
//     moving shadows, blended surfaces, monitors and effects do,
//   - billboards cover it, which have no motion vectors.
//
// What is left is clamped to the range of the nine nearest samples, unless a wire was seen there lately,
// which they may all have missed, and has not moved since.
package taa

import (
	"cmp"
	"embed"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// Phases is how many places in a pixel are sampled in turn.
const Phases = 16

// Pass is the sampler of live frames.
type Pass struct {
	scope    *gpu.Scope
	view     *wgpu.BindGroupLayout
	bilinear *wgpu.Sampler

	shared, layer, picture *wgpu.BindGroupLayout
	pipelines              map[variant]*wgpu.ComputePipeline
}

// variant is a file's entry point, and the constants that it is compiled with.
type variant struct {
	name                        string
	continues, particles, unlit bool
}

// New returns the pass.
func New(scope *gpu.Scope, view *wgpu.BindGroupLayout) *Pass {
	colours, floats, words := frame.Sampled(wgpu.TextureSampleTypeFloat), gbuffer.DepthEntry(), frame.Sampled(wgpu.TextureSampleTypeUint)
	light, filtering := frame.Written(frame.RadianceFormat), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)
	return &Pass{
		scope: scope, view: view, bilinear: frame.Bilinear(scope), pipelines: map[variant]*wgpu.ComputePipeline{},
		shared:  frame.ComputeLayout(scope, "TAA", filtering, floats, colours, colours, words, frame.Written(stateFormat), floats, frame.Written(wgpu.TextureFormatR32Float)),
		layer:   frame.ComputeLayout(scope, "TAA layer", colours, colours, light),
		picture: frame.ComputeLayout(scope, "TAA picture", filtering, floats, colours, floats, colours, colours, light, frame.Written(frame.PictureFormat)),
	}
}

// Sampling follows Sobol's sequence. A scene that is drawn smaller gets more phases, and the textures of the full size.
func (p *Pass) Sampling(c *frame.Context, v *frame.View) frame.Sampling {
	if !c.Temporal(&v.View) {
		return frame.Sampling{}
	}
	scale, phases := float64(cmp.Or(v.Scale, 1)), Phases
	for float64(phases)*scale*scale < Phases {
		phases *= 2
	}
	// Each round has another order, or a pan at some speeds would keep meeting the same places.
	shuffle := int(uint32(v.Age/phases) * 2654435761 >> 16)
	var x, y uint32
	for index, across, down := (v.Age^shuffle)%phases, uint32(1<<31), uint32(1<<31); index > 0; index, across, down = index/2, across/2, down^down/2 {
		if index%2 == 1 {
			x, y = x^across, y^down
		}
	}
	centred := func(bits uint32) float32 { return float32(bits)/(1<<32) + 0.5/float32(phases) - 0.5 }
	return frame.Sampling{Jitter: mgl32.Vec2{centred(x), centred(y)}, MipBias: float32(math.Log2(scale)) - 0.5}
}

const stateFormat = wgpu.TextureFormatRG32Uint

// Resolve returns the light at the picture's size. In a view with no history it is only enlarged.
func (p *Pass) Resolve(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lit frame.Lit) (resolved frame.Lit) {
	size := v.Rect.Size()
	if !c.Temporal(&v.View) && v.Size == size {
		return lit
	}
	state := c.History(v, frame.Texture{Label: "TAA state", Size: size, Format: stateFormat, Usage: frame.Computed})
	exposure := c.History(v, frame.Texture{Label: "TAA pre-exposure", Size: image.Pt(1, 1), Format: wgpu.TextureFormatR32Float, Usage: frame.Computed})
	how := variant{name: "resolve", continues: state.Valid && c.Temporal(&v.View), particles: lit.BehindParticles.View != nil, unlit: lit.Unlit.View != nil}
	groups := []*wgpu.BindGroup{v.Group, c.Bind("TAA", p.shared, p.entries(
		g.Depth.Readable, cmp.Or(g.Motion, lit.Radiance), cmp.Or(lit.BehindParticles, lit.Radiance), state.Previous, state.Next, exposure.Previous, exposure.Next))}
	layer := func(label string, latest gpu.Target) gpu.Target {
		history := c.History(v, frame.Radiance(label, size))
		groups, how.continues = append(groups, c.Bind("TAA layer", p.layer, frame.Views(latest, history.Previous, history.Next))), how.continues && history.Valid
		return history.Next
	}
	layouts := []*wgpu.BindGroupLayout{p.view, p.shared, p.layer}
	if resolved.Radiance = layer("TAA radiance", lit.Radiance); how.unlit {
		resolved.Unlit, layouts = layer("TAA unlit", lit.Unlit), append(layouts, p.layer)
	}
	pass := c.Compute("taa", groups...)
	frame.Dispatch(pass, p.pipeline(how, layouts...), size)
	return resolved
}

// ResolvePicture steadies post effects, which read the jittered depth and decals.
func (p *Pass) ResolvePicture(c *frame.Context, v *frame.View, g gbuffer.GBuffer, coverage, latest, picture gpu.Target) {
	size := frame.SizeOf(picture)
	history := c.History(v, frame.Radiance("TAA picture", size))
	pass := c.Compute("taa", v.Group, c.Bind("TAA picture", p.picture, p.entries(g.Depth.Readable, g.Motion, coverage, latest, history.Previous, history.Next, picture)))
	frame.Dispatch(pass, p.pipeline(variant{name: "steady", continues: history.Valid}, p.view, p.picture), size)
}

// entries returns the sampler, and then some textures.
func (p *Pass) entries(textures ...gpu.Target) []wgpu.BindGroupEntry {
	return gpu.Entries(0, append([]wgpu.BindGroupEntry{gpu.Bind(p.bilinear)}, frame.Views(textures...)...)...)
}

func (p *Pass) pipeline(how variant, layouts ...*wgpu.BindGroupLayout) *wgpu.ComputePipeline {
	if p.pipelines[how] == nil {
		entryPoint := how.name
		if how.unlit {
			entryPoint += "_with_unlit"
		}
		source := wgsl.Join(wgsl.Const("CONTINUES", how.continues), wgsl.Const("PARTICLES", how.particles), frame.Shader(), wgsl.Embedded(shaders, "reproject.wgsl", how.name+".wgsl"))
		p.pipelines[how] = p.scope.ComputePipeline(p.scope.Shader("TAA", source), entryPoint, layouts...)
	}
	return frame.Must(p.pipelines[how], p.scope.Err())
}
