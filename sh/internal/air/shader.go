package air

import (
	"embed"
	"fmt"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// The sizes of the tables.
const (
	// The optical depth to space, and the light that has been scattered often, by elevation and height.
	DepthColumns, DepthRows         = 64, 32
	ScatteredColumns, ScatteredRows = 32, 16
	// The view has the half of the sky that lies to one side of the sun, from the zenith down. Its rows
	// crowd towards the horizon, which is the last of SkyRows.
	ViewColumns, ViewRows, SkyRows = 64, 80, 48
	// RayColumns rays are marched in each of those. All but the glow round the sun and the moon is that smooth.
	RayColumns = 17
)

const (
	// lowestLight is the sine of the elevation below which a light does nothing to the air.
	lowestLight = -0.35
	// leastScattered keeps logarithms finite.
	leastScattered = 1e-12
	// The rays that gather scattered light at a point, over the half of the sphere to one side of the light.
	sphereRings, sphereSectors, sphereSteps = 16, 4, 16
	// typicalUp is the sine of an elevation at which the sky is about as bright as its mean on level ground.
	typicalUp = 0.3
)

// Mist is the extinction per kilometre that a haze adds to clear air.
func Mist(haze float64) Color { return mist.times(max(haze-1, 0)) }

func scalar(name string, value float32) wgsl.Source { return wgsl.Const("SH_AIR_"+name, value) }

func color(name string, c Color) wgsl.Source {
	return wgsl.File("const SH_AIR_"+name, fmt.Sprintf("const SH_AIR_%s = vec3f(%e, %e, %e);", name, c.R, c.G, c.B))
}

// ViewShader declares what the passes share with the shaders that read the sky.
func ViewShader() wgsl.Source {
	return wgsl.Join(
		color("RAYLEIGH", rayleigh), scalar("RAYLEIGH_HEIGHT", rayleighHeight), scalar("AEROSOL", aerosolExtinction), scalar("AEROSOL_HEIGHT", aerosolHeight),
		scalar("MIST_HEIGHT", mistHeight), scalar("VIEW_COLUMNS", ViewColumns), scalar("VIEW_ROWS", ViewRows), scalar("HORIZON_ROW", SkyRows-1),
		wgsl.Embedded(shaders, "sky_uniform.wgsl", "air_uv.wgsl"))
}

// Shader also declares the rest of the model's constants.
func Shader() wgsl.Source {
	return wgsl.Join(ViewShader(),
		scalar("GROUND", groundRadius), scalar("TOP", topRadius), scalar("EYE", eyeRadius), scalar("PENUMBRA", penumbra),
		color("OZONE", ozone), scalar("OZONE_HEIGHT", ozoneHeight), scalar("OZONE_HALF_WIDTH", ozoneHalfWidth),
		scalar("AEROSOL_ALBEDO", aerosolAlbedo), scalar("ANISOTROPY", aerosolAnisotropy),
		scalar("PLANET_ALBEDO", planetAlbedo), color("GROUND_ALBEDO", groundAlbedo), scalar("TYPICAL_UP", typicalUp),
		scalar("LOWEST_RAY", lowestRay), scalar("LOWEST_LIGHT", lowestLight), scalar("LEAST_SCATTERED", leastScattered),
		scalar("PALENESS", paleness), scalar("BRIGHTEST", brightest),
		wgsl.Const("SH_AIR_RINGS", uint32(sphereRings)), wgsl.Const("SH_AIR_SECTORS", uint32(sphereSectors)),
		wgsl.Const("SH_AIR_SPHERE_STEPS", uint32(sphereSteps)), wgsl.Const("SH_AIR_RAY_COLUMNS", uint32(RayColumns)))
}
