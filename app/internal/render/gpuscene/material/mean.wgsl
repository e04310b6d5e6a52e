@group(0) @binding(0) var larger: texture_2d<f32>;

// The mean of the larger texture over the exact footprint of a texel, in a level of some size.
fn mean_over(texel: vec2u, size: vec2u) -> vec4f {
    let whole = textureDimensions(larger);
    // In units of 1 / size.
    let start = texel * whole;
    let end = start + whole;
    var sum = vec4f();
    for (var y = start.y / size.y; y * size.y < end.y; y++) {
        for (var x = start.x / size.x; x * size.x < end.x; x++) {
            let corner = vec2u(x, y) * size;
            let overlap = vec2f(min(corner + size, end) - max(corner, start)) / vec2f(whole);
            sum += decoded(textureLoad(larger, vec2u(x, y), 0)) * (overlap.x * overlap.y);
        }
    }
    return sum;
}
