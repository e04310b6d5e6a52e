// Reads the exposure and the next pre-exposure from the histograms. A "rank" counts samples from the
// brightest down.

@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<storage, read_write> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

struct Bin {
    weight: f32,
    level: f32, // the mean of its samples
}

// What the lanes work out together, so that the one which decides has few bins to visit.
struct Summary {
    samples: atomic<u32>,
    first: atomic<u32>, // the bins in use
    end: atomic<u32>,
}

var<workgroup> bins: array<Bin, 2u * BINS>;
var<workgroup> summaries: array<Summary, 2>;

@compute @workgroup_size(2u * BINS)
fn judge(@builtin(local_invocation_index) lane: u32) {
    let summary = &summaries[lane / BINS];
    if lane % BINS == 0u {
        atomicStore(&(*summary).samples, 0u);
        atomicStore(&(*summary).first, lane + BINS);
        atomicStore(&(*summary).end, lane);
    }
    let samples = atomicExchange(&histograms[lane].samples, 0u);
    let ticks = atomicExchange(&histograms[lane].ticks, 0u);
    bins[lane] = Bin(f32(samples), LOWEST + f32(ticks) / (max(f32(samples), 1.0) * TICKS_PER_STOP));
    workgroupBarrier();
    if samples != 0u {
        atomicAdd(&(*summary).samples, samples);
        atomicMin(&(*summary).first, lane);
        atomicMax(&(*summary).end, lane + 1u);
    }
    workgroupBarrier();
    if lane == 0u {
        decide(f32(sample_grid().x * sample_grid().y));
    }
}

// The first bin that a histogram uses, and the one after its last.
fn span_of(histogram: u32) -> vec2u {
    let summary = &summaries[histogram / BINS];
    return vec2u(atomicLoad(&(*summary).first), atomicLoad(&(*summary).end));
}

fn samples_of(histogram: u32) -> f32 {
    return f32(atomicLoad(&summaries[histogram / BINS].samples));
}

fn brightest_of(histogram: u32) -> f32 {
    return bins[max(span_of(histogram).y, histogram + 1u) - 1u].level;
}

// The mean level between two ranks of a histogram, for four pairs of ranks.
fn mean_levels(histogram: u32, first: vec4f, last: vec4f) -> vec4f {
    var sum = vec4f(0.0);
    var rank = 0.0;
    let span = span_of(histogram);
    for (var i = span.y; (i > span.x) & any(vec4f(rank) < last); i--) {
        let bin = bins[i - 1u];
        sum += (bin.level - LOWEST) * (clamp(vec4f(rank + bin.weight), first, last) - clamp(vec4f(rank), first, last));
        rank += bin.weight;
    }
    return LOWEST + sum / max(last - first, vec4f(1e-6));
}

// Stops below the subject over which geometry turns into background, like black.
const BACKGROUND = vec2f(6.0, 8.5);

// Fades out the geometry that is far darker than the subject, and returns the weight that remains.
fn isolate(subject: f32) -> f32 {
    var total = 0.0;
    let span = span_of(GEOMETRY);
    for (var i = span.x; i < span.y; i++) {
        bins[i].weight *= 1.0 - smoothstep(BACKGROUND.x, BACKGROUND.y, subject - bins[i].level);
        total += bins[i].weight;
    }
    return total;
}

