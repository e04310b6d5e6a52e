// A ray against one node, and against one triangle.

struct TraceRay {
    origin: vec3f,
    direction: vec3f,
    inverse: vec3f,
    // These two are at right angles to the direction.
    across: vec3f,
    up: vec3f,
    octant: u32,
}

fn trace_ray(origin: vec3f, direction: vec3f) -> TraceRay {
    let negative = direction < vec3f();
    let inverse = select(vec3f(1.0), vec3f(-1.0), negative) / max(abs(direction), vec3f(1e-20));
    let unit = normalize(direction);
    let across = select(vec3f(-unit.y, unit.x, 0.0), vec3f(0.0, -unit.z, unit.y), abs(unit.z) > abs(unit.x));
    let signs = select(vec3u(), vec3u(1u, 2u, 4u), negative);
    return TraceRay(origin, direction, inverse, across, cross(unit, across), signs.x | signs.y | signs.z);
}

// Siblings that lie side by side in memory. The low half of `bits` says which exist, and the high
// half which are yet to be looked at.
struct TraceRun { first: u32, bits: u32 }

const TRACE_WAITING = 0x10000u;

// Returns a run of nodes, whose high bits are in the order that a ray of an octant meets them.
fn trace_nodes(first: u32, present: u32, met: u32, octant: u32) -> TraceRun {
    var m = met;
    m = select(m, ((m & 0x55u) << 1u) | ((m >> 1u) & 0x55u), (octant & 1u) != 0u);
    m = select(m, ((m & 0x33u) << 2u) | ((m >> 2u) & 0x33u), (octant & 2u) != 0u);
    m = select(m, ((m & 0x0fu) << 4u) | (m >> 4u), (octant & 4u) != 0u);
    return TraceRun(first, present | (m << 16u));
}

// Takes the next of a run, and returns how many siblings lie before it.
fn trace_take(run: ptr<function, TraceRun>, octant: u32) -> u32 {
    let bits = (*run).bits;
    let turn = firstTrailingBit(bits >> 16u);
    (*run).bits = bits ^ (TRACE_WAITING << turn);
    return countOneBits(bits & ((1u << (turn ^ octant)) - 1u));
}

struct TraceMet { nodes: TraceRun, items: TraceRun }

// Returns the children of a node whose boxes a ray meets. bvh has the node's layout.
fn trace_open(at: u32, ray: TraceRay, most: f32) -> TraceMet {
    let head = trace_cell(at);
    let links = trace_cell(at + 1u);
    // Distances are in lengths of the whole ray, as a GPU clamps to 0 and 1 for free.
    let inverse = ray.inverse / min(most, TRACE_LONGEST);
    let scale = bitcast<vec3f>(vec3u(links.z << 16u, links.z & 0xffff0000u, links.w << 16u)) * inverse;
    let offset = (bitcast<vec3f>(head.xyz) - ray.origin) * inverse - TRACE_BYTE_BIAS * scale;
    let slack = abs(offset) * TRACE_BOX_SLACK;
    let x = trace_near_first(trace_cell(at + 2u), ray.inverse.x);
    let y = trace_near_first(trace_cell(at + 3u), ray.inverse.y);
    let z = trace_near_first(trace_cell(at + 4u), ray.inverse.z);
    let low = trace_four(vec3u(x.x, y.x, z.x), vec3u(x.z, y.z, z.z), scale, offset - slack, offset + slack);
    let high = trace_four(vec3u(x.y, y.y, z.y), vec3u(x.w, y.w, z.w), scale, offset - slack, offset + slack);
    let each = select(vec4u(), vec4u(0x10003u, 0x2000cu, 0x40030u, 0x800c0u), low) |
        select(vec4u(), vec4u(0x100300u, 0x200c00u, 0x403000u, 0x80c000u), high);
    let met = (each.x | each.y | each.z | each.w) & head.w;
    return TraceMet(trace_nodes(links.x, head.w >> 16u, met >> 16u, ray.octant), TraceRun(links.y, (head.w & 0xffffu) | (met << 16u)));
}

fn trace_near_first(planes: vec4u, inverse: f32) -> vec4u {
    return select(planes, planes.zwxy, inverse < 0.0);
}

fn trace_four(near: vec3u, far: vec3u, scale: vec3f, early: vec3f, late: vec3f) -> vec4<bool> {
    let enter = max(saturate(trace_bytes(near.x) * scale.x + early.x), max(trace_bytes(near.y) * scale.y + early.y, trace_bytes(near.z) * scale.z + early.z));
    let leave = min(saturate(trace_bytes(far.x) * scale.x + late.x), min(trace_bytes(far.y) * scale.y + late.y, trace_bytes(far.z) * scale.z + late.z));
    return enter < leave;
}

const TRACE_BYTE_BIAS = 1024.0;

// Returns four bytes plus the bias. As the mantissas of half floats they take fewer instructions than as whole numbers.
fn trace_bytes(word: u32) -> vec4f {
    let pairs = (vec2u(word, word >> 8u) & vec2u(0x00ff00ffu)) | vec2u(0x64006400u);
    return vec4f(unpack2x16float(pairs.x), unpack2x16float(pairs.y)).xzyw;
}

struct TraceCrossing {
    inside: bool,
    from_behind: bool,
    distance: f32,
    weights: vec3f, // of the corners, in proportion
}

// Watertight (Woop, Benthin and Wald, 2013): triangles that share an edge compare the same two
// products. They are compared and not subtracted, which a compiler would fuse and round unevenly.
fn trace_cross(t: TraceTriangle, ray: TraceRay) -> TraceCrossing {
    let corners = mat3x3f(t.a - ray.origin, t.b - ray.origin, t.c - ray.origin);
    let x = ray.across * corners;
    let y = ray.up * corners;
    let left = x.yzx * y.zxy;
    let right = y.yzx * x.zxy;
    let normal = cross(t.b - t.a, t.c - t.a);
    let along = dot(normal, ray.direction);
    let inside = (all(left >= right) != all(left <= right)) & (along != 0.0);
    return TraceCrossing(inside, along > 0.0, dot(normal, corners[0]) / along, abs(left - right));
}
