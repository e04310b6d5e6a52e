@group(0) @binding(1) var first: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var second: texture_storage_2d<rgba16float, write>;
@group(0) @binding(3) var third: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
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
}

fn decoded(color: vec4f) -> vec4f {
    if ENCODED {
        return vec4f(linear_from_srgb(color.rgb), color.a);
    }
    return color;
}
