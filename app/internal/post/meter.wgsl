// One workgroup sorts a sparse sample of the frame into two histograms, and reads from them the
// exposure and the next pre-exposure. A "level" is log2 of a pre-exposed pixel's largest channel,
// which is the one that tone mapping compresses. A "rank" counts samples from the brightest down.

@group(0) @binding(0) var hdr: texture_2d<f32>;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<storage, read_write> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Call;

const THREADS = 256u;
const GRID = vec2u(128u, 72u); // one sample in each cell: 92 on a model that covers 1%

// The bins span the half floats. Sums are integers, so the order of the additions cannot matter.
const LOWEST = -24.0;
const HIGHEST = 16.0;
const BINS = 80u;
const TICKS_PER_STOP = 256.0;
const TICKS_PER_BIN = 128u;
const GEOMETRY = 0u; // each histogram's first bin
const SKY = BINS;

var<workgroup> counts: array<atomic<u32>, 2u * BINS>;
var<workgroup> ticks: array<atomic<u32>, 2u * BINS>;
var<workgroup> bins: array<Bin, 2u * BINS>;

struct Bin {
    weight: f32,
    level: f32, // the mean of its samples
}

@compute @workgroup_size(THREADS)
fn meter(@builtin(local_invocation_index) thread: u32) {
    if thread < 2u * BINS {
        atomicStore(&counts[thread], 0u);
        atomicStore(&ticks[thread], 0u);
    }
    workgroupBarrier();
    let size = textureDimensions(hdr);
    let grid = min(size, GRID);
    for (var cell = thread; cell < grid.x * grid.y; cell += THREADS) {
        count(textureLoad(hdr, pixel_in(cell, grid, size), 0));
    }
    workgroupBarrier();
    if thread < 2u * BINS {
        let weight = f32(atomicLoad(&counts[thread]));
        bins[thread] = Bin(weight, LOWEST + f32(atomicLoad(&ticks[thread])) / (max(weight, 1.0) * TICKS_PER_STOP));
    }
    workgroupBarrier();
    if thread == 0u {
        judge(f32(grid.x * grid.y));
    }
}

// A fixed, irregular place in the cell, so that samples neither flicker nor line up with a pattern.
fn pixel_in(cell: u32, grid: vec2u, size: vec2u) -> vec2u {
    let at = vec2u(cell % grid.x, cell / grid.x);
    let first = at * size / grid;
    let extent = (at + 1u) * size / grid - first;
    return first + ((((cell * R2_STEPS) >> vec2u(16u)) * extent) >> vec2u(16u));
}

fn count(texel: vec4f) {
    let peak = peak_of(sanitize(texel.rgb));
    if peak > 0.0 {
        let tick = u32(clamp(round((log2(peak) - LOWEST) * TICKS_PER_STOP), 0.0, f32(BINS * TICKS_PER_BIN - 1u)));
        let bin = select(SKY, GEOMETRY, texel.a >= 0.5) + tick / TICKS_PER_BIN;
        atomicAdd(&counts[bin], 1u);
        atomicAdd(&ticks[bin], tick);
    }
}

// The mean level between two ranks of a histogram, for four pairs of ranks.
fn mean_levels(histogram: u32, first: vec4f, last: vec4f) -> vec4f {
    var sum = vec4f(0.0);
    var rank = 0.0;
    for (var i = BINS; i > 0u; i--) {
        let bin = bins[histogram + i - 1u];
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
    for (var i = GEOMETRY; i < GEOMETRY + BINS; i++) {
        bins[i].weight *= 1.0 - smoothstep(BACKGROUND.x, BACKGROUND.y, subject - bins[i].level);
        total += bins[i].weight;
    }
    return total;
}

fn judge(samples: f32) {
    var geometry = 0.0;
    var sky = 0.0;
    var brightest = LOWEST;
    for (var i = 0u; i < BINS; i++) {
        let on_geometry = bins[GEOMETRY + i];
        let on_sky = bins[SKY + i];
        geometry += on_geometry.weight;
        sky += on_sky.weight;
        brightest = max(brightest, max(on_geometry.level, on_sky.level));
    }
    if geometry + sky == 0.0 {
        metered.pre = PRE_IN_THE_DARK;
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

    adapt(log2(frame.pre) - white);
    metered.pre = next_pre(white, select(white, extremes.y, geometry > 0.0), brightest);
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
    var ev = wanted_ev;
    if call.seconds >= 0.0 && metered.has_seen_light != 0u {
        let lag = select(SECONDS_TO_BRIGHTEN, SECONDS_TO_DARKEN, wanted_ev < metered.ev);
        ev = metered.ev + (wanted_ev - metered.ev) * (1.0 - exp(-min(call.seconds, 60.0) / lag));
    }
    metered.ev = ev;
    metered.has_seen_light = 1u;
}

// A black frame may be one too dim to store. This lifts 1e-6 among the normal half floats, and no
// further, so that a light that comes on is not lost.
const PRE_IN_THE_DARK = 256.0;

// Half floats have full precision from level -14 to 16. White goes to -2, which leaves 18 stops for
// the glints that the samples miss. Deep shade may raise it, and the highlights seen may lower it.
fn next_pre(white: f32, shade: f32, brightest: f32) -> f32 {
    let clipped = brightest > HIGHEST - 0.01; // so it is brighter still, by who knows how much
    let for_highlights = 13.0 - brightest - select(0.0, 8.0, clipped);
    let for_shade = min(-13.0 - shade, 8.0 - brightest); // clipping is worse than lost precision
    let stops = clamp(min(max(-2.0 - white, for_shade), for_highlights), -8.0 - white, 4.0 - white);
    let exponent = clamp(round(log2(frame.pre) + stops), -60.0, 60.0);
    return bitcast<f32>(u32(127.0 + exponent) << 23u);
}
