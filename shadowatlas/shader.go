package shadowatlas

import (
	"embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Bindings is how many bindings [Shader] takes: the atlas, a comparison sampler, and a view's suns.
const Bindings = 3

// SlopeBias returns the slope-scaled depth bias to draw casters with. It covers the filter's width.
func SlopeBias() float32 { return -2 }

//go:embed *.wgsl
var shaders embed.FS

// Shader returns the WGSL that reads shadows, in any stage. Each function returns the fraction of a light that reaches
// a surface, from 0 to 1:
//
//	fn shadowatlas_lamp(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f) -> f32
//	fn shadowatlas_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f) -> f32
//
// word is the lamp's [Planner.Word], from_lamp is the surface's position minus the lamp's, and direction is a spot
// light's axis. For a sun, the surface is at origin + relative. A normal has unit length, or is zero for a point in the
// air, as in fog.
//
// This says whether a sun has a shadow in the bound view:
//
//	fn shadowatlas_sun_casts(index: u32) -> bool
//
// The next functions also straighten jagged edges seen up close, and remove moiré from a lamp's shadow of a fine fence.
// The soft ones are for lights that have a size, and give contact-hardening shadows:
//
//	struct ShadowatlasPixel { width: f32, noise: f32, averaged: bool }
//	struct ShadowatlasShape { half_x: vec3f, half_y: vec3f, round: bool }
//	fn shadowatlas_ball(from_lamp: vec3f, radius: f32) -> ShadowatlasShape
//	fn shadowatlas_lamp_edge(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f, lit: f32, pixel: ShadowatlasPixel) -> f32
//	fn shadowatlas_soft_lamp(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f, shape: ShadowatlasShape, pixel: ShadowatlasPixel) -> f32
//	fn shadowatlas_soft_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f, tangent: f32, pixel: ShadowatlasPixel) -> f32
//
// lit is what shadowatlas_lamp gave, so a loop over lamps can refine just its brightest edge afterwards. A shape is a
// rectangle centred on the lamp or, if round is true, the ellipse within it. tangent is the tangent of the sun's angular
// radius, or 0. A pixel's width is its world-space size at the surface, and may be 0. Its noise is from 0 to 1, and should
// differ between pixels and between frames. Set averaged if frames are accumulated, as by TAA: fewer samples are then taken.
//
// For a debug view, this returns the atlas's depth at a UV from 0 to 1. The static half is on top:
//
//	fn shadowatlas_peek(uv: vec2f) -> f32
//
// Its other names and members are private.
func Shader(slot wgsl.Slot) wgsl.Source { return shader(slot, "compare.wgsl") }

// FloatShader is [Shader] for an atlas that may be drawn in compute. It binds the atlas as a float texture, with a
// sampler that neither filters nor compares, and so reads one of either kind.
func FloatShader(slot wgsl.Slot) wgsl.Source { return shader(slot, "gather.wgsl") }

func shader(slot wgsl.Slot, reader string) wgsl.Source {
	return wgsl.Join(slot.Consts("SHADOWATLAS"),
		wgsl.Const("SHADOWATLAS_CELL", float32(cell)), wgsl.Const("SHADOWATLAS_BORDER", float32(border)),
		wgsl.Const("SHADOWATLAS_NEAR", float32(lampNear)), wgsl.Const("SHADOWATLAS_WIDEST", float32(widestTangent)),
		wgsl.Const("SHADOWATLAS_LENSES_AN_OCTAVE", float32(lensesAnOctave)), wgsl.Const("SHADOWATLAS_STRENGTHS", float32(strengths)),
		wgsl.Const("SHADOWATLAS_BLEND", float32(cascadeBlend)), wgsl.Const("SHADOWATLAS_USED", float32(cascadeUsed)), wgsl.Const("SHADOWATLAS_POLE", float32(spotPole)),
		wgsl.Const("SHADOWATLAS_SHEAR", float32(cubeShear)), wgsl.Embedded(shaders, reader, "filter.wgsl", "straighten.wgsl", "posts.wgsl", "penumbra.wgsl", "lamp.wgsl", "sun.wgsl"))
}

// CasterShader returns the WGSL that declares the projection of the draw under way. It takes a whole bind group.
//
//	struct ShadowatlasDraw { clip_from_relative: mat4x4f, origin: vec3f }
//	var<uniform> shadowatlas_draw: ShadowatlasDraw
//
// A caster's clip position is clip_from_relative * vec4f(position - origin, 1.0).
//
// Its other names and members are private.
func CasterShader(group uint32) wgsl.Source {
	return wgsl.Join(wgsl.Const("SHADOWATLAS_DRAW_GROUP", group), wgsl.Embedded(shaders, "caster.wgsl"))
}

// CanvasShader is [CasterShader] for casters that need the hardware rasteriser, when the rest of the atlas is drawn in
// compute. Your fragment shader calls the first function with its position, before any discard, and the second at its
// end:
//
//	fn shadowatlas_fragment(position: vec4f) -> ShadowatlasFragment
//	fn shadowatlas_cast(fragment: ShadowatlasFragment)
func CanvasShader(group uint32) wgsl.Source {
	return wgsl.Join(CasterShader(group), wgsl.Const("SHADOWATLAS_SLOPE_BIAS", SlopeBias()), wgsl.Embedded(shaders, "canvas.wgsl"))
}
