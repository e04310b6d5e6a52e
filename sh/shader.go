package sh

import (
	"embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// MathShader returns the WGSL twin of [Coefficients], which has no bindings:
//
//	alias ShCoefficients = array<vec3f, 9>;
//	fn sh_project(direction: vec3f, radiance: vec3f, solid_angle: f32) -> ShCoefficients
//	fn sh_add(a: ShCoefficients, b: ShCoefficients) -> ShCoefficients
//	fn sh_evaluate(c: ShCoefficients, direction: vec3f) -> vec3f
//	fn sh_irradiance(radiance: ShCoefficients) -> ShCoefficients
//	fn sh_rotated(c: ShCoefficients, rotation: mat3x3f) -> ShCoefficients
//	fn sh_windowed(irradiance: ShCoefficients) -> ShCoefficients
//
// Its other names and members are private.
func MathShader() wgsl.Source {
	return wgsl.Join(
		coefficientsShader(),
		wgsl.Const("SH_BISECTIONS", uint32(bisections)),
		wgsl.Const("SH_RING_DEPTH", float32(ringDepth)),
		wgsl.Const("SH_RING_TOLERANCE", float32(ringTolerance)),
		wgsl.Const("SH_ROUNDING_SLACK", float32(roundingSlack)),
		wgsl.Embedded(shaders, "quadric.wgsl", "rotate.wgsl", "window.wgsl"),
	)
}

func coefficientsShader() wgsl.Source {
	return wgsl.Join(
		wgsl.Const("SH_NORM_CONSTANT", float32(normConstant)),
		wgsl.Const("SH_NORM_LINEAR", float32(normLinear)),
		wgsl.Const("SH_NORM_PRODUCT", float32(normProduct)),
		wgsl.Const("SH_NORM_ZONAL", float32(normZonal)),
		wgsl.Const("SH_NORM_SQUARES", float32(normSquares)),
		wgsl.Embedded(shaders, "coefficients.wgsl"),
	)
}
