// Sorts a sparse sample of the frame into two histograms. A "level" is log2 of a pre-exposed pixel's
// largest channel, which is the one that tone mapping compresses.

@group(0) @binding(0) var hdr: texture_2d<f32>;
// Empty between frames: judge takes what it reads.
@group(0) @binding(1) var<storage, read_write> histograms: array<Tally, 2u * BINS>;

// Sums are integers, so the order of the additions cannot matter.
struct Tally {
    samples: atomic<u32>,
    ticks: atomic<u32>,
}

const LOWEST = -24.0;
const HIGHEST = 16.0;
const TICKS_PER_STOP = 256.0;
const TICKS_PER_BIN = 128u;
const GEOMETRY = 0u; // each histogram's first bin
const SKY = BINS;

var<workgroup> tile_histograms: array<Tally, 2u * BINS>;

@compute @workgroup_size(METER_TILE, METER_TILE)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane < 2u * BINS {
        atomicStore(&tile_histograms[lane].samples, 0u);
        atomicStore(&tile_histograms[lane].ticks, 0u);
    }
    workgroupBarrier();
    if all(id.xy < sample_grid()) {
        add_sample(textureLoad(hdr, pixel_in(id.xy, sample_grid(), textureDimensions(hdr)), 0));
    }
    workgroupBarrier();
    if lane < 2u * BINS && atomicLoad(&tile_histograms[lane].samples) != 0u {
        atomicAdd(&histograms[lane].samples, atomicLoad(&tile_histograms[lane].samples));
        atomicAdd(&histograms[lane].ticks, atomicLoad(&tile_histograms[lane].ticks));
    }
}

fn sample_grid() -> vec2u {
    return min(textureDimensions(hdr), vec2u(METER_COLUMNS, METER_ROWS));
}

fn add_sample(texel: vec4f) {
    let peak = peak_of(sanitize(texel.rgb));
    if peak > 0.0 {
        let tick = u32(clamp(round((log2(peak) - LOWEST) * TICKS_PER_STOP), 0.0, f32(BINS * TICKS_PER_BIN - 1u)));
        let bin = select(SKY, GEOMETRY, texel.a >= 0.5) + tick / TICKS_PER_BIN;
        atomicAdd(&tile_histograms[bin].samples, 1u);
        atomicAdd(&tile_histograms[bin].ticks, tick);
    }
}
