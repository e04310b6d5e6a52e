@group(1) @binding(3) var motion: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn camera_motion(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > view.size) {
        return;
    }
    let depth = gbuffer_depth_at(vec2i(id.xy));
    var point = vec4f(view_unproject(pixel, select(depth, 1.0, depth == 0.0)), 1.0);
    if depth == 0.0 {
        point.w = f32(view.orthographic); // under perspective the sky is a direction
    } else if (textureLoad(gbuffer_core, id.xy, 0).x & HAS_MOTION) != 0u {
        return;
    }
    textureStore(motion, id.xy, view_motion(point, point));
}
