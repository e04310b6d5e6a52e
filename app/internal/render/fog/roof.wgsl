// Finds how far a view's air lies under a roof. Rays go up from points along the lines of sight, and are counted in
// bins of distance, each twice as far as the last.

struct Roofed {
    metres: f32,
    frames: u32, // that it is the mean of
}

@group(1) @binding(0) var depths: texture_2d<f32>;
@group(1) @binding(1) var<storage, read_write> roofed: Roofed;

const RAYS = 256u;
const BINS = 16u;
const REMEMBERED_FRAMES = 16u;

var<workgroup> cast_in_bin: array<atomic<u32>, BINS>;
var<workgroup> open_in_bin: array<atomic<u32>, BINS>;
var<workgroup> farthest: atomic<u32>; // a float's bits

@compute @workgroup_size(RAYS)
fn find_roof(@builtin(local_invocation_index) index: u32) {
    if index < BINS {
        atomicStore(&cast_in_bin[index], 0u);
        atomicStore(&open_in_bin[index], 0u);
    }
    if index == 0u {
        atomicStore(&farthest, 0u);
    }
    workgroupBarrier();
    look_up(index + RAYS * (roofed.frames % 64u));
    workgroupBarrier();
    if index == 0u {
        // The roof ends at the first bin in which a fair share of the rays reach the sky.
        var metres = 0.0;
        var covered = 1.0;
        for (var bin = 0u; bin < BINS; bin++) {
            covered *= 1.0 - smoothstep(0.02, 0.15, f32(atomicLoad(&open_in_bin[bin])) / max(f32(atomicLoad(&cast_in_bin[bin])), 1.0));
            metres += covered * HAZE_START * exp2(f32(bin));
        }
        // The farthest corner may lie between the samples.
        metres = min(metres, 1.5 * bitcast<f32>(atomicLoad(&farthest)));
        roofed.frames += 1u;
        roofed.metres = exp2(mix(log2(1.0 + roofed.metres), log2(1.0 + metres), 1.0 / f32(min(roofed.frames, REMEMBERED_FRAMES)))) - 1.0;
    }
}

fn look_up(sample: u32) {
    // Roberts's sequence in five dimensions.
    let place = fract(0.5 + f32(sample) * vec2f(0.88127146, 0.77663939));
    let random = fract(0.5 + f32(sample) * vec3f(0.68443013, 0.60316874, 0.53155540));
    let pixel = floor(place * view.size) + 0.5;
    let depth = textureLoad(depths, vec2u(pixel), 0).x;
    let seen = view_unproject(pixel, select(depth, 1.0, depth == 0.0));
    let metres = select(length(seen), HAZE_START * exp2(f32(BINS)), depth == 0.0);
    if metres <= HAZE_START {
        return;
    }
    let doublings = min(random.x * log2(metres / HAZE_START), f32(BINS) - 0.5);
    let point = seen - view_to_eye(seen) * (0.99 * HAZE_START * exp2(doublings) - length(seen));
    let turn = 6.2831853 * random.y;
    let up = normalize(vec3f(cos(turn) * random.z, 1.0, sin(turn) * random.z));
    atomicMax(&farthest, bitcast<u32>(metres));
    atomicAdd(&cast_in_bin[u32(doublings)], 1u);
    atomicAdd(&open_in_bin[u32(doublings)], u32(!trace_hidden((view.origin - trace_origin()) + point, up, 1e30)));
}
