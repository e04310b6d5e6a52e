@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var panorama: texture_2d<f32>;

// With fewer, the energy of a sun one pixel wide depends on where it falls between the taps.
const TAPS_PER_PIXEL = 3.0;

// Averages the panorama over each texel.
@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn unwrap(@builtin(global_invocation_id) id: vec3u) {
    let centre = texel_point(id);
    let axes = face_axes(id.z);
    let size = vec2f(textureDimensions(panorama));
    // Columns narrow towards the poles, but hold no detail finer than a quarter turn over the cube's side.
    let columns_per_turn = size.x * length(centre) / length(centre.xz);
    let details_per_turn = min(max(columns_per_turn, 2.0 * size.y), 4.0 * f32(textureDimensions(output).x));
    let texel_turns = texel_width() / length(centre) / 6.28319;
    let count = u32(ceil(TAPS_PER_PIXEL * details_per_turn * texel_turns));
    var sum = vec3f();
    for (var i = 0u; i < count * count; i++) {
        let offset = ((vec2f(vec2u(i % count, i / count)) + 0.5) / f32(count) - 0.5) * texel_width();
        sum += textureSampleLevel(panorama, linear, sh_panorama_uv(centre + axes * vec3f(offset, 0.0)), 0.0).rgb;
    }
    store(id, vec4f(sum / f32(count * count), 1.0));
}
