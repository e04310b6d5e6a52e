package trace

import (
	"embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

//go:embed *.wgsl
var shaders embed.FS

// Bindings is how many bindings [Shader] takes.
const Bindings = 2

// RowTexels is the width of the texture that holds a snapshot's memory: the widest that WebGPU
// promises on every device.
const RowTexels = 8192

// Shader returns the WGSL that traces a snapshot in a compute shader. It has two bindings: a uniform
// buffer with [Snapshot.Header], and an rgba32uint texture, [RowTexels] wide, with [Snapshot.Writes].
// Positions are relative to [Snapshot.Origin], directions have unit length, most is a ray's maximum distance, and
// random numbers are in [0, 1).
//
//	struct TraceHit { distance: f32, normal: vec3f, back: bool, behind: bool, moving: bool, ... } // the distance is TRACE_MISS if none
//	struct TraceSurface { albedo: vec3f, emission: vec3f, density: f32, translucency: vec3f }
//	struct TraceGlass { tint: vec3f, share: f32, absorption: vec3f, ior: f32, solid: bool }
//	struct TraceShading { normal: vec3f, color: vec3f, roughness: f32, metallic: f32, reflectance: f32, specular: f32 }
//	struct TraceLightSample { to_light: vec3f, distance: f32, lux: vec3f, casts: bool }
//	struct TraceEmitter { position: vec3f, normal: vec3f, emission: vec3f, density: f32, double_sided: bool }
//
//	fn trace_nearest(origin: vec3f, direction: vec3f, most: f32) -> TraceHit // as [Snapshot.Cast]
//	fn trace_blocked(origin: vec3f, direction: vec3f, most: f32) -> bool     // as [Snapshot.Blocked]
//	fn trace_hidden(origin: vec3f, direction: vec3f, most: f32) -> bool      // whether trace_nearest would hit
//	fn trace_surface(hit: TraceHit) -> TraceSurface                          // as [Snapshot.Surface]
//	fn trace_lift(position: vec3f, normal: vec3f) -> vec3f                   // where a ray may leave a surface
//	fn trace_origin() -> vec3f                                               // as [Snapshot.Origin]
//	fn trace_direct(position: vec3f, normal: vec3f, random: vec2f) -> vec3f
//	fn trace_shading(hit: TraceHit) -> TraceShading
//	fn trace_sample_light(position: vec3f, normal: vec3f, random: vec4f) -> TraceLightSample
//	fn trace_emitter(random: vec3f) -> TraceEmitter
//	fn trace_first(origin: vec3f, direction: vec3f, most: f32) -> TraceHit // as trace_nearest, but it stops at glass
//	fn trace_glass(hit: TraceHit) -> TraceGlass
//	fn trace_tint(origin: vec3f, direction: vec3f, most: f32, shadow: bool) -> vec3f
//	fn trace_last_tint(distance: f32) -> vec3f // trace_tint of the last ray cast, up to distance, without tracing it again
//	fn trace_visibility(origin: vec3f, direction: vec3f, most: f32) -> vec3f // 0 if blocked, else the tint
//
// A hit is moving if its instance moved in the last commit. trace_shading gives the smooth normal, on the
// side of the hit's, and the filtered colour and [Gloss]. An unlit surface has neither colour nor highlight.
//
// Rays pass through [Glass] without refraction. trace_tint returns the transmittance of all the glass along a ray, and
// ignores other surfaces. If shadow is true, it also ignores glass that casts no shadow. A hit's behind is true on the
// back of a triangle, as when leaving a solid, even if the material is double-sided.
//
// trace_sample_light picks a lamp or a sun with random.xy, and a point on it with random.zw. It casts no ray: if the
// light casts shadows, pass trace_lift's point, to_light and distance to trace_visibility. Its lux is the illuminance
// on the surface divided by the probability of the pick, or 0 if there is no light.
//
// trace_direct casts one shadow ray, and estimates the illuminance from all lamps and suns, in lux. trace_emitter picks
// a point on an emissive surface in proportion to power, and preserves stratification in random.x. A density is its
// probability of picking that point, per square metre, or 0 if it never does.
//
// Its other names and members are private.
func Shader(slot wgsl.Slot) wgsl.Source { return Options{}.Shader(slot) }

// Options vary the WGSL.
type Options struct {
	// NoDetails makes rays ignore instances with [Instance.Detail] set, as probes' rays do.
	NoDetails bool
	// Clear compiles in support for glass and translucency. Without it they are opaque.
	Clear bool
	// Hooked means that you supply trace_hook, an any-hit function for surfaces with a [Material.Hook]. It returns
	// false to let the ray through. Without Hooked, every hit counts. The point is at origin + position, and the normal
	// is the front face's.
	//
	//	struct TraceHookPoint { hook: u32, origin: vec3f, position: vec3f, normal: vec3f, direction: vec3f, color: vec4f, uvs: vec4f, vertex_color: vec4f }
	//	fn trace_hook(point: TraceHookPoint) -> bool
	Hooked bool
}

// Shader is [Shader] with the options.
func (o Options) Shader(slot wgsl.Slot) wgsl.Source {
	var hook wgsl.Source
	if !o.Hooked {
		hook = wgsl.File("no hook", "fn trace_hook(point: TraceHookPoint) -> bool { return true; }")
	}
	return wgsl.Join(
		hook, wgsl.Const("TRACE_HOOKED", o.Hooked), wgsl.Const("TRACE_CLEAR", o.Clear),
		wgsl.Const("TRACE_DOUBLE_SIDED", uint32(materialDoubleSided)),
		wgsl.Const("TRACE_IS_CLEAR", uint32(materialClear)),
		wgsl.Const("TRACE_LEAST_CLEAR", float32(leastClear)),
		wgsl.Const("TRACE_SKIPPED", traitDetail*bit(o.NoDetails)),
		slot.Consts("TRACE"),
		wgsl.Const("TRACE_ROW", uint32(RowTexels)),
		wgsl.Const("TRACE_STACK", uint32(2*bvh.MaxDepth+1)),
		wgsl.Const("TRACE_MOST_STEPS", uint32(mostSteps)),
		wgsl.Const("TRACE_NO_SHADOW", uint32(lookNoShadow)),
		wgsl.Const("TRACE_MASKED", uint32(lookMasked)),
		wgsl.Const("TRACE_GLASS", lookGlass*bit(o.Clear)),
		wgsl.Const("TRACE_GLOWING", uint32(lookGlowing)),
		wgsl.Const("TRACE_MIRRORED", uint32(lookMirrored)),
		wgsl.Const("TRACE_LOOK_SHIFT", uint32(lookShift)),
		wgsl.Const("TRACE_MOVING", uint32(traitMoving)),
		wgsl.Const("TRACE_TRAIT_SHIFT", uint32(traitShift)),
		wgsl.Const("TRACE_CASTS", uint32(lightCasts)),
		wgsl.Const("TRACE_RECTANGLE", uint32(lightRectangle)),
		wgsl.Const("TRACE_TUBE", uint32(lightTube)),
		wgsl.Const("TRACE_OF_INSTANCES", uint32(ofInstances)),
		wgsl.Const("TRACE_NO_MAP", uint32(whiteTexel)),
		wgsl.Const("TRACE_CLAMP", uint32(Clamp)),
		wgsl.Const("TRACE_MIRROR", uint32(Mirror)),
		wgsl.Const("TRACE_BOX_SLACK", float32(farSlack-1)),
		wgsl.Const("TRACE_LONGEST", float32(10*farthest)),
		wgsl.Const("TRACE_ALPHA_SLACK", float32(alphaSlack)),
		wgsl.Embedded(shaders, "records.wgsl", "ray.wgsl", "walk.wgsl", "surface.wgsl", "shading.wgsl", "glass.wgsl", "light.wgsl", "direct.wgsl", "emitter.wgsl"),
	)
}

// PoseShader returns [Shader], and the WGSL that refits the BVH of each [Pose] to its vertices. Its third binding is a
// writable storage buffer for the rows of [Snapshot.Posed]. The host defines
//
//	fn trace_vertex_position(vertex: u32) -> vec3f
//	fn trace_vertex_normal(vertex: u32) -> vec3f
//
// It dispatches trace_pose_triangles with any number of workgroups along X and one for each pose along Y,
// then trace_pose_nodes with one along X, and then copies the buffer to those rows of the texture.
func PoseShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(Shader(slot), wgsl.Const("TRACE_LEVELS", uint32(bvh.MaxDepth)), wgsl.Embedded(shaders, "pose.wgsl"))
}