fn decide(samples: f32) {
    let pre = shaded_with(frame, call);
    metered = frame;
    if call.is_cut != 0u {
        metered.adapts = 0u;
    }
    let geometry = samples_of(GEOMETRY);
    let sky = samples_of(SKY);
    if geometry + sky == 0.0 {
        choose_pre(pre, PRE_IN_THE_DARK);
        metered.pre_after_cut = 1.0;
        return;
    }

    // The subject is the brightest geometry that is too large to be lamps and glints.
    let area = min(samples, 10.0 * geometry);
    let extremes = mean_levels(GEOMETRY, vec4f(0.012 * area, vec3f(0.97 * geometry)), vec4f(0.025 * area, vec3f(geometry)));
    let subject = isolate(extremes.x);

    // A full frame has light and dark things in it. A subject on its own is taken to be light.
    let shown = mix(SHOWN_ALONE, SHOWN_IN_SCENE, smoothstep(0.3, 0.9, subject / samples));
    let geometry_white = max(white_level(GEOMETRY, subject, shown), extremes.x - SUBJECT_MOST_OVER_WHITE);
    let sky_white = white_level(SKY, sky, SHOWN_SKY);

    // A wide sky that outshines the geometry shows that the geometry is dark, so it stays darkish.
    let trust = 0.85 * smoothstep(0.0, 0.6, sky / (sky + geometry));
    let together = geometry_white + trust * max(sky_white - geometry_white, 0.0);
    // A speck that only some frames' samples hit must not swing the exposure.
    let presence = saturate(geometry / max(0.002 * sky, 1e-6));
    let white = mix(sky_white, together, presence);

    let shade = select(white, extremes.y, geometry > 0.0);
    choose_pre(pre, scaled(pre, stops_to_fit(white, shade, max(brightest_of(GEOMETRY), brightest_of(SKY)))));
    metered.pre_after_cut = scaled(pre, clamp(-log2(pre), WHITE_AFTER_CUT.x - white, WHITE_AFTER_CUT.y - white));
    adapt(log2(pre) - white);
}

// The most that highlights (x) and midtones (y) are shown as, where white is 1.
const SHOWN_IN_SCENE = vec2f(0.75, 0.33);
const SHOWN_ALONE = vec2f(0.9, 0.68);
const SHOWN_SKY = vec2f(0.9, 0.68);
// In stops. A small subject may be a pool of light or a large lamp, so it is allowed to burn a little.
const SUBJECT_MOST_OVER_WHITE = 3.0;

// The level to show as white.
fn white_level(histogram: u32, total: f32, shown: vec2f) -> f32 {
    let whites = mean_levels(histogram, total * vec2f(0.03, 0.1).xyxy, total * vec2f(0.1, 0.6).xyxy).xy - log2(shown);
    return max(whites.x, whites.y);
}

// Like an eye, exposure meets glare faster than gloom.
const SECONDS_TO_DARKEN = 0.35;
const SECONDS_TO_BRIGHTEN = 0.9;

fn adapt(wanted_ev: f32) {
    var ev = vec2f(min(max(wanted_ev, call.min_ev), call.max_ev), wanted_ev);
    if metered.adapts != 0u {
        let before = vec2f(metered.ev, metered.unbounded_ev);
        let lag = select(vec2f(SECONDS_TO_BRIGHTEN), vec2f(SECONDS_TO_DARKEN), ev < before);
        ev = before + (ev - before) * (1.0 - exp(-min(call.seconds, 60.0) / lag));
    }
    metered.ev = ev.x;
    metered.unbounded_ev = ev.y;
    metered.adapts |= u32(metered.fitted != 0u && call.seconds > 0.0);
}

// A black frame may be one too dim to store. This lifts 1e-6 among the normal half floats, and no
// further, so that a light that comes on is not lost.
const PRE_IN_THE_DARK = 256.0;

// Half floats have full precision from level -14 to 16. White goes to -2, which leaves 18 stops for
// the glints that the samples miss. Deep shade may raise it, and the highlights seen may lower it.
fn stops_to_fit(white: f32, shade: f32, brightest: f32) -> f32 {
    let clipped = brightest > HIGHEST - 0.01; // so it is brighter still, by who knows how much
    let for_highlights = 13.0 - brightest - select(0.0, 8.0, clipped);
    let for_shade = min(-13.0 - shade, 8.0 - brightest); // clipping is worse than lost precision
    return clamp(min(max(-2.0 - white, for_shade), for_highlights), -8.0 - white, 4.0 - white);
}

// What follows a cut may be as bright as before, or far brighter or darker. So the pre-exposure goes as near to 1,
// the middle of all scenes, as keeps the old white between these levels.
const WHITE_AFTER_CUT = vec2f(-8.0, 13.0);

// The power of two that is nearest to some stops from a pre-exposure.
fn scaled(pre: f32, stops: f32) -> f32 {
    let exponent = clamp(round(log2(pre) + stops), -60.0, 60.0);
    return bitcast<f32>(u32(127.0 + exponent) << 23u);
}

fn choose_pre(used: f32, wanted: f32) {
    metered.pre = wanted;
    metered.fitted = u32(wanted <= 8.0 * used && wanted >= used / 16.0);
}
