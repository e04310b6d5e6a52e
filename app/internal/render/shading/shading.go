// Package shading is the one lighting function that all passes share, and the bind
// group that it reads: lights, a view's clusters and shadows, the sky and the probes.
package shading

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// parts are those of the bind group. The tracer comes last, so that no other uniform moves up: see gpu/README.md.
func parts(glass bool) gpu.Parts {
	const stages = wgpu.ShaderStageCompute | wgpu.ShaderStageFragment
	all := gpu.Parts{
		gpu.OwnPart(stages, frame.Sampled(wgpu.TextureSampleTypeFloat), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)).Named("SHADING"),
		lights.Part(stages), clustergpu.Part(stages), shadowatlasgpu.FloatPart(stages), shgpu.SkyPart(stages), shgpu.GridPart(stages), shgpu.ReflectionPart(stages),
	}
	if glass {
		return append(all, shgpu.TracerPart(trace.Options{Clear: true}))
	}
	return all
}

//go:embed *.wgsl
var shaders embed.FS

// Shader gives the function shade, in which lights have no size. It needs the renderer's view.wgsl beside it.
func Shader(group uint32) wgsl.Source { return ShaderFor(group, lights.AllNeeds|lights.NeedsFog) }

// ShaderFor is [Shader] with just the code that a scene needs. Even where it never runs, other
// code takes registers, and so leaves a GPU fewer pixels to work on at once.
func ShaderFor(group uint32, needs lights.Needs) wgsl.Source { return shader(group, needs, false) }

// CaptureShader is [Shader] for the passes that fill probes. It reads no reflection probe, so that
// what is captured does not depend on what was captured before.
func CaptureShader(group uint32) wgsl.Source { return shader(group, lights.AllNeeds, true) }

func shader(group uint32, needs lights.Needs, capturing bool) wgsl.Source {
	glass, tint := needs&lights.NeedsGlass != 0, "untinted.wgsl"
	if glass {
		tint = "tint.wgsl"
	}
	return parts(glass).Shader(group,
		wgsl.Const("NEEDS_LAYERS", needs&lights.NeedsLayers != 0), wgsl.Const("NEEDS_GLASS", glass),
		wgsl.Const("NEEDS_FOG", needs&lights.NeedsFog != 0), wgsl.Const("NEEDS_PROBES", needs&lights.NeedsProbes != 0),
		wgsl.Const("DFG_SIZE", uint32(dfgSize)), wgsl.Const("CAPTURING", capturing),
		wgsl.Const("NEEDS_SUN_SHADOWS", needs&lights.NeedsSunShadows != 0), wgsl.Const("NEEDS_LAMP_SHADOWS", needs&lights.NeedsLampShadows != 0),
		wgsl.Const("NEEDS_SIZED_SUNS", needs&lights.NeedsSizedSuns != 0), wgsl.Const("NEEDS_SIZED_LAMPS", needs&lights.NeedsSizedLamps != 0),
		wgsl.Const("FIRST_REFLECTION", uint32(lights.FirstReflection)), wgsl.Const("FIRST_LAMP", uint32(lights.FirstLamp)),
		material.SurfaceShader(), wgsl.Embedded(shaders, "brdf.wgsl", "shade.wgsl", "direct.wgsl", "sized.wgsl", "area.wgsl", "indirect.wgsl", "layers.wgsl", tint), HazeShader())
}

// HazeShader gives only the function with_haze, which [Shader] has too. It needs view.wgsl and the sky's WGSL.
func HazeShader() wgsl.Source { return wgsl.Embedded(shaders, "haze.wgsl") }

// Inputs is what shading reads that is the same in every view.
type Inputs struct {
	// Glass also has a tracer, for shaders with [lights.NeedsGlass].
	Plain, Glass *gpu.Composition

	own    gpu.Resources
	lights *lights.Table
	around Surroundings
}

// Surroundings is where indirect light comes from.
type Surroundings struct {
	Sky         *shgpu.Sky
	Probes      *shgpu.Probes
	Reflections *shgpu.Reflections
}

// NewInputs creates its objects in scope.
func NewInputs(scope *gpu.Scope, queue *wgpu.Queue, table *lights.Table, around Surroundings) (_ *Inputs, err error) {
	albedo := scope.Target("DFG", dfgSize, dfgSize, wgpu.TextureFormatRGBA16Float,
		wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
	if scope.Err() == nil {
		err = queue.TryWriteTexture(albedo.Texture.AsImageCopy(), wgpu.ToBytes(dfgTable()),
			&wgpu.TexelCopyBufferLayout{BytesPerRow: 8 * dfgSize, RowsPerImage: dfgSize},
			&wgpu.Extent3D{Width: dfgSize, Height: dfgSize, DepthOrArrayLayers: 1})
	}
	sampler := scope.Sampler(wgpu.SamplerDescriptor{
		Label: "DFG", MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge, AddressModeW: wgpu.AddressModeClampToEdge,
	})
	return &Inputs{
		Plain: scope.Compose("shading", parts(false)...), Glass: scope.Compose("shading", parts(true)...),
		own:    gpu.OwnEntries(gpu.Bind(albedo.View), gpu.Bind(sampler)),
		lights: table,
		around: around,
	}, err
}

// Bound is what one view binds.
type Bound struct{ entries []wgpu.BindGroupEntry }

// Bind returns the [Inputs.Plain] group of a view whose clusters are filled, and notes its entries.
func (in *Inputs) Bind(c *frame.Context, view *Bound, clusters *clustergpu.View, shadows *shadowatlasgpu.View) *wgpu.BindGroup {
	entries := frame.Must(in.Plain.Entries(
		in.own, in.lights.Entries, clusters.Entries, shadows.FloatEntries, in.around.Sky.Entries, in.around.Probes.Entries, in.around.Reflections.Entries))
	view.entries = append(view.entries[:0], entries...)
	return c.Bind(in.Plain.Label, in.Plain.Layout, entries)
}

// BindGlass returns the [Inputs.Glass] group of a view that has been bound: the same, and then the tracer.
func (in *Inputs) BindGlass(c *frame.Context, view *Bound, tracer *shgpu.Tracer) *wgpu.BindGroup {
	return c.Bind(in.Glass.Label, in.Glass.Layout, view.entries, tracer.Entries(uint32(len(view.entries))))
}
