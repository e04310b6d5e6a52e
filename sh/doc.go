// Package sh is for indirect light: spherical harmonics, probe grids for diffuse light, reflection probes, and a sky.
// It is pure Go and WGSL. Package shgpu runs the passes, and package trace is the ray tracer.
//
// # The basis
//
// [Coefficients] has three bands of the real, orthonormal basis, in order of l and then m, without
// the Condon-Shortley phase: every sign is positive. For a unit direction (x, y, z) in the world:
//
//	0  0.282095      1  0.488603 y    4  1.092548 xy
//	                 2  0.488603 z    5  1.092548 yz
//	                 3  0.488603 x    6  0.315392 (3z² - 1)
//	                                  7  1.092548 xz
//	                                  8  0.546274 (x² - y²)
//
// To get the irradiance on a surface from radiance:
//
//	lux := radiance.Irradiance().Windowed().Evaluate(normal)
//
// # Grids
//
// The grids are a form of DDGI. A point takes its light from the eight probes around it, weighted by distance and
// visibility. For visibility, a probe stores the plane of the nearest surface in each of 16x16 directions. A point is
// hidden if it is behind any of the four planes around its direction. That is exact for walls and their corners,
// however thin the walls and however coarse the map. The usual depth moments (Majercik et al., "Dynamic Diffuse Global
// Illumination with Ray-Traced Irradiance Fields", 2019) were rejected: they blur corners, which leaks visibly when the
// next room is a thousand times brighter.
//
// A probe always uses the same set of rays, and each update casts a sixteenth of them. Its light is the mean of the
// latest results of the sixteen subsets. So it follows a change in even steps, and in a static scene it reaches a fixed
// point and stops updating. Random rays with a running mean would never stop, and would flicker.
//
// Cascades are grids that scroll with a camera, an [Eye]. A probe that scrolls in starts dark, and where its rays hit
// inside its own cascade they read only that cascade. Initialising it from a coarser cascade was rejected: that puts
// daylight inside houses, which takes seconds to fade.
//
// # The sky
//
// A [Panorama] is stored in the three forms below. The two textures hold half floats, scaled so that their brightest
// texel just fits, and the scales are in a uniform buffer. So nothing is clamped, and light down to a billionth of the
// peak keeps its precision.
//
//   - The background is the panorama itself. A cube as sharp would take three times the memory.
//   - Irradiance is windowed harmonics, plus the brightest spot as a directional light. Three bands
//     alone cannot hold a sun and the shade behind it.
//   - Reflections are a cube whose levels are blurred by GGX. The first is a mirror and the last, of
//     8x8, is roughness 1; between them alpha grows 2.5 times a level.
//
// The cubemap is prefiltered starting from its roughest level. Each texel takes rings of samples from a mip pyramid of
// the source, and takes the tail of the GGX lobe from the next rougher level. The pyramid is blurred by the same angle
// everywhere, and a sample's mip level does not depend on its direction. The usual correction for the smaller texels in
// a cube's corners was rejected, because it loses an eighth of the energy of a sun that lies there.
//
// # The atmosphere
//
// An [Atmosphere] follows Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique", 2020. Its
// tables of optical depth and multiple scattering are computed once. When the sun moves, 816 rays are marched over half
// of the sky, and expanded into a small sky-view table that is bound in place of the panorama. The aerosols' phase
// function is applied only in that last step, so the glow around the sun needs no extra rays. The harmonics and the
// cubemap are derived from that table. The paper's aerial perspective volume would need another binding and a camera,
// so haze is instead a closed form that fades to the table's colour.
//
// To fit a whole day into a display's range, the sky is not strictly physical: twilight and moonlight are brighter, the
// brightest glow is dimmer, and a low sun's direct light is attenuated less than the sky's.
package sh
