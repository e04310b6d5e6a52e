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
// The last is the mean radiance under the GGX lobe about a reflected direction: the light's half of
// the split sum, which the host multiplies by its BRDF's half.
//
//	fn sh_sky_is_black() -> bool // and so all three are zero
//
//	struct ShHaze { light: vec3f, through: vec3f }
//	fn sh_sky_view(direction: vec3f, pixel_radians: f32) -> vec3f
//	fn sh_sky_haze(from_eye: vec3f) -> ShHaze
//
// The first is the background for a camera whose pixels are that angle apart: a panorama's mean over the pixel,
// or an [Atmosphere] with its sun, moon and stars. The second is aerial perspective: a point so many metres from
// the eye is seen as its radiance times through, plus light. Under a panorama there is none.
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
