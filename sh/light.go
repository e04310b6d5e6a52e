package sh

import (
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/internal/lattice"
)

// GridBindings is how many bindings [GridShader] takes: a uniform buffer and two storage buffers.
const GridBindings = 3

// GridShader returns the WGSL that samples probe grids, in any stage. Join it with [SkyShader].
//
//	struct ShPoint { origin: vec3f, relative: vec3f, normal: vec3f, to_eye: vec3f, aside: vec3f }
//	struct ShLight { irradiance: vec3f, aside: vec3f, covered: f32 }
//	fn sh_light(p: ShPoint) -> ShLight
//	fn sh_light_add(light: ptr<function, ShLight>, grid: u32, p: ShPoint)
//	fn sh_light_finish(light: ptr<function, ShLight>, p: ShPoint)
//
// The point is at origin + relative. The result is irradiance in lux, for the normal and for a second direction, aside;
// covered is the fraction that came from grids and not from the sky. sh_light checks every grid. If you know which
// grids reach the point, start from a zero ShLight, call sh_light_add for each in ascending order, and then call
// sh_light_finish.
//
//	struct ShCell { side: f32, share: f32 }
//	struct ShBall { distance: f32, irradiance: vec3f }
//	fn sh_cell(grid: u32, origin: vec3f, relative: vec3f) -> ShCell
//	fn sh_probe_ball(origin: vec3f, relative: vec3f, direction: vec3f, most: f32) -> ShBall
//
// sh_cell returns a grid's mean spacing, and a weight that falls from 1 inside the grid to 0 one cell outside.
// sh_probe_ball is for debug views: it intersects a ray with the probes, drawn as small spheres. most is the maximum
// distance, and is returned on a miss.
//
// Its other names and members are private.
func GridShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(lattice.Shader(slot),
		wgsl.Const("SH_NORMAL_BIAS", float32(normalBias)), wgsl.Const("SH_EYE_BIAS", float32(eyeBias)), wgsl.Const("SH_BEHIND", float32(1/behind)),
		wgsl.Const("SH_PLANE_SLACK", float32(planeSlack)), wgsl.Const("SH_PLANE_FADE", float32(planeFade)),
		wgsl.Const("SH_LEAST_NEAR", float32(leastNear)), wgsl.Const("SH_LEAST_AHEAD", float32(leastAhead)), wgsl.Const("SH_LEAST_SEEN", float32(leastSeen)),
		wgsl.Embedded(shaders, "light.wgsl", "inspect.wgsl"))
}

// Lengths are in cells.
const (
	// A point asks from a little in front of its surface, and a little towards where it is seen from.
	normalBias, eyeBias = 0.12, 0.05
	// A probe this far behind a surface counts for next to nothing.
	behind = 0.4
	// A point is hidden by degrees over this depth behind a plane, starting at half of it. That covers
	// the rounding of planes to bytes.
	planeSlack = 0.025
	// A plane fades out over this share of a texel. Less makes steps beside pillars; more leaks in corners.
	planeFade = 0.48

	// No weight is ever 0, so a point that no probe sees still gets the light of its neighbourhood.
	// The last is for each plane, so a probe behind a corner comes far before one behind a wall.
	leastNear, leastAhead, leastSeen = 1e-4, 1e-3, 1e-5
)
