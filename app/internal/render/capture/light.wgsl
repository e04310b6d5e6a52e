struct FaceSlot {
    @size(FACE_STRIDE) face: Face,
}

@group(1) @binding(0) var<storage> faces: array<FaceSlot>;
@group(1) @binding(1) var surfaces: texture_2d<u32>;
@group(1) @binding(2) var depths: texture_depth_2d;
@group(1) @binding(3) var colors: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn light(@builtin(global_invocation_id) id: vec3u) {
    let face = &faces[id.z].face;
    let viewport = (*face).viewport;
    if any(id.xy >= viewport.zw) {
        return;
    }
    let pixel = viewport.xy + id.xy;
    let depth = textureLoad(depths, pixel, 0);
    let words = textureLoad(surfaces, pixel, 0);
    var color = vec4f();
    if depth > 0.0 && words.x != 0u {
        let point = (*face).relative_from_clip * vec4f(((vec2f(id.xy) + 0.5) / vec2f(viewport.zw) * 2.0 - 1.0) * vec2f(1.0, -1.0), depth, 1.0);
        let relative = point.xyz / point.w;
        let cell = world_cell(((*face).origin - view.origin) + relative);
        color = vec4f(shade(capture_unpack(words), Sight((*face).origin, relative, -normalize(relative), cell)), 1.0);
    }
    textureStore(colors, pixel, color);
}

// The bound view is the world's, which is orthographic and centred.
fn world_cell(relative: vec3f) -> ClusterCell {
    let right = view.relative_from_clip[0].xyz;
    let down = -view.relative_from_clip[1].xyz;
    let place = vec2f(dot(relative, right) / dot(right, right), dot(relative, down) / dot(down, down));
    return cluster_cell((place * 0.5 + 0.5) * view.size, view_distance(relative));
}
