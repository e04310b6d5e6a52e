// The level being written. Its side is a whole number of workgroups.
@group(0) @binding(0) var output: texture_storage_2d_array<rgba16float, write>;

// The width of an output texel, on a face that runs from -1 to 1.
fn texel_width() -> f32 {
    return 2.0 / f32(textureDimensions(output).x);
}

// The centre of an output texel, on the cube from -1 to 1.
fn texel_point(id: vec3u) -> vec3f {
    return face_axes(id.z) * vec3f((vec2f(id.xy) + 0.5) * texel_width() - 1.0, 1.0);
}

// The solid angle of a unit of a face's area, at a point on it.
fn solid_angle_density(point: vec3f) -> f32 {
    let inverse = inverseSqrt(dot(point, point));
    return inverse * inverse * inverse;
}

fn store(id: vec3u, texel: vec4f) {
    textureStore(output, id.xy, id.z, texel);
}
