// Blurs the mean within each pixel's lobe. The result has the light, and how far away that is where there is any.

@group(1) @binding(0) var history: texture_2d<u32>;
@group(1) @binding(1) var filtered: texture_storage_2d<rg32uint, write>;

@compute @workgroup_size(8, 16)
fn specular_filter(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= gather_view.size) {
        return;
    }
    let own = textureLoad(history, id.xy, 0);
    var sum = vec4f();
    var reach = 1e-30;
    if own.w != 0u {
        let here = pixel_at(id.xy);
        let mean = gather_unpack(own.xy);
        let frames = gather_unpack(own.zz).z;
        let radius = select(blur_radius(here, mean.a, bend_at(id.xy, here)), 3.0, frames == 0.0);
        reach = max(reach, mean.a);
        let turn = fraction(hash_at(id.xy, gather_view.age));
        sum = vec4f(mean.rgb, 1.0) * frames;
        let taps = select(0u, taps_for(here), radius > 0.7);
        for (var i = 0u; i < taps; i++) {
            let tap = min(vec2u(max(vec2f(id.xy) + 0.5 + tap_offset(i, taps, turn) * radius, vec2f())), gather_view.size - 1u);
            let texel = textureLoad(history, tap, 0);
            sum += vec4f(gather_unpack(texel.xy).rgb, 1.0) * (likeness(here, pixel_at(tap)) * gather_unpack(texel.zz).z);
        }
    }
    textureStore(filtered, id.xy, vec4u(pack(select(vec4f(), vec4f(sum.rgb / sum.a, reach), sum.a > 1e-4), NEAREST), 0u, 0u));
}
