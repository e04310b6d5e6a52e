package decalfx

import (
	"embed"
	"fmt"
	"strings"

	"github.com/sconce3d/sconce/decalfx/internal/syntax"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Bindings is how many bindings [Shader] takes: a uniform buffer, a storage buffer, two textures
// and a sampler.
const Bindings = 5

//go:embed *.wgsl
var files embed.FS

// Shader returns the WGSL that reads decals, in any stage, and that effects are written against.
// Projectors can use the source hooks of the effects given; with decalfxgpu, call its Decals.Shader,
// which knows them. A host may use:
//
//	struct Decal, DecalPoint, DecalView, DecalMove, DecalSurface, DecalMesh // with all their members: see types.wgsl
//	fn decal_paint(point: DecalPoint, before: DecalSurface) -> DecalSurface // under the visible decals
//	fn decal_query(layer: u32, point: DecalPoint) -> Decal                  // exact, anywhere
//	fn decal_read(layer: u32, pixel: vec2f) -> Decal                        // the decal buffer
//	fn decal_lookup(layer: u32, point: DecalPoint, inset: f32) -> Decal     // the buffer, where a point appears
//	fn decal_pixel(origin: vec3f, offset: vec3f) -> vec3f                   // that pixel, and its distance
//	fn decal_set_mesh(mesh: DecalMesh, axes: mat3x3f)                       // before a material's hooks
//	fn decal_receiver(normal: vec3f, layers: u32) -> u32                    // for a receivers' pass to write
//
// An effect may also use these, and in a post hook the functions that the README lists for it:
//
//	struct DecalVertex, DecalFragment, DecalPixel, DecalSample // with all their members
//	const DECAL_FAR
//	fn decal_time() -> f32
//	fn decal_mesh() -> DecalMesh
//	fn decal_noise(p: vec3f) -> f32
//	fn decal_hash(p: vec3f) -> vec3f
//
// Its other names are private.
func Shader(slot wgsl.Slot, sources ...*Effect) wgsl.Source {
	parts := []wgsl.Source{
		slot.Consts("DECAL"),
		wgsl.Embedded(files, "types.wgsl", "table.wgsl", "query.wgsl", "buffer.wgsl", "paint.wgsl", "hooks.wgsl", "mesh.wgsl", "texture.wgsl"),
	}
	var cases strings.Builder
	for i, effect := range sources {
		prefix := fmt.Sprintf("decal_source%d_", i)
		parts = append(parts, effect.Instance(prefix, SourceHook))
		fmt.Fprintf(&cases, "if which == %du { return %sdecal_source(settings, in); }\n", i, prefix)
	}
	return wgsl.Join(append(parts, wgsl.File("decal sources",
		"fn decal_any_source(which: u32, settings: u32, in: DecalSample) -> vec4f {\n"+cases.String()+"return vec4f(1.0);\n}"))...)
}

// Instance returns the WGSL of the selected hooks, to be joined with [Shader]. Every name in it begins with prefix, so
// one shader can hold several effects. A material asks for VertexHook|SurfaceHook, and calls
//
//	fn PREFIXdecal_vertex(listener: u32, point: DecalPoint) -> DecalMove
//	fn PREFIXdecal_surface(listener: u32, point: DecalPoint, view: DecalView, surface: DecalSurface) -> DecalSurface
//
// where listener is an index in [Frame.Listeners]. Each exists if it was asked for, and changes
// nothing if the effect lacks the hook. Code that the hooks do not use is left out, unless all four are asked for.
func (e *Effect) Instance(prefix string, hooks Trait) wgsl.Source {
	return e.instance(prefix, hooks, e.paramsGlue())
}

// ComputeInstance is [Effect.Instance] of the vertex and surface hooks, for a rasteriser in a compute stage. It
// discards and takes derivatives as [Effect.RayInstance] does, so it is exact unless the effect [NeedsFragments].
func (e *Effect) ComputeInstance(prefix string) wgsl.Source {
	staged, glue := e.forCompute(prefix)
	return staged.instance(prefix, VertexHook|SurfaceHook, glue)
}

func (e *Effect) forCompute(prefix string) (staged Effect, glue string) {
	staged = *e
	staged.file = syntax.Parse(e.file.ForCompute(prefix+"decal_discarded = true", fragmentOnly))
	return staged, syntax.Parse(e.paramsGlue()).ForCompute("", fragmentOnly)
}

func (e *Effect) instance(prefix string, hooks Trait, glue string) wgsl.Source {
	roots := []string{"Params"}
	for bit, form := range hookForms {
		name, hook := form.name, Trait(1<<bit)
		switch {
		case hooks&hook == 0:
		case e.Has(hook):
			roots = append(roots, name)
			glue += glueText(name)
		default:
			glue += glueText("no_" + name)
		}
	}
	needed := e.file.Needs(roots...)
	// A vertex hook of the previous frame reads its projectors' sources too.
	return e.extract(func(name string) bool { return needed[name] || hooks&allHooks == allHooks }, prefix, glue, hooks == SourceHook)
}

// PreviousInstance returns the effect's vertex hook as it was in the previous frame, for motion vectors.
// Join it with [Shader], with or without an [Effect.Instance] of the same prefix, and call
//
//	fn PREFIXdecal_previous_offset(listener: u32, point: DecalPoint) -> vec3f
//
// with the point and its normal as they were then. It returns how far the hook moved that point.
func (e *Effect) PreviousInstance(prefix string) wgsl.Source {
	glue := func(name string) string { return strings.ReplaceAll(glueText(name), "HOST_", prefix) }
	if !e.Has(VertexHook) {
		return wgsl.File("the call of "+e.name, glue("no_previous"))
	}
	needed := e.file.Needs("Params", "vertex")
	return e.extract(func(name string) bool { return needed[name] }, prefix+"decal_then_", e.paramsGlue()+glue("previous"), true)
}

// RayInstance returns the effect's surface hook for a compute stage, where a ray has met a surface. Join it
// with [Shader], and call
//
//	fn PREFIXdecal_surface(listener: u32, point: DecalPoint, view: DecalView, surface: DecalSurface) -> DecalSurface
//
// A discard in the hook sets "var<private> PREFIXdecal_discarded: bool", which you declare. The hook acts as if
// [Listener.Volume] were set, and its derivatives are almost 0.
func (e *Effect) RayInstance(prefix string) wgsl.Source {
	if !e.Has(SurfaceHook) {
		return e.Instance(prefix, SurfaceHook)
	}
	staged, glue := e.forCompute(prefix)
	needed := e.file.Needs("Params", "surface")
	return staged.extract(func(name string) bool { return needed[name] }, prefix, glue+glueText("ray"), false)
}

// extract joins declarations with their glue. Code that rewinds reads the time of the frame being queried.
func (e *Effect) extract(keep func(name string) bool, prefix, glue string, rewinds bool) wgsl.Source {
	given := []string{"params", "image", "decal_texture", "decal_texture_at"}
	if rewinds {
		given, glue = append(given, "decal_time"), glue+glueText("time")
	}
	text := e.file.Extract(keep, prefix, given...)
	return wgsl.Join(wgsl.Untrusted(e.name, text), wgsl.File("the call of "+e.name, strings.ReplaceAll(glue, "FX_", prefix)))
}

//go:embed glue/*.wgsl
var glueFiles embed.FS

func glueText(name string) string { return wgsl.Embedded(glueFiles, "glue/"+name+".wgsl").String() }

// paramsGlue declares params and the images, and the function that fills them.
func (e *Effect) paramsGlue() string {
	var declaration, loads strings.Builder
	if len(e.params) > 0 {
		declaration.WriteString("var<private> FX_params: FX_Params;\n")
	}
	for i, param := range e.params {
		fmt.Fprintf(&loads, "FX_params.%s = decal_row(settings + %du).%s; ", param.Name, i+1, "xyzw"[:param.Size])
	}
	if strings.Contains(e.file.Text, "decal_texture") {
		declaration.WriteString(glueText("textures"))
		fmt.Fprintf(&loads, "FX_decal_textures = decal_table[settings + %du];", len(e.params)+1)
	}
	return declaration.String() + strings.Replace(glueText("settings"), "// LOADS", loads.String(), 1)
}
