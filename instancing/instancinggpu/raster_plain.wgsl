// The kernel of runs that have none of their own.

@group(INSTANCING_GROUP) @binding(9) var<storage, read> positions: array<f32>;

fn instancing_corners(slot: u32, vertices: vec3u, origin: vec3f, clip_from_relative: mat4x4f) -> mat3x4f {
    let instance = instancing_get(slot);
    return clip_from_relative * mat3x4f(corner_at(instance, vertices.x, origin), corner_at(instance, vertices.y, origin), corner_at(instance, vertices.z, origin));
}

fn corner_at(instance: InstancingInstance, vertex: u32, origin: vec3f) -> vec4f {
    let at = vertex * POSITION_STRIDE;
    return vec4f(instancing_position(instance, vec3f(positions[at], positions[at + 1u], positions[at + 2u]), origin), 1.0);
}

fn instancing_covers(pixel: vec2u, weights: InstancingWeights) -> bool {
    return true;
}
