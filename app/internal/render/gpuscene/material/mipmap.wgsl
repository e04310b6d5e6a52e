@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return mean_over(vec2u(position.xy), max(textureDimensions(larger) / 2u, vec2u(1u)));
}

// An sRGB texture is decoded as it is read.
fn decoded(color: vec4f) -> vec4f {
    return color;
}
