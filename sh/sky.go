package sh

import (
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/internal/air"
	"github.com/sconce3d/sconce/sh/internal/equirect"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// SkyConfig says how a sky is stored. The zero value suits most scenes.
type SkyConfig struct {
	// CubeSize is the side of the cube that reflections read: a power of two from [MinCubeSize] to
	// [MaxCubeSize]. Neither the background nor an [Atmosphere] depends on it. Default: 256.
	CubeSize int
}

// SkyBindings is how many bindings [SkyShader] takes: a uniform buffer, a sampler and two textures.
const SkyBindings = 4

// SkyShader returns the WGSL that reads a sky, in any stage. Directions are unit vectors in the
// world, from the viewer or the surface towards the sky.
//
//	fn sh_sky_background(direction: vec3f) -> vec3f // radiance
//	fn sh_sky_irradiance(normal: vec3f) -> vec3f    // lux
//	fn sh_sky_specular(direction: vec3f, perceptual_roughness: f32) -> vec3f
//
// The last is the mean radiance under the GGX lobe about a reflected direction. It is the lighting term of the
// split-sum approximation: multiply it by your BRDF's term.
//
//	fn sh_sky_is_black() -> bool // and so all three are zero
//
//	struct ShHaze { light: vec3f, through: vec3f }
//	fn sh_sky_view(direction: vec3f, pixel_radians: f32) -> vec3f
//	fn sh_sky_haze(from_eye: vec3f) -> ShHaze
//
// sh_sky_view is the background for a camera whose pixels are pixel_radians apart: a panorama's mean over the pixel, or
// an [Atmosphere] with its sun, moon and stars. sh_sky_haze is aerial perspective for a point at from_eye, in metres
// from the camera: multiply the point's radiance by through, and add light. A panorama has no haze.
//
// Its other names and members are private.
func SkyShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("SH_SKY"),
		wgsl.Const[float32]("SH_HAZE_START", HazeStart),
		coefficientsShader(),
		air.ViewShader(),
		equirect.Shader(),
		ggx.LevelShader(),
		wgsl.Embedded(shaders, "sky.wgsl", "sky_view.wgsl", "sky_haze.wgsl"),
	)
}
