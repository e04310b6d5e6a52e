@group(1) @binding(3) var behind_particles: texture_2d<f32>;
@group(1) @binding(4) var old_states: texture_2d<u32>;
@group(1) @binding(5) var new_states: texture_storage_2d<rg32uint, write>;
@group(1) @binding(6) var old_exposure: texture_2d<f32>;
@group(1) @binding(7) var new_exposure: texture_storage_2d<r32float, write>;

@group(2) @binding(0) var radiance: texture_2d<f32>;
@group(2) @binding(1) var old_radiance: texture_2d<f32>;
@group(2) @binding(2) var new_radiance: texture_storage_2d<rgba16float, write>;

@group(3) @binding(0) var unlit: texture_2d<f32>;
@group(3) @binding(1) var old_unlit: texture_2d<f32>;
@group(3) @binding(2) var new_unlit: texture_storage_2d<rgba16float, write>;

// How many samples a pixel remembers.
const AT_REST = 30.0;
const IN_MOTION = 6.0;
// From this many pixels a frame, it is wholly in motion.
const BRISK = 0.3;
// A sample counts for a pixel up to this far outside it, and as much less inside.
const SPILL = 0.15;
const WIRE_FRAMES = 15u;

// What a pixel keeps beside its colour.
struct State {
    step: vec2f,
    depth: f32, // a wire's, while samples miss it
    samples: f32,
    wire: u32, // for how many more frames
    riding: bool, // the wire had a motion of its own, as on a vehicle that carries the camera
}

fn load_state(pixel: vec2i) -> State {
    let words = textureLoad(old_states, pixel, 0);
    return State(unpack2x16float(words.x), bitcast<f32>((words.y >> 13u) << 12u), f32((words.y >> 4u) & 255u) / 8.0, words.y & 15u, (words.y & 4096u) != 0u);
}

fn store_state(pixel: vec2u, s: State) {
    let packed = ((bitcast<u32>(s.depth) >> 12u) << 13u) | (u32(s.riding) << 12u) | (u32(round(s.samples * 8.0)) << 4u) | s.wire;
    textureStore(new_states, pixel, vec4u(pack2x16float(clamp(s.step, vec2f(-HALF_MAX), vec2f(HALF_MAX))), packed, 0u, 0u));
}

// Where a pixel of the picture lies among the samples, and where it was.
struct Pixel {
    size: vec2f, // of the picture
    middle: vec2i, // the nearest sample
    offset: vec2f, // from the pixel's centre to that, in samples
    last: vec2f,
    taps: Taps,
    state: State, // whose samples are those that it still trusts
    missed: bool, // a wire was here lately, and no sample has met it
}

// How surely two steps are those of surfaces that move apart, from 0 to 1. A camera that speeds up changes every step by some share.
fn parting(a: vec2f, b: vec2f) -> f32 {
    return saturate(3.0 * (distance(a, b) - 0.1 - 0.25 * min(length(a), length(b))));
}

// The step of a point that stands still in the world.
fn still_step(texel: vec2i, depth: f32, size: vec2f) -> vec2f {
    let point = vec4f(view_unproject(vec2f(texel) + 0.5, depth), 1.0);
    return view_motion(point, point).xy * size / view.size;
}

// The same for the background and a wire that no sample has met. A wire that starts to move leaves no motion vector
// in its old place. So it is taken to move as the camera makes it, or as any surface nearby that has its depth.
fn wire_parting(middle: vec2i, size: vec2f, step: vec2f, wire: State) -> f32 {
    var parted = select(parting(step, still_step(middle, wire.depth, size)), 0.0, wire.riding);
    for (var i = 1.0; i <= 32.0 && parted == 0.0; i += 1.0) {
        let angle = 2.3999632 * i + 6.2831853 * view.jitter.x; // golden
        let at = sample_at(middle + vec2i(round((i + 1.0) * vec2f(cos(angle), sin(angle)))));
        if abs(textureLoad(depths, at, 0).x - wire.depth) < 0.05 * wire.depth {
            parted = parting(step, textureLoad(motions, at, 0).xy * size / view.size);
        }
    }
    return parted;
}

fn locate(id: vec2u, size: vec2f) -> Pixel {
    var p: Pixel;
    let centre = (vec2f(id) + 0.5) * view.size / size - view.jitter;
    p.size = size;
    p.middle = sample_at(vec2i(floor(centre)));
    p.offset = vec2f(p.middle) + 0.5 - centre;
    let now = follow(p.middle, size);
    p.last = vec2f(id) + 0.5 + now.step;
    p.taps = taps_at(p.last, size);
    p.state = State(now.step, now.depth, 0.0, 0u, false);
    if CONTINUES && all(p.last > vec2f()) && all(p.last < size) {
        let then = load_state(vec2i(p.last));
        var parted = parting(now.step, then.step);
        if then.wire > 1u && parted == 0.0 && now.smooth_surface && !now.wire {
            parted = wire_parting(p.middle, size, now.step, then);
            p.missed = parted == 0.0;
        }
        let was_hidden = then.depth > 1.001 * now.last_depth + 2.0 * now.slope;
        let most = 1.0 / mix(1.0 / AT_REST, size.x / (IN_MOTION * view.size.x), saturate(length(now.step) / BRISK));
        p.state.samples = min(then.samples, most) * select(1.0, (1.0 - parted) * (1.0 - parted), was_hidden);
        p.state.wire = select(0u, max(then.wire, 1u) - 1u, parted == 0.0);
        p.state.depth = select(now.depth, then.depth, p.missed);
        p.state.riding = then.riding;
    }
    if now.wire {
        p.state.wire = WIRE_FRAMES;
        p.state.riding = parting(now.step, still_step(p.middle, now.depth, size)) > 0.0;
    }
    if PARTICLES {
        let over = sanitize(textureLoad(radiance, p.middle, 0).rgb);
        let under = sanitize(textureLoad(behind_particles, p.middle, 0).rgb);
        let share = peak_of(abs(over - under)) / max(peak_of(max(over, under)), 1e-9);
        p.state.samples = min(p.state.samples, (1.0 - share) / max(share, 1e-3));
    }
    return p;
}

