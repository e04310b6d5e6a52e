package material

import (
	"embed"
	"fmt"
	"strings"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// SurfaceShader declares struct Surface alone, for passes that shade but draw nothing.
func SurfaceShader() wgsl.Source { return wgsl.Embedded(shaders, "surface.wgsl") }

// DecalSurfaceShader converts between a Surface and the decal library's.
func DecalSurfaceShader() wgsl.Source { return wgsl.Embedded(shaders, "decal_surface.wgsl") }

// Shader returns the one source from which every pass that draws the variant is built. It gives
// material_vertex and material_surface. It needs the instancing library's WGSL beside it, and if the
// variant is hooked, the decal library's.
func (v Variant) Shader(group uint32, effects *Program) wgsl.Source {
	return v.shader(group, "stage_fragment.wgsl", wgsl.Join(wgsl.Embedded(shaders, "hooked_fragment.wgsl"), effects.shader()))
}

// ComputeShader is [Variant.Shader] for triangles in a compute stage. It also gives material_blend, and where a
// fragment would be discarded it sets material_discarded.
func (v Variant) ComputeShader(group uint32, effects *Program) wgsl.Source {
	return wgsl.Join(v.shader(group, "stage_compute.wgsl", wgsl.Join(wgsl.Embedded(shaders, "hooked_compute.wgsl"), effects.computeShader())), v.spareShader())
}

// PreviousShader gives material_moved_by. It needs the variant's source and instancing's previous frame beside it.
func (v Variant) PreviousShader(effects *Program) wgsl.Source {
	hook := wgsl.Embedded(shaders, "previous_plain.wgsl")
	if v.Displaced() {
		hook = wgsl.Join(wgsl.Embedded(shaders, "previous_hooked.wgsl"), effects.previousShader())
	}
	return wgsl.Join(wgsl.Embedded(shaders, "previous.wgsl"), hook)
}

// shader takes the stage's file, and what a hooked variant needs in that stage.
func (v Variant) shader(group uint32, stage string, hooks wgsl.Source) wgsl.Source {
	sources := []wgsl.Source{
		wgsl.Const("MATERIAL_GROUP", group),
		wgsl.Const("SMOOTH", v&smooth != 0),
		wgsl.Const("HAS_TANGENTS", v&tangents != 0),
		wgsl.Const("HAS_COLORS", v&colors != 0),
		wgsl.Const("UNLIT", v&unlit != 0),
		wgsl.Const("EXTENDED", v&extended != 0),
		wgsl.Const("DOUBLE_SIDED", v&doubleSided != 0),
		wgsl.Const("MASKED", v&masked != 0),
		wgsl.Const("BLENDED", v&blended != 0),
		wgsl.Const("GLASS", v&glass != 0),
		wgsl.Const("TINTED", v&tinted != 0),
		wgsl.Const("TRIANGLES", v&(lines|points) == 0),
		wgsl.Const("PAINTED", v&painted != 0),
		wgsl.Const("MOVED", v&moved != 0),
		wgsl.Const("CUT", v&cut != 0),
		wgsl.Const("FADING", v.Fading()),
	}
	if v.Hooked() {
		sources = append(sources, wgsl.Embedded(shaders, "hooked.wgsl"), DecalSurfaceShader(), hooks)
	} else {
		sources = append(sources, wgsl.Embedded(shaders, "plain.wgsl"))
	}
	var maps strings.Builder
	for i, slot := range mapSlots {
		name := strings.ToUpper(slot.name) + "_MAP"
		if sources = append(sources, wgsl.Const(name, uint32(i))); i < variantMaps {
			sources = append(sources, wgsl.Const("HAS_"+name, v&(1<<i) != 0))
		}
		fmt.Fprintf(&maps, "@group(MATERIAL_GROUP) @binding(%[2]d) var %[1]s_map: texture_2d<f32>;\n@group(MATERIAL_GROUP) @binding(%[3]d) var %[1]s_sampler: sampler;\n",
			slot.name, mapBinding(i), mapBinding(i)+1)
	}
	sources = append(sources, wgsl.File("a material's maps", maps.String()))
	return wgsl.Join(append(sources, SurfaceShader(), wgsl.Embedded(shaders, "bindings.wgsl", "vertex.wgsl", "color.wgsl", "fragment.wgsl", "film.wgsl", "layers.wgsl", "cutout.wgsl", "dither.wgsl", stage))...)
}
