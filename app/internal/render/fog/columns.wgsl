@group(OWN_GROUP) @binding(1) var depths: texture_2d<f32>;
@group(OWN_GROUP) @binding(2) var described: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn columns(@builtin(global_invocation_id) id: vec3u) {
    let count = textureDimensions(described);
    if any(id.xy >= count) {
        return;
    }
    let first = id.xy * vec2u(view.size) / count;
    let end = ((id.xy + 1u) * vec2u(view.size) + count - 1u) / count;
    var farthest = first;
    var depth = 2.0;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let here = textureLoad(depths, vec2u(x, y), 0).x;
            farthest = select(farthest, vec2u(x, y), here < depth);
            depth = min(depth, here);
        }
    }
    let reach = select(view_distance(view_unproject(vec2f(farthest) + 0.5, depth)), 1e30, depth == 0.0);
    textureStore(described, id.xy, REACH, vec4u(bitcast<u32>(reach), farthest, 0u));

    let ray = ray_through((vec2f(id.xy) + 0.5) * view.size / vec2f(count));
    var met = vec4u();
    for (var i = 0u; i < medium.volume_count; i++) {
        let span = volume_span(medium.volumes[i], ray);
        met |= select(vec4u(), vec4u(u32(span.y > max(span.x, 0.0)) << (i % 32u)), vec4u(i / 32u) == vec4u(0u, 1u, 2u, 3u));
    }
    textureStore(described, id.xy, VOLUMES, met);
}
