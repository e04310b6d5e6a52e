// First pass, a lane for each element: keeps those in view, and measures the depths that they fill.

// An element counts towards the sliced depths only up to this many times its distance from the
// camera. Otherwise one light with a vast range would thicken every slice.
const MOST_REACH = 4.0;

var<workgroup> kept: array<atomic<u32>, BATCH_PAGES>;
var<workgroup> batch_tally: Tally;

@compute @workgroup_size(BATCH)
fn cull(@builtin(workgroup_id) batch: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane < BATCH_PAGES {
        atomicStore(&kept[lane], 0u);
        atomicStore(&batch_tally.kinds[lane % 4u], 0u);
        atomicStore(&batch_tally.nearest, 0u);
        atomicStore(&batch_tally.farthest, 0u);
        atomicStore(&batch_tally.exponents, 0u);
    }
    workgroupBarrier();

    let index = batch.x * BATCH + lane;
    let word = lane / CLUSTER_PAGE_ENTRIES;
    let bit = 1u << (lane % CLUSTER_PAGE_ENTRIES);
    var visible = index < cluster_grid.elements && elements[index].tag != 0u;
    if visible {
        let shape = shape_of(index);
        visible = within_planes(shape, view_frustum());
        if visible {
            atomicOr(&kept[word], bit);
            measure(shape);
        }
    }
    workgroupBarrier();

    if visible || lane == BATCH - 1u {
        var rank = countOneBits(atomicLoad(&kept[word]) & (bit - 1u));
        for (var earlier = 0u; earlier < word; earlier++) {
            rank += countOneBits(atomicLoad(&kept[earlier]));
        }
        survivors[batch.x * BATCH + rank] = index; // if not visible, past the count and never read
        if lane == BATCH - 1u {
            report(batch.x, rank + u32(visible));
        }
    }
}

fn measure(shape: Shape) {
    let most = MOST_REACH * length(shape.centre);
    let depths = shape.centre.z + vec2f(-1.0, 1.0) * min(reach(shape, AHEAD), vec2f(most));
    let beyond_near = abs(clamp(depths, vec2f(cluster_grid.near), vec2f(cluster_grid.far)) - cluster_grid.near);
    atomicAdd(&batch_tally.kinds[shape.kind], 1u);
    atomicMax(&batch_tally.nearest, ~bitcast<u32>(beyond_near.x));
    atomicMax(&batch_tally.farthest, bitcast<u32>(beyond_near.y));
    atomicAdd(&batch_tally.exponents, bitcast<u32>(min(shape.radius, most)) >> 23u);
}

fn report(batch: u32, count: u32) {
    starts[batch] = count;
    if count == 0u {
        return;
    }
    for (var kind = 0u; kind < 4u; kind++) {
        atomicAdd(&tally.kinds[kind], atomicLoad(&batch_tally.kinds[kind]));
    }
    atomicMax(&tally.nearest, atomicLoad(&batch_tally.nearest));
    atomicMax(&tally.farthest, atomicLoad(&batch_tally.farthest));
    atomicAdd(&tally.exponents, atomicLoad(&batch_tally.exponents));
}
