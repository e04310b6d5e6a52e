// First pass, a lane for each element: keeps those in view, and measures the depths that they fill.

// An element counts towards the sliced depths only up to this many times its distance from the
// camera. Otherwise one light with a vast range would thicken every slice.
const MOST_REACH = 4.0;

var<workgroup> kept: array<atomic<u32>, BATCH_PAGES>;
var<workgroup> measured: Measures;

@compute @workgroup_size(BATCH)
fn cull(@builtin(workgroup_id) batch: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane < BATCH_PAGES {
        atomicStore(&kept[lane], 0u);
        atomicStore(&measured.kinds[lane % 4u], 0u);
        atomicStore(&measured.nearest, 0u);
        atomicStore(&measured.farthest, 0u);
        atomicStore(&measured.exponents, 0u);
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
    atomicAdd(&measured.kinds[shape.kind], 1u);
    atomicMax(&measured.nearest, ~bitcast<u32>(beyond_near.x));
    atomicMax(&measured.farthest, bitcast<u32>(beyond_near.y));
    atomicAdd(&measured.exponents, bitcast<u32>(min(shape.radius, most)) >> 23u);
}

fn report(batch: u32, count: u32) {
    starts[batch] = count;
    if count == 0u {
        return;
    }
    for (var kind = 0u; kind < 4u; kind++) {
        atomicAdd(&tally.measures.kinds[kind], atomicLoad(&measured.kinds[kind]));
    }
    atomicMax(&tally.measures.nearest, atomicLoad(&measured.nearest));
    atomicMax(&tally.measures.farthest, atomicLoad(&measured.farthest));
    atomicAdd(&tally.measures.exponents, atomicLoad(&measured.exponents));
}
