// The records of a snapshot's memory. records.go says what their members mean.

struct TraceHeader {
    unused: vec4u,
    roots: u32,
    root_count: u32,
    suns: u32,
    sun_count: u32,
    emitters: u32,
    emitter_count: u32,
    inverse_power: f32,
    lamps: u32,
    lift: f32,
    posed: u32,
    poses: u32,
    glass_roots: u32,
    origin: vec3f,
    glass_low: vec3f,
    glass_high: vec3f,
}

@group(TRACE_GROUP) @binding(TRACE_BINDING) var<uniform> trace_header: TraceHeader;
@group(TRACE_GROUP) @binding(TRACE_BINDING + 1) var trace_memory: texture_2d<u32>;

fn trace_cell(at: u32) -> vec4u {
    return textureLoad(trace_memory, vec2u(at % TRACE_ROW, at / TRACE_ROW), 0);
}

fn trace_floats(at: u32) -> vec4f {
    return bitcast<vec4f>(trace_cell(at));
}

const TRACE_NODE_CELLS = 5u;
const TRACE_TRIANGLE_CELLS = 4u;
const TRACE_INSTANCE_CELLS = 4u;
const TRACE_LIGHT_CELLS = 4u;
const TRACE_MATERIAL_CELLS = 7u;
const TRACE_GLOSS_CELLS = 5u;
const TRACE_GROUP_CELLS = 3u;
const TRACE_POSE_CELLS = 3u;

struct TraceTriangle { a: vec3f, index: u32, b: vec3f, look: u32, c: vec3f, corners: u32 }

fn trace_triangle(at: u32) -> TraceTriangle {
    let a = trace_cell(at);
    let b = trace_cell(at + 1u);
    let c = trace_cell(at + 2u);
    return TraceTriangle(bitcast<vec3f>(a.xyz), a.w, bitcast<vec3f>(b.xyz), b.w, bitcast<vec3f>(c.xyz), c.w);
}

// The last cell of a triangle, which a walk never needs.
struct TraceNormals { folded: vec3u, present: u32 }

fn trace_normals(triangle: u32) -> TraceNormals {
    let cell = trace_cell(triangle + 3u);
    return TraceNormals(cell.xyz, cell.w);
}

struct TraceInstance { rows: mat3x4f, root: u32, look: u32, corners: u32, traits: u32 }

fn trace_instance(at: u32) -> TraceInstance {
    let rest = trace_cell(at + 3u);
    return TraceInstance(trace_rows(at), rest.x, rest.y, rest.z, rest.w);
}

fn trace_rows(at: u32) -> mat3x4f {
    return mat3x4f(trace_floats(at), trace_floats(at + 1u), trace_floats(at + 2u));
}

struct TraceMap { u: vec3f, texels: u32, v: vec3f, shape: u32 }

fn trace_map(at: u32) -> TraceMap {
    let u = trace_cell(at);
    let v = trace_cell(at + 1u);
    return TraceMap(bitcast<vec3f>(u.xyz), u.w, bitcast<vec3f>(v.xyz), v.w);
}

struct TraceMaterial {
    color: vec4f,
    emission: vec3f,
    cutoff: f32,
    coat: f32,
    unlit: u32,
    traits: u32,
    hook: u32,
    color_map: TraceMap,
    emission_map: TraceMap,
}

fn trace_material(look: u32) -> TraceMaterial {
    let at = look >> TRACE_LOOK_SHIFT;
    let glow = trace_floats(at + 1u);
    let rest = trace_cell(at + 2u);
    return TraceMaterial(trace_floats(at), glow.xyz, glow.w, bitcast<f32>(rest.x), rest.y, rest.z, rest.w, trace_map(at + 3u), trace_map(at + 5u));
}

struct TraceGloss { roughness: f32, metallic: f32, reflectance: f32, specular: f32, color_map: TraceMap, map: TraceMap }

fn trace_gloss(look: u32) -> TraceGloss {
    let at = (look >> TRACE_LOOK_SHIFT) + TRACE_MATERIAL_CELLS;
    let numbers = trace_floats(at);
    return TraceGloss(numbers.x, numbers.y, numbers.z, numbers.w, trace_map(at + 1u), trace_map(at + 3u));
}

struct TraceClear { absorption: vec3f, transmission: f32, translucency: vec3f, ior: f32, solid: u32, map: TraceMap }

fn trace_clear(look: u32) -> TraceClear {
    let at = (look >> TRACE_LOOK_SHIFT) + TRACE_MATERIAL_CELLS + TRACE_GLOSS_CELLS;
    let inside = trace_floats(at);
    let sheet = trace_floats(at + 1u);
    return TraceClear(inside.xyz, inside.w, sheet.xyz, sheet.w, trace_cell(at + 2u).x, trace_map(at + 3u));
}

struct TraceSource { rows: mat3x4f, choices: u32, count: u32, look: u32, corners: u32, power: f32, volume: f32, shift: u32, traits: u32 }

fn trace_source(at: u32) -> TraceSource {
    let links = trace_cell(at + 3u);
    let rest = trace_cell(at + 4u);
    return TraceSource(trace_rows(at), links.x, links.y, links.z, links.w, bitcast<f32>(rest.x), bitcast<f32>(rest.y), rest.z, rest.w);
}

struct TracePose { centre: vec3f, first_vertex: u32, root: u32, triangles: u32, count: u32, shift: u32, indices: u32, levels: u32 }

fn trace_pose(at: u32) -> TracePose {
    let place = trace_cell(at);
    let tree = trace_cell(at + 1u);
    let lists = trace_cell(at + 2u);
    return TracePose(bitcast<vec3f>(place.xyz), place.w, tree.x, tree.y, tree.z, tree.w, lists.x, lists.y);
}

struct TraceChoice { start: u32, end: u32, chosen: u32, chance: f32 }

fn trace_choice(at: u32) -> TraceChoice {
    let cell = trace_cell(at);
    return TraceChoice(cell.x, cell.y, cell.z, bitcast<f32>(cell.w));
}

struct TraceLight { position: vec3f, inverse_range2: f32, back: vec3f, cone_offset: f32, intensity: vec3f, extent: f32, half_side: vec3f, flags: u32 }

fn trace_light(at: u32) -> TraceLight {
    let place = trace_floats(at);
    let cone = trace_floats(at + 1u);
    let power = trace_floats(at + 2u);
    let rest = trace_cell(at + 3u);
    return TraceLight(place.xyz, place.w, cone.xyz, cone.w, power.xyz, power.w, bitcast<vec3f>(rest.xyz), rest.w);
}

struct TraceGroup { low: vec3f, power: f32, high: vec3f, range: f32, first: u32, count: u32 }

fn trace_group(at: u32) -> TraceGroup {
    let low = trace_floats(at);
    let high = trace_floats(at + 1u);
    let links = trace_cell(at + 2u);
    return TraceGroup(low.xyz, low.w, high.xyz, high.w, links.x, links.y);
}
