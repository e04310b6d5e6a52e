package shadowatlas

import (
	"embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Bindings is how many bindings [Shader] takes: the atlas, a comparison sampler, and a view's suns.
const Bindings = 3

// SlopeBias is the depth bias by slope that casters are drawn with. It covers the filter's width.
const SlopeBias = -2

//go:embed *.wgsl
var shaders embed.FS

// Shader gives shadowatlas_lamp and shadowatlas_sun, for any stage.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("SHADOWATLAS"),
		wgsl.Const("SHADOWATLAS_CELL", float32(cell)), wgsl.Const("SHADOWATLAS_BORDER", float32(border)),
		wgsl.Const("SHADOWATLAS_NEAR", float32(lampNear)), wgsl.Const("SHADOWATLAS_WIDEST", float32(widestTangent)),
		wgsl.Const("SHADOWATLAS_LENSES_AN_OCTAVE", float32(lensesAnOctave)), wgsl.Const("SHADOWATLAS_STRENGTHS", float32(strengths)),
		wgsl.Const("SHADOWATLAS_BLEND", float32(cascadeBlend)), wgsl.Const("SHADOWATLAS_USED", float32(cascadeUsed)),
		wgsl.Embedded(shaders, "filter.wgsl", "lamp.wgsl", "sun.wgsl"))
}

// CasterShader declares shadowatlas_draw, the projection of the draw under way. It takes a whole bind group.
func CasterShader(group uint32) wgsl.Source {
	return wgsl.Join(wgsl.Const("SHADOWATLAS_DRAW_GROUP", group), wgsl.Embedded(shaders, "caster.wgsl"))
}
