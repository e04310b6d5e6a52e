// Lays the fog and the haze over the opaque surfaces and the sky.

@group(OWN_GROUP) @binding(0) var columns: texture_2d_array<u32>;
@group(OWN_GROUP) @binding(1) var radiance_before: texture_2d<f32>;
@group(OWN_GROUP) @binding(2) var unlit_before: texture_2d<f32>;
@group(OWN_GROUP) @binding(3) var unlit: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn cover(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    let pixel = vec2f(id.xy) + 0.5;
    let depth = gbuffer_depth_at(vec2i(id.xy));
    let light = textureLoad(radiance_before, id.xy, 0);
    var relative = view_unproject(pixel, select(depth, 1.0, depth == 0.0));
    if depth == 0.0 {
        relative -= view_to_eye(relative) * (1e4 * view.fog.far);
    }
    var air = CLEAR_AIR;
    if NEEDS_FOG {
        air = fog_to(nearby_place(pixel, min(view_distance(relative), view.fog.far)), relative);
    }
    if depth > 0.0 {
        air = with_haze(air, relative, light.rgb);
    }
    // Fog that hides the sky is metered as a surface would be.
    let solid = mix(1.0, light.a, air.through.g);
    textureStore(radiance, id.xy, vec4f(min(light.rgb * air.through + air.light, vec3f(HALF_MAX)), solid));
    if all(id.xy < textureDimensions(unlit)) {
        textureStore(unlit, id.xy, textureLoad(unlit_before, id.xy, 0) * air.through.rgbg);
    }
}

// Where to sample the froxel grid for a pixel. The place leans towards the columns that were lit as far as the
// pixel's depth, since the others are extrapolated there. The pixel's own column is always one of them.
fn nearby_place(pixel: vec2f, distance: f32) -> vec2f {
    let count = vec2f(textureDimensions(columns));
    let at = pixel / view.size * count - 0.5;
    var sum = vec3f();
    for (var i = 0u; i < 4u; i++) {
        let corner = floor(at) + vec2f(vec2u(i & 1u, i >> 1u));
        let reach = bitcast<f32>(textureLoad(columns, vec2u(clamp(corner, vec2f(), count - 1.0)), 0, 0).x);
        let share = 1.0 - abs(at - corner);
        sum += vec3f(corner, 1.0) * (share.x * share.y * (1e-4 + smoothstep(0.6, 0.9, reach / distance)));
    }
    return (sum.xy / sum.z + 0.5) / count * view.size;
}
