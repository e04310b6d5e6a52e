// What the passes share: their arguments, and the geometry in a depth buffer.

struct DecalCall {
    unused: u32,
    layer: u32,
    listener: u32,
    has_objects: u32,
    encoded: u32,
    has_exposure: u32,
    exposure: f32,
    everywhere: u32,
    rect: vec4i, // the pixels to write: left, top, right, bottom
}

@group(1) @binding(0) var<uniform> decal_call: DecalCall;
@group(1) @binding(1) var decal_depth: texture_2d<f32>;

// The pixel of an invocation, and in z whether it is one to write.
fn decal_own_pixel(id: vec3u) -> vec3i {
    let at = decal_call.rect.xy + vec2i(id.xy);
    return vec3i(at, i32(all(at < decal_call.rect.zw)));
}

fn decal_eye() -> vec3f {
    return decal_camera.world_from_view[3].xyz;
}

fn decal_distance(pixel: vec2f) -> f32 {
    let depth = textureLoad(decal_depth, vec2i(clamp(pixel, vec2f(), decal_camera.size - 1.0)), 0).x;
    let m = decal_camera.clip_from_view;
    let reversed = m[2].z * m[3].w > m[2].w * m[3].z;
    if depth == select(1.0, 0.0, reversed) {
        return DECAL_FAR;
    }
    return (m[3].z - depth * m[3].w) / (m[2].z - depth * m[2].w);
}

fn decal_receiver_distance(pixel: vec2f) -> f32 {
    if decal_call.everywhere != 0u {
        return decal_distance(pixel);
    }
    return bitcast<f32>(decal_texel(decal_call.layer, clamp(pixel, vec2f(), decal_camera.size - 1.0)).w);
}

// A distance from the decal buffer or the depth texture. Beyond the picture's edge there is only sky.
fn decal_either_distance(of_receivers: bool, pixel: vec2f) -> f32 {
    if any(pixel < vec2f()) || any(pixel >= decal_camera.size) {
        return DECAL_FAR;
    }
    if of_receivers {
        return decal_receiver_distance(pixel);
    }
    return decal_distance(pixel);
}

// A step along the surface at a pixel. It is measured on the side that continues the surface, so
// nothing leaks across a depth edge.
fn decal_tangent(of_receivers: bool, pixel: vec2f, distance: f32, axis: vec2f) -> vec3f {
    let near = vec2f(decal_either_distance(of_receivers, pixel - axis), decal_either_distance(of_receivers, pixel + axis));
    let far = vec2f(decal_either_distance(of_receivers, pixel - 2.0 * axis), decal_either_distance(of_receivers, pixel + 2.0 * axis));
    let roughness = abs(near - distance) + min(abs(2.0 * near - far - distance), vec2f(0.5 * DECAL_FAR));
    let forward = roughness.y <= roughness.x;
    let side = select(-1.0, 1.0, forward);
    let neighbour = select(near.x, near.y, forward);
    let there = decal_unproject(pixel + side * axis, select(neighbour, distance, neighbour == DECAL_FAR));
    return normalize(there - decal_unproject(pixel, distance)) * side;
}

fn decal_normal_from_depth(of_receivers: bool, pixel: vec2f, distance: f32) -> vec3f {
    let backward = decal_camera.world_from_view[2].xyz;
    if distance == DECAL_FAR {
        return backward;
    }
    let m = decal_camera.clip_from_view;
    let right = decal_tangent(of_receivers, pixel, distance, vec2f(1.0, 0.0));
    let down = decal_tangent(of_receivers, pixel, distance, vec2f(0.0, 1.0));
    return decal_unit(cross(down, right) * sign(m[0].x * m[1].y), backward);
}
