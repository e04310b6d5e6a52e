// Second pass, one workgroup: numbers the elements in view, and fits the slices to them.

// Slices far thinner than the elements gain nothing, so they thicken as if the camera stood this
// many typical radii further back.
const SETBACK_RADII = 2.0;
// The last slice is at least this much thicker than the first; any less and log2 loses precision.
const LEAST_GROWTH = 0.25;

const SCAN_GROUP = 8u;
var<workgroup> lane_counts: array<u32, BATCH>;
var<workgroup> group_counts: array<u32, BATCH / SCAN_GROUP>;

// The sum of count over the lanes before this one. Every lane of the workgroup calls it, but those
// after the last that needs an answer do no work, which spares a CPU driver most of it.
fn sum_before(lane: u32, count: u32, last: u32) -> u32 {
    lane_counts[lane] = count;
    workgroupBarrier();
    var sum = 0u;
    if lane <= last {
        for (var earlier = lane - lane % SCAN_GROUP; earlier < lane; earlier++) {
            sum += lane_counts[earlier];
        }
        if lane % SCAN_GROUP == SCAN_GROUP - 1u {
            group_counts[lane / SCAN_GROUP] = sum + count;
        }
    }
    workgroupBarrier();
    if lane <= last {
        for (var earlier = 0u; earlier < lane / SCAN_GROUP; earlier++) {
            sum += group_counts[earlier];
        }
    }
    return sum;
}

@compute @workgroup_size(BATCH)
fn plan(@builtin(local_invocation_index) lane: u32) {
    let batches = share_of(batch_count(), lane, BATCH);
    var count = 0u;
    for (var batch = batches.x; batch < batches.y; batch++) {
        count += starts[batch];
    }
    var start = sum_before(lane, count, BATCH - 1u);
    for (var batch = batches.x; batch < batches.y; batch++) {
        let own = starts[batch];
        starts[batch] = start;
        start += own;
    }
    if lane == BATCH - 1u {
        tally.visible = start;
        tally.capacity = cluster_grid.pages;
        atomicStore(&tally.pages_wanted, cluster_pages_for(start));
        fit_slices(start);
    }
    if lane < 4u {
        atomicStore(&tally.kinds[lane], atomicExchange(&tally.measures.kinds[lane], 0u));
    }
}

fn fit_slices(visible: u32) {
    let measures = &tally.measures;
    let taken = vec3u(atomicExchange(&(*measures).nearest, 0u), atomicExchange(&(*measures).farthest, 0u), atomicExchange(&(*measures).exponents, 0u));
    let nearest = bitcast<f32>(select(~taken.x, 0u, visible == 0u));
    let start = cluster_grid.near + nearest;
    let depth = max(bitcast<f32>(taken.y) - nearest, 1e-9);
    // The mean exponent gives the geometric mean. A float's mantissa is half a power of two on average.
    let typical_radius = exp2(f32(taken.z) / f32(max(visible, 1u)) - 126.5);
    var growth = LEAST_GROWTH;
    if cluster_grid.slope_per_pixel.x > 0.0 { // tiles widen with distance
        growth = clamp(depth / (start + SETBACK_RADII * typical_radius), LEAST_GROWTH, 1e9);
    }
    cluster_words[0] = bitcast<u32>(start);
    cluster_words[1] = bitcast<u32>(growth / depth);
    cluster_words[2] = bitcast<u32>(f32(cluster_slices() - 2u) / log2(1.0 + growth));
}
