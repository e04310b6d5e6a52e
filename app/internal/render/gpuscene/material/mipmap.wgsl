@group(0) @binding(0) var larger: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// The mean over the texel's exact footprint, which is up to three texels wide at an odd size.
@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = textureDimensions(larger);
    let footprint = vec2f(size) / vec2f(max(size / 2u, vec2u(1u)));
    let start = floor(position.xy) * footprint;
    let first = vec2u(position.xy) * 2u;
    let end = min(first + 2u + (size & vec2u(1u)), size);
    var sum = vec4f();
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let corner = vec2f(vec2u(x, y));
            let overlap = saturate(min(corner + 1.0, start + footprint) - max(corner, start)) / footprint;
            sum += textureLoad(larger, vec2u(x, y), 0) * (overlap.x * overlap.y);
        }
    }
    return sum;
}
