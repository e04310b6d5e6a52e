// Joins each pixel's sample with its neighbours', and with the mean of earlier frames. A history's texel has the
// light and its distance; the pixel's own distance and the number of frames; and the normal, the roughness and SAW_MOVER.

@group(1) @binding(0) var samples: texture_2d<u32>;
@group(1) @binding(1) var old_history: texture_2d<u32>;
@group(1) @binding(2) var memories: texture_2d<u32>;
@group(1) @binding(3) var history: texture_storage_2d<rgba32uint, write>;

// The cache takes this many frames to fill. Their samples are far noisier than later ones, so they are not kept.
const COLD_FRAMES = 2.0;

// A lone sample that is brighter than this many times any near it would show as a speck, and is dimmed.
const MOST_CONTRAST = 3.0;

const SAW_MOVER = 1u << 28u;

// The weighted mean of the samples around a pixel, and whether any met something that moves.
struct Around { light: vec3f, reach: f32, weight: f32, mover: bool }

@compute @workgroup_size(8, 16)
fn specular_mean(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= gather_view.size) {
        return;
    }
    let here = pixel_at(id.xy);
    if !here.reflects {
        textureStore(history, id.xy, vec4u());
        return;
    }
    let bend = bend_at(id.xy, here);
    var around = Around();
    if !coasting() {
        around = look_around(id.xy, here, bend);
    }
    var mean = vec4f(around.light, around.reach);
    var frames = f32(around.weight > 0.0);
    if gather_view.continues != 0u {
        // A pixel that rests has no ray to say how far its reflection is.
        let reach = select(gather_unpack(textureLoad(old_history, id.xy, 0).xy).a, around.reach, around.weight > 0.0);
        let old = reprojected(id.xy, here, reach, bend);
        // The reflection of something that moves would leave a trail, which only a rough surface hides.
        let most = select(MOST_FRAMES, 24.0 * here.roughness, (around.mover | old.mover) & !coasting());
        let kept = min(min(old.frames, max(f32(gather_view.age) - COLD_FRAMES, 0.0)), most);
        mean = mix(old.mean, mean, frames / max(kept + frames, 1e-9));
        frames += kept;
        around.mover |= old.mover & coasting();
    }
    textureStore(history, id.xy, vec4u(
        pack(mean, hash_at(id.xy, gather_view.age)), pack(vec4f(length(here.position), 0.0, frames, 0.0), NEAREST).x,
        fold(here.normal, 10u) | (u32(saturate(here.roughness) * 255.0) << 20u) | select(0u, SAW_MOVER, around.mover),
    ));
}

// The pixel whose ray stands for another's.
fn traced_pixel(pixel: vec2u, mirror: bool) -> vec2u {
    return min(select(pixel_in_turn(over_stride(pixel), 0u), pixel, mirror), gather_view.size - 1u);
}

fn look_around(pixel: vec2u, here: Pixel, bend: f32) -> Around {
    var around = Around();
    let mirror = is_mirror(here, gather_view.layer);
    var nearness = 0.0;
    var radius = 0.0;
    // The two brightest samples' luminances, and the brightest's pixel and its part of the sum.
    var peaks = vec2f();
    var peak_at = vec2u(~0u);
    var peak_light = vec3f();
    let turn = fraction(hash_at(pixel, ~gather_view.age));
    let taps = taps_for(here);
    for (var i = 0u; i <= taps; i++) {
        let offset = select(tap_offset(i - 1u, taps, turn) * max(radius, 2.5), vec2f(), i == 0u);
        let tap = traced_pixel(vec2u(max(vec2f(pixel) + 0.5 + offset, vec2f())), mirror);
        let sample = gather_unpack(textureLoad(samples, tap, 0).xy);
        if i == 0u {
            radius = max(blur_radius(here, select(abs(sample.a), 1e30, sample.a == 0.0), bend), select(f32(gather_view.stride - 1u), 1e-3, mirror));
        }
        if sample.a != 0.0 {
            let weight = likeness(here, pixel_at(tap)) * exp2(-dot(offset, offset) / (radius * radius + 1e-6));
            around.light += weight * sample.rgb;
            nearness += weight / abs(sample.a);
            around.weight += weight;
            around.mover |= sample.a < 0.0;
            let luminance = gather_luminance(sample.rgb);
            if all(tap == peak_at) {
                peak_light += weight * sample.rgb;
            } else if luminance > peaks.x {
                peaks = vec2f(luminance, peaks.x);
                peak_at = tap;
                peak_light = weight * sample.rgb;
            } else {
                peaks.y = max(peaks.y, luminance);
            }
        }
    }
    if (peaks.y > 0.0) & (peaks.x > MOST_CONTRAST * peaks.y) {
        around.light = max(around.light - peak_light * (1.0 - MOST_CONTRAST * peaks.y / peaks.x), vec3f());
    }
    around.weight = select(0.0, around.weight, around.weight > 1e-4);
    around.light /= max(around.weight, 1e-4);
    around.reach = around.weight / max(nearness, 1e-37);
    return around;
}

struct Old { mean: vec4f, frames: f32, mover: bool }

// A flat mirror's picture moves like a thing behind it, and that of a curved or rough one like its surface.
fn reprojected(pixel: vec2u, here: Pixel, reach: f32, bend: f32) -> Old {
    let behind = reach * saturate(1.0 - 1.5 * here.roughness) / (1.0 + 2.0 * reach * abs(bend) / gather_footprint(here.position));
    let motion = motion_of(pixel, here.position);
    let at = seen_before(here.position - to_eye(here.position) * behind) + motion.own - 0.5;
    let distance = length(here.position);
    var old = Old();
    var total = 1e-9;
    for (var i = 0u; i < 4u; i++) {
        let tap = floor(at) + vec2f(vec2u(i & 1u, i >> 1u));
        let texel = textureLoad(old_history, vec2u(clamp(tap, vec2f(), vec2f(gather_view.size - 1u))), 0);
        let facts = gather_unpack(texel.zz);
        let same = (abs(facts.x - distance) < 0.15 * distance) & (dot(gather_unfold(texel.w, 10u), here.normal) > 0.85) &
            (abs(f32((texel.w >> 20u) & 255u) / 255.0 - here.roughness) < 0.25);
        let share = 1.0 - abs(tap - at);
        let weight = select(0.0, share.x * share.y + 1e-4, same & (facts.z > 0.0) & all(tap >= vec2f(-1.0)) & all(tap <= vec2f(gather_view.size)));
        old = Old(old.mean + weight * gather_unpack(texel.xy), old.frames + weight * facts.z, old.mover | ((weight > 0.01) & (texel.w >= SAW_MOVER)));
        total += weight;
    }
    // In motion each frame blurs the history a little, and the guess at where it went is never quite right. Under
    // jitter a sharp reflection must be that of this frame's sample, and the host's own mean removes its noise.
    let speed = max(saturate(4.0 * distance_squared(at, vec2f(pixel))), f32(gather_view.jittered));
    let most = mix(MOST_FRAMES - 1.0, min(1.0 + 300.0 * here.roughness * here.roughness, 24.0), speed);
    let memory = bitcast<f32>(textureLoad(memories, over_stride(pixel) / TILE_CELLS, 0).x);
    return Old(old.mean / total, min(old.frames / total, select(min(most, memory), MOST_FRAMES, coasting())), old.mover);
}

fn distance_squared(a: vec2f, b: vec2f) -> f32 {
    return dot(a - b, a - b);
}
