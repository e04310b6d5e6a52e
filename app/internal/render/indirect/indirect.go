// Package indirect traces each pixel's bounced light and reflections, with the sh library's final gather.
package indirect

import (
	"cmp"
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass gathers light for the views that trace it.
type Pass struct {
	scope  *gpu.Scope
	scene  *gpuscene.Scene
	reader *gbuffer.Reader
	turns  turns

	// These are nil until first used.
	gatherer  *gather.Gatherer
	layout    *wgpu.BindGroupLayout
	layer     *gpu.Composition
	pipelines map[bool]*wgpu.ComputePipeline // by whether they write the anisotropy
	replace   *gbuffer.Kernel
}

// Budget is what a view that fills the screen may take in a frame.
type Budget struct {
	// These are as in [gather.Frame], but no Rounds means that the last frame's light will do.
	Rays, Rounds int
	Cut          bool
	// Wait has rays meet what would otherwise still be built in the background.
	Wait bool
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene, reader *gbuffer.Reader) *Pass {
	return &Pass{scope: scope, scene: scene, reader: reader}
}

// viewLight is a view's gather, while it has one.
type viewLight struct{ *gather.View }

// Release frees the gather.
func (l *viewLight) Release() {
	if l.View != nil {
		l.View.Release()
		l.View = nil
	}
}

// Light is a view's in one frame. It is zero if the surfaces take theirs from probes or from the sky.
type Light struct {
	*gather.View
	layers Layers // that were traced with it
}

// Gather returns the light on a G-buffer's surfaces, and on the layers that are ready. If it casts any rays, the pending
// dispatches run beside them.
func (p *Pass) Gather(c *frame.Context, v *frame.View, g gbuffer.GBuffer, layers Layers, budget Budget, pending *frame.Pending) Light {
	light := frame.Keep(v, footprint.Probes, func(scope *gpu.Scope) *viewLight { return frame.Own(scope, &viewLight{}) })
	if !c.Gathers(&v.View) {
		light.Release()
		return Light{}
	}
	if p.gatherer == nil {
		p.create()
	}
	if light.View == nil {
		light.View = p.gatherer.NewView()
	} else if budget.Rounds == 0 {
		return Light{View: light.View}
	}
	normals, anisotropy := p.describe(c, v, g)
	share := min(float64(v.Size.X*v.Size.Y)/float64(max(c.Width*c.Height, 1)), 1)
	small := !v.Main && share < smallShare
	frame.Check(light.Gather(c.Encoder(), c.Timer, gather.Frame{
		Tracer: p.scene.Tracer(c, budget.Wait),
		Camera: camera.View{ViewFromWorld: v.Eye.ViewFromWorld.Mat3().Mat4(), ClipFromView: v.Eye.ClipFromView}, Origin: v.Transform.Position, Jitter: v.Jitter,
		Size: v.Size, Depth: g.Depth.Readable.View, Normals: normals.View, Motion: g.Motion.View, Anisotropy: anisotropy.View,
		Layers: layers.textures(), Matte: !p.scene.World.HasGloss(),
		Rays: max(int(share*float64(cmp.Or(budget.Rays, gather.UsualRays))), 1), Brief: small, Coast: small && p.turns.waits(c, v),
		Rounds: budget.Rounds, Cut: budget.Cut || v.Age == 0, Beside: pending.Join,
	}))
	return Light{light.View, layers}
}

// A view takes rays by its share of the screen's pixels. Below this share, such as a monitor's, its paths are shorter too.
const smallShare = 1.0 / 8

const normalFormat = wgpu.TextureFormatRGBA16Float

// describe unpacks what the gather reads of a G-buffer. The anisotropy is zero in a scene that has none.
func (p *Pass) describe(c *frame.Context, v *frame.View, g gbuffer.GBuffer) (normals, anisotropy gpu.Target) {
	texture := func(label string) gpu.Target {
		return c.Texture(v, frame.Texture{Label: label, Size: v.Size, Format: normalFormat, Usage: frame.Computed, System: footprint.Probes})
	}
	normals, anisotropic := texture("normals"), p.scene.World.SolidFeatures()&material.Anisotropic != 0
	if anisotropic {
		anisotropy = texture("anisotropy")
	}
	if p.pipelines[anisotropic] == nil {
		const layeringBinding = 5
		shader := p.scope.Shader("normals", wgsl.Join(wgsl.Const("ANISOTROPIC", anisotropic),
			material.SurfaceShader(), gbuffer.ReadShader(), gbuffer.LayeringShader(layeringBinding), wgsl.Embedded(shaders, "normals.wgsl")))
		p.pipelines[anisotropic] = frame.Must(p.scope.ComputePipeline(shader, "write_normals", p.scene.Layouts.View, p.layout), p.scope.Err())
	}
	pass := c.Compute("gather", v.Group, g.Bind(c, p.layout, normals, c.OrUnused(v, anisotropy, frame.Texture{Format: normalFormat}), g.LayeringOrNone(c, v)))
	frame.Dispatch(pass, p.pipelines[anisotropic], v.Size)
	return normals, anisotropy
}

func (p *Pass) create() {
	p.layout = gbuffer.ReadLayout(p.scope, frame.Written(normalFormat), frame.Written(normalFormat), frame.Sampled(wgpu.TextureSampleTypeUint))
	p.pipelines = map[bool]*wgpu.ComputePipeline{}
	p.gatherer = frame.Own(p.scope, frame.Must(gather.New(p.scope.Device(), p.scene.Sky)))
}
