// The most rays that go by a histogram. The others go by the cosine alone, and find what it does not know.
const MOST_GUIDED = 0.65;
// A histogram that has lately seen this many peaks guides half as many.
const HALF_SURE = 100.0;
// Guiding would only add noise to an even light. It sets in between these ratios of the bins' mean square to their squared mean.
const EVEN = 1.5;
const UNEVEN = 3.0;

var<workgroup> bin_light: array<f32, BINS>;
var<workgroup> bin_seen: array<f32, BINS>;

// Ends a histogram's frame. A workgroup calls it, with an invocation for each bin.
fn learn_histogram(slot: u32, bin: u32) {
    let histogram = &histograms[slot];
    let owned = (*histogram).owner != 0u;
    let claim = atomicLoad(&(*histogram).claim) & TAG_BITS;
    var seen = 0.9 * (*histogram).seen;
    var light = vec2f();
    if owned {
        light = vec2f((*histogram).light[bin], bitcast<f32>(atomicExchange(&(*histogram).peaks[bin], 0u)));
    }
    bin_light[bin] = select(max(light.x, light.y), mix(light.x, light.y, 0.25), all(light > vec2f()));
    bin_seen[bin] = f32(light.y > 0.0);
    workgroupBarrier();
    storageBarrier();
    if (!owned & (claim == 0u)) | (bin > BINS_ACROSS) {
        return;
    }
    var total = 1e-37;
    var known = 0.0;
    for (var i = 0u; i < BINS; i++) {
        total += bin_light[i];
        known += f32(bin_light[i] > 0.0);
        seen += bin_seen[i];
    }
    let taken = (claim != 0u) & (seen < IDLE);
    var contrast = 0.0;
    var rows: array<f32, BINS_ACROSS>;
    for (var i = 0u; i < BINS; i++) {
        let share = bin_light[i] / total;
        contrast += known * share * share;
        rows[i / BINS_ACROSS] += share;
    }
    let guided = select(MOST_GUIDED * seen / (seen + HALF_SURE) * smoothstep(EVEN, UNEVEN, contrast), 0.0, taken);
    // An invocation sums each row, and one more sums the rows.
    let whole = bin == BINS_ACROSS;
    var sums = mat2x4f();
    var sum = 0.0;
    for (var i = 0u; i < BINS_ACROSS; i++) {
        let at = bin % BINS_ACROSS * BINS_ACROSS + i;
        sum += select(mix(1.0 / f32(BINS), bin_light[at] / total, guided), mix(1.0 / f32(BINS_ACROSS), rows[i], guided), whole);
        sums[i / 4u][i % 4u] = sum;
        if !whole {
            (*histogram).light[at] = select(bin_light[at], 0.0, taken);
        }
    }
    sums *= 1.0 / sum;
    sums[1].w = 1.0;
    if !whole {
        (*histogram).columns[bin] = sums;
        return;
    }
    (*histogram).rows = sums;
    (*histogram).guided = guided;
    // A new owner has a few frames to show its worth.
    (*histogram).seen = select(seen, 1.5 * IDLE, taken);
    (*histogram).owner = select(select(0u, (*histogram).owner, seen > 1.0), claim, taken);
    atomicStore(&(*histogram).claim, 0u);
}
