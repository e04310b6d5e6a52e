// Copies a mesh's tree, and fits it around new vertices. bvh has the layout of a node.

@group(TRACE_GROUP) @binding(TRACE_BINDING + 2) var<storage, read_write> trace_posed: array<vec4u>;

// Returns the place in the buffer of a cell of the tree at rest.
fn trace_copy_of(pose: TracePose, at: u32) -> u32 {
    return at + pose.shift - trace_header.posed;
}

fn trace_word(first: u32, index: u32) -> u32 {
    return trace_cell(first + index / 4u)[index % 4u];
}

// The twin of fold in normals.go.
fn trace_fold(normal: vec3f) -> u32 {
    let n = normal / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-30);
    let xy = select(n.xy, (1.0 - abs(n.yx)) * select(vec2f(1.0), vec2f(-1.0), n.xy < vec2f()), n.z < 0.0);
    return pack2x16unorm(xy * 0.5 + 0.5);
}

@compute @workgroup_size(64)
fn trace_pose_triangles(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let pose = trace_pose(trace_header.poses + id.y * TRACE_POSE_CELLS);
    for (var i = id.x; i < pose.count; i += 64u * groups.x) {
        let at = pose.triangles + i * TRACE_TRIANGLE_CELLS;
        let to = trace_copy_of(pose, at);
        let vertices = trace_cell(pose.indices + i).xyz + pose.first_vertex;
        trace_posed[to] = vec4u(bitcast<vec3u>(trace_vertex_position(vertices.x) - pose.centre), trace_triangle(at).index);
        trace_posed[to + 1u] = vec4u(bitcast<vec3u>(trace_vertex_position(vertices.y) - pose.centre), 0u);
        trace_posed[to + 2u] = vec4u(bitcast<vec3u>(trace_vertex_position(vertices.z) - pose.centre), 0u);
        trace_posed[to + 3u] = vec4u(
            trace_fold(trace_vertex_normal(vertices.x)), trace_fold(trace_vertex_normal(vertices.y)),
            trace_fold(trace_vertex_normal(vertices.z)), trace_normals(at).present,
        );
    }
}

// One workgroup takes a whole tree, so that a barrier can part its levels.
@compute @workgroup_size(256)
fn trace_pose_nodes(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pose = trace_pose(trace_header.poses + id.y * TRACE_POSE_CELLS);
    var first = TRACE_LEVELS;
    for (var level = 0u; level < TRACE_LEVELS; level++) {
        let end = trace_word(pose.levels, level);
        for (var i = first + lane; i < end; i += 256u) {
            trace_fit(pose, trace_word(pose.levels, i));
        }
        first = end;
        storageBarrier();
    }
}

struct TraceBox { low: vec3f, high: vec3f }

fn trace_posed_triangle_box(at: u32) -> TraceBox {
    let a = bitcast<vec3f>(trace_posed[at].xyz);
    let b = bitcast<vec3f>(trace_posed[at + 1u].xyz);
    let c = bitcast<vec3f>(trace_posed[at + 2u].xyz);
    return TraceBox(min(a, min(b, c)), max(a, max(b, c)));
}

fn trace_posed_node_box(at: u32) -> TraceBox {
    let corner = bitcast<vec3f>(trace_posed[at].xyz);
    let steps = trace_posed[at + 1u].zw;
    return TraceBox(corner, corner + 255.0 * bitcast<vec3f>(vec3u(steps.x << 16u, steps.x & 0xffff0000u, steps.y << 16u)));
}

fn trace_fit(pose: TracePose, at: u32) {
    let filled = trace_cell(at).w;
    let links = trace_cell(at + 1u).xy;
    var node = trace_copy_of(pose, links.x);
    var item = trace_copy_of(pose, links.y);
    var boxes: array<TraceBox, 8>;
    var whole = TraceBox(vec3f(1e30), vec3f(-1e30));
    for (var slot = 0u; slot < 8u; slot++) {
        var box = TraceBox(vec3f(1e30), vec3f(-1e30));
        let items = countOneBits((filled >> (2u * slot)) & 3u);
        if (filled & (0x10000u << slot)) != 0u {
            box = trace_posed_node_box(node);
            node += TRACE_NODE_CELLS;
        } else if items > 0u {
            let first = trace_posed_triangle_box(item);
            let last = trace_posed_triangle_box(item + (items - 1u) * TRACE_TRIANGLE_CELLS);
            box = TraceBox(min(first.low, last.low), max(first.high, last.high));
            item += items * TRACE_TRIANGLE_CELLS;
        }
        boxes[slot] = box;
        whole = TraceBox(min(whole.low, box.low), max(whole.high, box.high));
    }
    // The margins outweigh rounding, here and in a walk.
    const MARGIN = 1.0 / 64.0;
    let slack = max((whole.high - whole.low) * (2.0 * MARGIN / 255.0) + 4e-7 * abs(whole.low), vec3f(1e-20));
    let corner = whole.low - slack;
    let steps = (bitcast<vec3u>((whole.high - corner) / 254.9) >> vec3u(16u)) + 1u;
    let step = bitcast<vec3f>(steps << vec3u(16u));
    var low = array(vec3u(), vec3u());
    var high = array(vec3u(), vec3u());
    for (var slot = 0u; slot < 8u; slot++) {
        let byte = vec3u(8u * (slot % 4u));
        low[slot / 4u] |= vec3u(clamp(min(boxes[slot].low - corner, 255.0 * step) / step - MARGIN, vec3f(), vec3f(255.0))) << byte;
        high[slot / 4u] |= vec3u(min(max(boxes[slot].high - corner, vec3f()) / step + (MARGIN + 1.0), vec3f(255.0))) << byte;
    }
    let to = trace_copy_of(pose, at);
    trace_posed[to] = vec4u(bitcast<vec3u>(corner), filled);
    trace_posed[to + 1u] = vec4u(links + pose.shift, steps.x | (steps.y << 16u), steps.z);
    trace_posed[to + 2u] = vec4u(low[0].x, low[1].x, high[0].x, high[1].x);
    trace_posed[to + 3u] = vec4u(low[0].y, low[1].y, high[0].y, high[1].y);
    trace_posed[to + 4u] = vec4u(low[0].z, low[1].z, high[0].z, high[1].z);
}
