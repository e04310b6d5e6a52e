// Averages the displayed picture over the last few frames, where post effects cover it. The history's alpha is their coverage.
@group(1) @binding(3) var coverage: texture_2d<f32>;
@group(1) @binding(4) var latest: texture_2d<f32>;
@group(1) @binding(5) var old_picture: texture_2d<f32>;
@group(1) @binding(6) var new_picture: texture_storage_2d<rgba16float, write>;
@group(1) @binding(7) var picture: texture_storage_2d<rgba8unorm, write>;

// The new frame's share. The picture is already smooth but for the effects, so it can be larger than the light's.
const AT_REST = 0.07;
const IN_MOTION = 0.35;

fn latest_at(pixel: vec2i, size: vec2f) -> vec4f {
    let at = clamp(pixel, vec2i(), vec2i(size) - 1);
    return vec4f(textureLoad(latest, at, 0).rgb, textureLoad(coverage, vec2i((vec2f(at) + 0.5) * view.size / size), 0).x);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn steady(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2f(textureDimensions(picture));
    let centre = vec2f(id.xy) + 0.5;
    if any(centre > size) {
        return;
    }
    var color = latest_at(vec2i(id.xy), size);
    var low = color;
    var high = color;
    var mean = vec4f();
    // As far as a sample's jitter can move an edge.
    let reach = i32(ceil(size.x / view.size.x));
    for (var i = 0; i < 9; i++) {
        let other = latest_at(vec2i(id.xy) + reach * (vec2i(i % 3, i / 3) - 1), size);
        low = min(low, other);
        high = max(high, other);
        mean += other / 9.0;
    }
    if CONTINUES && high.a > 0.0 {
        let step = follow(vec2i(centre * view.size / size), size).step;
        let last = centre + step;
        if all(last > vec2f()) && all(last < size) {
            // Jitter shifts an edge by at most a third of the nine. If it has gone further, a projector has moved.
            let aside = vec4f(last - f32(reach) / 1.5, last + f32(reach) / 1.5) / size.xyxy;
            let old_mean = 0.25 * (tap(old_picture, aside.xy) + tap(old_picture, aside.zy) + tap(old_picture, aside.xw) + tap(old_picture, aside.zw));
            let moved = smoothstep(0.31, 0.4, abs(mean.a - old_mean.a) / (high.a - low.a + 0.1));
            let old = clamp(read_history(old_picture, taps_at(last, size)), low, high);
            // So it has if it covers a pixel that it has never touched, or leaves one that it always filled.
            let crossed = abs(color.a - old.a) > 0.995;
            let share = max(mix(AT_REST, IN_MOTION, saturate(2.0 * length(step))), max(moved, f32(crossed)));
            color = mix(old, color, vec4f(vec3f(share), min(share, 0.8)));
        }
    }
    textureStore(picture, id.xy, vec4f(color.rgb, 1.0));
    textureStore(new_picture, id.xy, color);
}
