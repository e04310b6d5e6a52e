// Each cell's mean over time. A history's texel has the light and one frame's deviation from it, and then the
// gradient and the number of frames.

@group(1) @binding(0) var samples: texture_2d<u32>;
@group(1) @binding(1) var guides: texture_2d<u32>;
@group(1) @binding(2) var recalled: texture_2d<u32>;
@group(1) @binding(3) var history: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn diffuse_mean(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= gather_view.cells) {
        return;
    }
    let guide = gather_guide(textureLoad(guides, id.xy, 0));
    let before = textureLoad(recalled, id.xy, 0);
    if !guide.present || rests(id.xy, before) {
        textureStore(history, id.xy, before);
        return;
    }
    var latest = mat2x4f();
    for (var ray = 0u; ray < gather_view.rays; ray++) {
        let texel = textureLoad(samples, id.xy + vec2u(0u, ray * gather_view.cells.y), 0);
        latest += mat2x4f(gather_unpack(texel.xy), gather_unpack(texel.zw)) * (1.0 / f32(gather_view.rays));
    }
    let old = mat2x4f(gather_unpack(before.xy), gather_unpack(before.zw));
    let frames = old[1].w + 1.0;
    let mean = mix(old[0].rgb, latest[0].rgb, 1.0 / frames);
    // Light that has been forgotten is no noise, and a first sample may be off by all of itself.
    let surprise = mean_square(latest[0].rgb - old[0].rgb * saturate(old[1].w));
    let deviation = sqrt(mix(old[0].w * old[0].w, surprise, 1.0 / frames));
    let rounding = hash_at(id.xy, gather_view.age);
    textureStore(history, id.xy, vec4u(
        pack(vec4f(mean, deviation), rounding),
        pack(vec4f(mix(old[1].xyz, latest[1].xyz, 1.0 / frames), frames), rounding),
    ));
}
