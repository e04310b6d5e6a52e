// A small host. Each fragment shader writes two vectors for a test to read.

struct Host {
    clip_from_offset: mat4x4f,
    eye: vec3f,
    reaches: u32,
    shift: vec3f, // from a corner's position to its offset from the eye
    layer: u32,
}

struct Corner {
    position: vec3f,
    layers: u32,
    normal: vec3f,
}

@group(0) @binding(0) var<storage> corners: array<Corner>;
@group(0) @binding(1) var<storage> host: Host;

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) rest: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) layers: u32,
    @location(3) moved: vec3f,
}

fn corner_at(index: u32) -> DecalPoint {
    let corner = corners[index];
    return DecalPoint(host.eye, corner.position + host.shift, corner.normal, vec3f(), vec3f(), corner.layers);
}

fn place(point: DecalPoint, change: DecalMove) -> Varyings {
    let moved = point.offset + change.offset;
    let clip = select(vec4f(2.0, 2.0, 2.0, 1.0), host.clip_from_offset * vec4f(moved, 1.0), (point.layers & host.reaches) != 0u);
    return Varyings(clip, point.offset, change.normal, point.layers, moved);
}

@vertex
fn still(@builtin(vertex_index) index: u32) -> Varyings {
    let point = corner_at(index);
    return place(point, DecalMove(vec3f(), point.normal));
}

@vertex
fn moved(@builtin(vertex_index) index: u32) -> Varyings {
    let point = corner_at(index);
    return place(point, fx_decal_vertex(0u, point));
}

// These two leave the mesh where it is, and pass on how far a hook moves it.
@vertex
fn offset_now(@builtin(vertex_index) index: u32) -> Varyings {
    let point = corner_at(index);
    var out = place(point, DecalMove(vec3f(), point.normal));
    out.moved = fx_decal_vertex(host.layer, point).offset;
    return out;
}

// Its normal is this frame's offset, found afterwards.
@vertex
fn offset_before(@builtin(vertex_index) index: u32) -> Varyings {
    let point = corner_at(index);
    var out = place(point, DecalMove(vec3f(), point.normal));
    out.moved = fx_decal_previous_offset(host.layer, point);
    out.normal = fx_decal_vertex(host.layer, point).offset;
    return out;
}

fn point_at(in: Varyings) -> DecalPoint {
    return DecalPoint(host.eye, in.rest, normalize(in.normal), dpdxFine(in.rest), dpdyFine(in.rest), in.layers);
}

@fragment
fn receiver(in: Varyings) -> @location(0) u32 {
    return decal_receiver(normalize(in.normal), in.layers);
}

struct Pair {
    @location(0) first: vec4f,
    @location(1) second: vec4f,
}

fn flatten(decal: Decal) -> vec4f {
    return vec4f(decal.value, decal.mask);
}

@fragment
fn facts(in: Varyings) -> Pair {
    return Pair(vec4f(in.moved - host.shift, f32(in.layers)), vec4f(normalize(in.normal), 0.0));
}

@fragment
fn offsets(in: Varyings) -> Pair {
    return Pair(vec4f(in.moved, 0.0), vec4f(in.normal, 0.0));
}

@fragment
fn read_and_query(in: Varyings) -> Pair {
    return Pair(flatten(decal_read(host.layer, in.clip.xy)), flatten(decal_query(host.layer, point_at(in))));
}

@fragment
fn look_up(in: Varyings) -> Pair {
    // The second point is on the rim of the tests' unit ball, just outside it.
    let rim = DecalPoint(host.eye, vec3f(1.05, 0.0, 0.0) + host.shift, vec3f(1.0, 0.0, 0.0), vec3f(), vec3f(), 1u);
    let masks = vec2f(decal_lookup(host.layer, rim, 0.0).mask, decal_lookup(host.layer, rim, 0.2).mask);
    return Pair(flatten(decal_lookup(host.layer, point_at(in), 0.0)), vec4f(decal_pixel(host.eye, in.rest).xy, masks));
}

@fragment
fn shade(in: Varyings) -> Pair {
    let point = point_at(in);
    let painted = decal_paint(point, DecalSurface(vec3f(0.5), 1.0, point.normal, 0.5, vec3f(), 1.0));
    let s = fx_decal_surface(0u, point, DecalView(in.clip.xy, -normalize(in.moved), true), painted);
    return Pair(vec4f(s.color, f32(in.layers)), vec4f(s.normal, s.roughness));
}
