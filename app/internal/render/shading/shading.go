// Package shading is the one lighting function that all passes share, and the bind
// group that it reads: lights, a view's clusters and shadows, the sky and the probes.
package shading

import (
	"embed"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// The first binding of each part of the group.
const (
	ownBinding        = 0
	lightsBinding     = ownBinding + 2
	clusterBinding    = lightsBinding + lights.Bindings
	shadowBinding     = clusterBinding + cluster.Bindings
	skyBinding        = shadowBinding + shadowatlas.Bindings
	gridBinding       = skyBinding + sh.SkyBindings
	reflectionBinding = gridBinding + sh.GridBindings
	// Only a group for glass has it. It comes last, so that no other uniform moves up: see gpu/README.md.
	tracerBinding = reflectionBinding + sh.ReflectionBindings
)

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
	at := func(binding uint32) wgsl.Slot { return wgsl.Slot{Group: group, Binding: binding} }
	tint := wgsl.Embedded(shaders, "untinted.wgsl")
	if needs&lights.NeedsGlass != 0 {
		tint = wgsl.Join(wgsl.Embedded(shaders, "tint.wgsl"), trace.Options{Clear: true}.Shader(at(tracerBinding)))
	}
	return wgsl.Join(
		wgsl.Const("NEEDS_LAYERS", needs&lights.NeedsLayers != 0), wgsl.Const("NEEDS_GLASS", needs&lights.NeedsGlass != 0),
		wgsl.Const("NEEDS_FOG", needs&lights.NeedsFog != 0),
		at(ownBinding).Consts("SHADING"), wgsl.Const("DFG_SIZE", uint32(dfgSize)), wgsl.Const("CAPTURING", capturing),
		wgsl.Const("NEEDS_SHADOWS", needs&lights.NeedsShadows != 0), wgsl.Const("NEEDS_PROBES", needs&lights.NeedsProbes != 0),
		wgsl.Const("NEEDS_SIZED_SUNS", needs&lights.NeedsSizedSuns != 0), wgsl.Const("NEEDS_SIZED_LAMPS", needs&lights.NeedsSizedLamps != 0),
		lights.Shader(at(lightsBinding)), cluster.Shader(at(clusterBinding)), shadowatlas.FloatShader(at(shadowBinding)), sh.SkyShader(at(skyBinding)),
		sh.GridShader(at(gridBinding)), sh.ReflectionShader(at(reflectionBinding)),
		wgsl.Const("FIRST_REFLECTION", uint32(lights.FirstReflection)), wgsl.Const("FIRST_LAMP", uint32(lights.FirstLamp)),
		material.SurfaceShader(), wgsl.Embedded(shaders, "brdf.wgsl", "shade.wgsl", "direct.wgsl", "sized.wgsl", "area.wgsl", "indirect.wgsl", "layers.wgsl", "haze.wgsl"), tint)
}

// Inputs is what shading reads that is the same in every view.
type Inputs struct {
	// GlassLayout also has a tracer, for shaders with [lights.NeedsGlass].
	Layout, GlassLayout *wgpu.BindGroupLayout

	own    []wgpu.BindGroupEntry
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
	const stages = wgpu.ShaderStageCompute | wgpu.ShaderStageFragment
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
	entries := slices.Concat(
		gpu.LayoutEntries(ownBinding, stages,
			gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)),
		lights.LayoutEntries(lightsBinding, stages),
		clustergpu.LayoutEntries(clusterBinding, stages),
		shadowatlasgpu.FloatLayoutEntries(shadowBinding, stages),
		shgpu.SkyLayoutEntries(skyBinding, stages),
		shgpu.GridLayoutEntries(gridBinding, stages),
		shgpu.ReflectionLayoutEntries(reflectionBinding, stages))
	return &Inputs{
		Layout: scope.Layout("shading", entries), GlassLayout: scope.Layout("shading", slices.Concat(entries, shgpu.TracerLayoutEntries(tracerBinding))),
		own:    gpu.Entries(ownBinding, gpu.Bind(albedo.View), gpu.Bind(sampler)),
		lights: table,
		around: around,
	}, err
}

// GlassEntries returns what [Inputs.GlassLayout] adds.
func GlassEntries(tracer *shgpu.Tracer) []wgpu.BindGroupEntry { return tracer.Entries(tracerBinding) }

// Entries returns those of the bind group, for a view whose clusters are filled.
func (in *Inputs) Entries(clusters *clustergpu.View, shadows *shadowatlasgpu.View) [][]wgpu.BindGroupEntry {
	return [][]wgpu.BindGroupEntry{
		in.own, in.lights.Entries(lightsBinding), clusters.Entries(clusterBinding), shadows.FloatEntries(shadowBinding),
		in.around.Sky.Entries(skyBinding), in.around.Probes.Entries(gridBinding), in.around.Reflections.Entries(reflectionBinding),
	}
}