// The nine samples around a pixel.
struct Samples {
    within: vec4f, // the sum of those in the pixel
    count: f32,
    between: vec4f, // their interpolation at its centre
    low: vec4f,
    high: vec4f,
    change: f32, // from 0 to 1: how surely the light has changed
}

fn gather(p: Pixel, latest: texture_2d<f32>, history: texture_2d<f32>, gain: f32) -> Samples {
    var s = Samples(vec4f(), 0.0, vec4f(), vec4f(HALF_MAX), vec4f(), 0.0);
    let zoom = p.size / view.size;
    var differences = vec3f();
    var squares = vec3f();
    for (var i = 0; i < 9; i++) {
        let aside = vec2i(i % 3, i / 3) - 1;
        let texel = textureLoad(latest, sample_at(p.middle + aside), 0);
        let color = vec4f(sanitize(texel.rgb), saturate(texel.a));
        let offset = p.offset + vec2f(aside);
        let inside = saturate(0.5 + (0.5 - abs(offset * zoom)) / (2.0 * SPILL));
        let tent = saturate(1.0 - abs(offset));
        s.within += color * (inside.x * inside.y);
        s.count += inside.x * inside.y;
        s.between += color * (tent.x * tent.y);
        s.low = min(s.low, color);
        s.high = max(s.high, color);
        if CONTINUES {
            let difference = color.rgb - gain * tap(history, (p.last + offset * zoom) * p.taps.texel).rgb;
            differences += difference;
            squares += difference * difference;
        }
    }
    // This is a third where a line of three differs, as along an aliased edge, and 1 where all do alike.
    let agreement = dot(differences, differences) / max(9.0 * (squares.r + squares.g + squares.b), 1e-30);
    s.change = smoothstep(0.45, 0.75, agreement) * smoothstep(0.01, 0.04, peak_of(abs(differences)) / max(9.0 * peak_of(s.high.rgb), 1e-9));
    return s;
}

// How many samples a pixel still trusts after a change.
fn trusted(p: Pixel, change: f32) -> f32 {
    return select(min(p.state.samples, (1.0 - change) / max(change, 1e-3)), p.state.samples, p.missed);
}

fn blend(p: Pixel, s: Samples, samples: f32, history: texture_2d<f32>, gain: f32) -> vec4f {
    if !CONTINUES {
        return s.between;
    }
    var old = clamp(read_history(history, p.taps) * vec4f(vec3f(gain), 1.0), vec4f(), vec4f(vec3f(HALF_MAX), 1.0));
    if !p.missed {
        old = clamp(old, s.low, s.high);
    }
    // With little history, samples are interpolated, or the picture would shake with the jitter.
    let bare = 1.0 / ((1.0 + samples) * (1.0 + samples));
    return (old * samples + s.within * (1.0 - bare) + s.between * bare) / (samples + s.count * (1.0 - bare) + bare);
}

fn finish(id: vec2u, p: Pixel, samples: f32) {
    store_state(id, State(p.state.step, p.state.depth, samples, p.state.wire, p.state.riding));
    if all(id == vec2u()) {
        textureStore(new_exposure, id, vec4f(view.pre_exposure));
    }
}

// From the last frame's pre-exposure to this one's.
fn exposure_gain() -> f32 {
    return select(1.0, view.pre_exposure / textureLoad(old_exposure, vec2i(), 0).x, CONTINUES);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(new_radiance);
    if all(id.xy < size) {
        let p = locate(id.xy, vec2f(size));
        let gain = exposure_gain();
        let light = gather(p, radiance, old_radiance, gain);
        let samples = trusted(p, light.change);
        textureStore(new_radiance, id.xy, blend(p, light, samples, old_radiance, gain));
        finish(id.xy, p, samples + light.count);
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn resolve_with_unlit(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(new_radiance);
    if all(id.xy < size) {
        let p = locate(id.xy, vec2f(size));
        let gain = exposure_gain();
        let light = gather(p, radiance, old_radiance, gain);
        let colors = gather(p, unlit, old_unlit, 1.0);
        let samples = trusted(p, max(light.change, colors.change));
        textureStore(new_radiance, id.xy, blend(p, light, samples, old_radiance, gain));
        textureStore(new_unlit, id.xy, blend(p, colors, samples, old_unlit, 1.0));
        finish(id.xy, p, samples + light.count);
    }
}
