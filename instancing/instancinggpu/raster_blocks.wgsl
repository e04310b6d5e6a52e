// The second step of a kernel: a team of 32 threads for each block of a large triangle.

const INSTANCING_LANES = vec2i(8, 4);
const INSTANCING_BLOCK = vec2i(INSTANCING_BLOCK_WIDTH, INSTANCING_BLOCK_WIDTH / 2);
const INSTANCING_TEAMS = INSTANCING_THREADS / 32u;

struct InstancingSetUp { box: InstancingBox, tested: InstancingTested }

fn instancing_set_up(block: InstancingBlock) -> InstancingSetUp {
    let triangle = instancing_triangle(block.triangle, block.stretch);
    let view = instancing_view_of(triangle);
    let corners = instancing_corners(triangle.slot, triangle.vertices, view.origin, view.clip_from_relative);
    var piece = corners;
    if block.piece > 0u {
        piece = instancing_clip(instancing_volume(view), corners, block.piece).corners;
    }
    let o = instancing_outline(piece, triangle.kind, view);
    return InstancingSetUp(instancing_box(o, instancing_block(o, block.index, block.columns), block.triangle, view), InstancingTested(corners, view.window_corner, view.size));
}

const INSTANCING_BOXES = 32u;

var<workgroup> instancing_counts: vec2u;
var<workgroup> instancing_boxes: array<InstancingBox, INSTANCING_BOXES>;

// Setting a block up costs more than filling most. So the threads of one team set up a block each, and all teams share them out.
// A workgroup's blocks are far apart in the queue, where those of one triangle are neighbours.
@compute @workgroup_size(INSTANCING_LANES.x, INSTANCING_LANES.y, i32(INSTANCING_TEAMS))
fn instancing_blocks(
    @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) thread: u32,
) {
    if thread == 0u {
        instancing_counts = instancing_queued();
    }
    let queued = workgroupUniformLoad(&instancing_counts);
    let end = queued.x + queued.y;
    for (var first = group.z; first < end; first += groups.z * INSTANCING_BOXES) {
        let count = min((end - first - 1u) / groups.z + 1u, INSTANCING_BOXES);
        if thread < count {
            instancing_boxes[thread] = instancing_set_up(instancing_dequeue(queued, first + thread * groups.z)).box;
        }
        workgroupBarrier();
        for (var i = local.z; i < count; i += INSTANCING_TEAMS) {
            instancing_fill(instancing_boxes[i], vec2i(local.xy), INSTANCING_LANES, InstancingTested());
        }
        workgroupBarrier();
    }
}

// For a kernel that discards. Its instancing_covers must follow instancing_corners in the same invocation, so all of a team
// sets its block up. With blocks to spare, teams split into two or four, each with fewer rows.
@compute @workgroup_size(INSTANCING_LANES.x, INSTANCING_LANES.y, i32(INSTANCING_TEAMS))
fn instancing_tested_blocks(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let queued = instancing_queued();
    let end = queued.x + queued.y;
    let teams = groups.z * INSTANCING_TEAMS;
    let splits = u32(end > 2u * teams) + u32(end > 4u * teams);
    let rows = u32(INSTANCING_LANES.y) >> splits;
    for (var i = (id.z << splits) + id.y / rows; i < end; i += teams << splits) {
        let block = instancing_set_up(instancing_dequeue(queued, i));
        instancing_fill(block.box, vec2i(vec2u(id.x, id.y % rows)), vec2i(INSTANCING_LANES.x, i32(rows)), block.tested);
    }
}
