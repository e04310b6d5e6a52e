// Numbers the triangles of a job, by a prefix sum. A workgroup takes a chunk of the stretches.

struct IndirectDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

// A draw that the job takes in each of its views.
struct Taken {
    draw: u32,
    kind: u32,
}

// After the stretches comes each chunk's sum.
@group(0) @binding(2) var<storage, read_write> plan: array<u32>;
@group(0) @binding(3) var<storage, read> draws: array<IndirectDraw>;
@group(0) @binding(4) var<storage, read> taken: array<Taken>;
@group(0) @binding(5) var<storage, read_write> queued: vec4u;

var<workgroup> thread_sums: array<u32, WORKGROUP_SIZE>;
var<workgroup> chunk_sums: array<u32, WORKGROUP_SIZE>;

// Numbers stop at the largest, rather than start again.
fn add_triangles(sum: u32, count: u32) -> u32 {
    return sum + min(count, ~sum);
}

fn draw_of(stretch: u32) -> IndirectDraw {
    let views = instancing_params.views;
    return draws[instancing_views.all[stretch % views].first_draw + taken[stretch / views].draw];
}

fn triangles_in(draw: IndirectDraw) -> u32 {
    let each = draw.index_count / 3u;
    return select(~0u, each * draw.instance_count, draw.instance_count <= ~0u / max(each, 1u));
}

// The first of a thread's stretches, and where they end.
fn share_of(thread: u32) -> vec2u {
    let each = min((instancing_params.job.y + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE, CHUNK / WORKGROUP_SIZE);
    return min(vec2u(thread, thread + 1u) * each, vec2u(instancing_params.job.y));
}

fn sum_of(share: vec2u) -> u32 {
    var sum = 0u;
    for (var i = share.x; i < share.y; i++) {
        sum = add_triangles(sum, triangles_in(draw_of(i)));
    }
    return sum;
}

fn sum_before(thread: u32) -> u32 {
    var sum = 0u;
    for (var i = 0u; i < thread; i++) {
        sum = add_triangles(sum, thread_sums[i]);
    }
    return sum;
}

fn stretch_at(stretch: u32) -> u32 {
    return (instancing_params.job.x + stretch) * INSTANCING_STRETCH_WORDS;
}

fn chunk_at(chunk: u32) -> u32 {
    return stretch_at(instancing_params.job.y + 1u) + chunk;
}

// A job of one chunk skips this step.
@compute @workgroup_size(WORKGROUP_SIZE)
fn total(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) chunk: vec3u, @builtin(local_invocation_index) thread: u32) {
    thread_sums[thread] = sum_of(share_of(id.x));
    workgroupBarrier();
    if thread == 0u {
        plan[chunk_at(chunk.x)] = sum_before(WORKGROUP_SIZE);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn number(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) chunk: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_of(id.x);
    var earlier = 0u;
    for (var i = thread; i < chunk.x; i += WORKGROUP_SIZE) {
        earlier = add_triangles(earlier, plan[chunk_at(i)]);
    }
    thread_sums[thread] = sum_of(share);
    chunk_sums[thread] = earlier;
    workgroupBarrier();
    if share.x == share.y {
        return;
    }
    // A late phase goes on from where the early one ended.
    var sum = add_triangles(select(0u, plan[stretch_at(0u)], instancing_params.job.x > 0u), sum_before(thread));
    for (var i = 0u; i < min(chunk.x, WORKGROUP_SIZE); i++) {
        sum = add_triangles(sum, chunk_sums[i]);
    }
    for (var i = share.x; i < share.y; i++) {
        write_stretch(i, sum);
        sum = add_triangles(sum, triangles_in(draw_of(i)));
    }
    if share.y == instancing_params.job.y {
        plan[stretch_at(share.y)] = sum;
        queued = vec4u();
    }
}

fn write_stretch(stretch: u32, first_triangle: u32) {
    let draw = draw_of(stretch);
    let view = stretch % instancing_params.views;
    var kind = taken[stretch / instancing_params.views].kind | (view << INSTANCING_VIEW_SHIFT);
    if (kind & INSTANCING_CLOSED) != 0u && instancing_views.all[view].outside != 0u {
        kind &= ~INSTANCING_TWO_SIDED;
    }
    let at = stretch_at(stretch);
    plan[at + INSTANCING_FIRST_TRIANGLE] = first_triangle;
    plan[at + INSTANCING_MESH_TRIANGLES] = draw.index_count / 3u;
    plan[at + INSTANCING_FIRST_INDEX] = draw.first_index;
    plan[at + INSTANCING_BASE_VERTEX] = draw.base_vertex;
    plan[at + INSTANCING_FIRST_INSTANCE] = draw.first_instance;
    plan[at + INSTANCING_KIND] = kind;
}
