// Package sh holds light that arrives from all directions: spherical harmonics, grids of them for
// diffuse light, reflection probes, and a sky. It is pure Go and WGSL; package shgpu runs the passes,
// and package trace casts rays.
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
// From radiance to the light on a surface is
//
//	lux := radiance.Irradiance().Windowed().Evaluate(normal)
//
// # Grids
//
// A point takes its light from the eight probes around it, weighted by nearness and by whether each
// can see it. For that a probe keeps, for 16x16 directions, the plane of the surface that it meets
// there, and a point is hidden if it is behind any of the four planes around its direction. That is
// exact for walls and for the corners between them, however thin they are and however coarse the map.
// Moments of distance (Majercik et al., "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance
// Fields", 2019) were rejected: they blur a corner, and a room beside one that is a thousand times
// brighter shows it.
//
// A probe's rays are always the same, and are cast a sixteenth at a time. Its light is the mean of the
// latest result of each sixteenth. So it follows a change in even steps, and when the scene is still it
// reaches a fixed point and stops. Random rays with a running mean never stop, and flicker.
//
// Cascades are grids that scroll with an [Eye]. A probe that comes into one starts dark, and its rays read
// only its own cascade within that cascade's reach. Starting from a coarser one's light was rejected: that
// is daylight inside a house, and would take seconds to die away.
//
// # The sky
//
// A [Panorama] is stored three ways. Both textures hold half floats, scaled so that their brightest
// texel just fits, and the scales are in a uniform buffer. So nothing is clamped, and light down to a
// billionth of the peak keeps its precision.
//
//   - The background is the panorama itself. A cube as sharp would take three times the memory.
//   - Irradiance is windowed harmonics, plus the brightest spot as a directional light. Three bands
//     alone cannot hold a sun and the shade behind it.
//   - Reflections are a cube whose levels are blurred by GGX. The first is a mirror and the last, of
//     8x8, is roughness 1; between them alpha grows 2.5 times a level.
//
// The cube is filtered from its roughest level up. Each texel takes rings of taps from a pyramid of
// the source, and the lobe's tail from the rougher level. The pyramid is blurred by the same angle
// everywhere, and a tap's level does not depend on its direction: making up for the small texels in
// a cube's corners that way, as is usual, loses an eighth of a sun that lies there.
//
// # The atmosphere
//
// An [Atmosphere] follows Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique", 2020. Its tables of optical depth and of multiple scattering are made once. When the sun moves,
// 816 rays are marched over half of the sky, and painted into a small table that takes the panorama's
// binding. The aerosols' phase function is applied only then, so the glow round the sun needs no more rays.
// The harmonics and the cube come from that table. The paper's volume for aerial perspective would need a
// binding and a camera, so haze is a closed form that ends in the table's colour.
//
// It departs from nature so that a day fits a screen: twilight and moonlight are lifted, the brightest
// glow is eased, and the direct light of a low sun loses less than the sky's.
package sh
