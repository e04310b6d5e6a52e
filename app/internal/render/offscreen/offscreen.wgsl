@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var first: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var second: texture_storage_2d<rgba16float, write>;
@group(0) @binding(3) var third: texture_storage_2d<rgba16float, write>;
@group(0) @binding(4) var fourth: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(first)) {
        textureStore(first, id.xy, mean_over(id.xy, textureDimensions(first)));
    }
    if all(id.xy < textureDimensions(second)) {
        textureStore(second, id.xy, mean_over(id.xy, textureDimensions(second)));
    }
    if all(id.xy < textureDimensions(third)) {
        textureStore(third, id.xy, mean_over(id.xy, textureDimensions(third)));
    }
    if all(id.xy < textureDimensions(fourth)) {
        textureStore(fourth, id.xy, mean_over(id.xy, textureDimensions(fourth)));
    }
}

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
            var color = textureLoad(larger, vec2u(x, y), 0);
            if ENCODED {
                color = vec4f(linear_from_srgb(color.rgb), color.a);
            }
            sum += color * (overlap.x * overlap.y);
        }
    }
    return sum;
}
