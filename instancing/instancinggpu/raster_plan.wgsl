// Numbers the triangles of a phase's draws, by a prefix sum in one workgroup.

struct IndirectDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

// A draw that the canvas takes.
struct Taken {
    draw: u32,
    kind: u32,
}

@group(0) @binding(0) var<storage, read> draws: array<IndirectDraw>;
@group(0) @binding(1) var<storage, read> taken: array<Taken>;
@group(0) @binding(2) var<storage, read_write> queued: vec2u;
@group(0) @binding(3) var<storage, read_write> new_plan: array<Stretch>;

var<workgroup> thread_sums: array<u32, PLAN_THREADS>;

// Numbers stop at the largest, rather than start again.
fn add_triangles(sum: u32, count: u32) -> u32 {
    return sum + min(count, ~sum);
}

fn triangles_in(draw: IndirectDraw) -> u32 {
    return u32(min(u64(draw.index_count / 3u) * u64(draw.instance_count), u64(~0u)));
}

@compute @workgroup_size(PLAN_THREADS)
fn number(@builtin(local_invocation_index) thread: u32) {
    let each = (params.stretches + PLAN_THREADS - 1u) / PLAN_THREADS;
    let first = thread * each;
    let end = min(first + each, params.stretches);
    var own = 0u;
    for (var i = first; i < end; i++) {
        own = add_triangles(own, triangles_in(draws[params.first_draw + taken[i].draw]));
    }
    thread_sums[thread] = own;
    var sum = select(0u, new_plan[params.first_stretch].first_triangle, params.first_stretch > 0u);
    workgroupBarrier();
    if first >= end {
        return;
    }
    for (var i = 0u; i < thread; i++) {
        sum = add_triangles(sum, thread_sums[i]);
    }
    for (var i = first; i < end; i++) {
        let draw = draws[params.first_draw + taken[i].draw];
        new_plan[params.first_stretch + i] = Stretch(sum, draw.index_count / 3u, draw.first_index, draw.base_vertex, draw.first_instance, taken[i].kind);
        sum = add_triangles(sum, triangles_in(draw));
    }
    if end == params.stretches {
        new_plan[params.first_stretch + end].first_triangle = sum;
        queued = vec2u();
    }
}
