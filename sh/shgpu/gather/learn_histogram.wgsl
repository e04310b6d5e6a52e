// The most rays that go by a histogram. The others go by the cosine alone, and find what it does not know.
const MOST_GUIDED = 0.65;
// A histogram that has lately seen this many peaks guides half as many.
const HALF_SURE = 100.0;
// Guiding would only add noise to an even light. It sets in between these ratios of the bins' mean square to their squared mean.
const EVEN = 1.5;
const UNEVEN = 3.0;

// Of each row: the sums of its light and of its square, how many bins are known, and how many have a new peak.
var<workgroup> row_sums: array<vec4f, BINS>;

// Ends a histogram's frame. All of a workgroup calls it, with an invocation for each row of each of its histograms.
fn learn_histogram(slot: u32, lane: u32) {
    let histogram = &histograms[slot];
    let row = lane % BINS_ACROSS;
    let owner = (*histogram).owner;
    let claim = atomicLoad(&(*histogram).claim) & TAG_BITS;
    var seen = 0.9 * (*histogram).seen;
    var light = mat2x4f();
    var own = vec4f();
    if owner != 0u {
        let peaks = mat2x4f(take_peaks(slot, row * BINS_ACROSS), take_peaks(slot, row * BINS_ACROSS + 4u));
        light = mat2x4f(follow_peaks((*histogram).light[row][0], peaks[0]), follow_peaks((*histogram).light[row][1], peaks[1]));
        own = vec4f(1.0) * mat4x4f(light[0] + light[1], light[0] * light[0] + light[1] * light[1], sign(light[0]) + sign(light[1]), sign(peaks[0]) + sign(peaks[1]));
    }
    row_sums[lane] = own;
    workgroupBarrier();
    storageBarrier();
    if (owner | claim) == 0u {
        return;
    }
    var all_rows = vec4f(1e-37, 0.0, 0.0, 0.0);
    var rows = mat2x4f();
    for (var i = 0u; i < 4u; i++) {
        let pair = mat2x4f(row_sums[lane - row + i], row_sums[lane - row + i + 4u]);
        all_rows += pair[0] + pair[1];
        rows = mat2x4f(vec4f(rows[0].yzw, pair[0].x), vec4f(rows[1].yzw, pair[1].x));
    }
    seen += all_rows.w;
    let taken = (claim != 0u) & (seen < IDLE);
    let contrast = all_rows.z * (all_rows.y / all_rows.x) / all_rows.x;
    let guided = select(MOST_GUIDED * seen / (seen + HALF_SURE) * smoothstep(EVEN, UNEVEN, contrast), 0.0, taken);
    (*histogram).light[row] = light * f32(!taken);
    (*histogram).columns[row] = running_sums(light * (guided / all_rows.x), (1.0 - guided) / f32(BINS));
    if row == 0u {
        (*histogram).rows = running_sums(rows * (guided / all_rows.x), (1.0 - guided) / f32(BINS_ACROSS));
        (*histogram).guided = guided;
        // A new owner has a few frames to show its worth.
        (*histogram).seen = select(seen, 1.5 * IDLE, taken);
        (*histogram).owner = select(select(0u, owner, seen > 1.0), claim, taken);
        atomicStore(&(*histogram).claim, 0u);
    }
}

fn take_peaks(slot: u32, first: u32) -> vec4f {
    let peaks = &histograms[slot].peaks;
    return bitcast<vec4f>(vec4u(
        atomicExchange(&(*peaks)[first], 0u), atomicExchange(&(*peaks)[first + 1u], 0u), atomicExchange(&(*peaks)[first + 2u], 0u), atomicExchange(&(*peaks)[first + 3u], 0u),
    ));
}

fn follow_peaks(light: vec4f, peaks: vec4f) -> vec4f {
    return select(max(light, peaks), mix(light, peaks, 0.25), min(light, peaks) > vec4f());
}

// Of eight shares, each with an even part added. The last sum is exactly 1.
fn running_sums(shares: mat2x4f, even: f32) -> mat2x4f {
    const UP_TO = mat4x4f(1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    let first = UP_TO * (shares[0] + even);
    let second = UP_TO * (shares[1] + even) + first.w;
    return mat2x4f(first / second.w, vec4f(second.xyz / second.w, 1.0));
}
