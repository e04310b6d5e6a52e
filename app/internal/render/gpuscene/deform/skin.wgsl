// One shape to write.
struct Job {
    first_workgroup: u32,
    vertex_count: u32,
    rest_vertex: u32,
    output_vertex: u32,
    influences: u32,      // in sources; each has a joint in its low half, and a weight in its high
    influences_each: u32, // 0 if it is not skinned
    first_joint: u32,
    morph_starts: u32,    // in sources; the starts count from here
    morph_count: u32,     // 0 if it is not morphed
    first_weight: u32,
}

// A vertex's normal and tangent, as package geometry packs them.
struct Basis {
    normal_xy: u32,
    normal_zw: u32,
    tangent: u32,
}

@group(0) @binding(0) var<storage, read_write> positions: array<f32>;
@group(0) @binding(1) var<storage, read_write> bases: array<Basis>;
@group(0) @binding(2) var<storage> sources: array<u32>;
@group(0) @binding(3) var<storage> job_count: u32;
@group(0) @binding(4) var<storage> jobs: array<Job>;
@group(0) @binding(5) var<storage> weights: array<f32>;
@group(0) @binding(6) var<storage> joints: array<mat3x4f>; // transposed

struct Vertex {
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
    curve: f32, // the normal's fourth value, as a whole number
}

fn job_of(workgroup: u32) -> Job {
    var low = 0u;
    var high = job_count;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if jobs[middle].first_workgroup <= workgroup {
            low = middle;
        } else {
            high = middle;
        }
    }
    return jobs[low];
}

fn morphed(job: Job, index: u32, rest: Vertex) -> Vertex {
    var v = rest;
    let end = job.morph_starts + sources[job.morph_starts + index + 1u];
    for (var at = job.morph_starts + sources[job.morph_starts + index]; at < end; at += 4u) {
        let tag = sources[at];
        let weight = weights[job.first_weight + (tag & 0xffffu)];
        if weight == 0.0 {
            continue;
        }
        let offset = weight * bitcast<vec3f>(vec3u(sources[at + 1u], sources[at + 2u], sources[at + 3u]));
        switch tag >> 16u {
            case 0u: { v.position += offset; }
            case 1u: { v.normal += offset; }
            default: { v.tangent += offset; }
        }
    }
    return v;
}

fn skinned(job: Job, index: u32, v: Vertex) -> Vertex {
    var sum = mat3x4f();
    var total = 0.0;
    for (var i = 0u; i < job.influences_each; i++) {
        let influence = sources[job.influences + index * job.influences_each + i];
        let weight = f32(influence >> 16u);
        if weight > 0.0 {
            sum += weight * joints[job.first_joint + (influence & 0xffffu)];
            total += weight;
        }
    }
    let rows = sum * (1.0 / total);
    // Cofactors keep a normal at right angles to its surface under any scale, and on its front.
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    // The radius of curvature grows with the joints' scale.
    let steps = round(log2(max(abs(dot(rows[0].xyz, cofactors[0])), 1e-30)) * (RADIUS_STEPS / 3.0));
    let curve = select(0.0, clamp(v.curve + steps * BEND_STEPS, 0.0, 32767.0), v.curve > 0.0);
    return Vertex(vec4f(v.position, 1.0) * rows, v.normal * cofactors, vec4f(v.tangent, 0.0) * rows, curve);
}

// A vector that has collapsed keeps the direction that it had at rest.
fn direction(v: vec3f, rest: vec3f) -> vec3f {
    let largest = max(max(abs(v.x), abs(v.y)), abs(v.z));
    return select(rest, normalize(v / largest), largest > 1e-30);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn skin(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    let workgroup = id.y * size.x + id.x;
    let job = job_of(workgroup);
    let index = (workgroup - job.first_workgroup) * WORKGROUP_SIZE + lane;
    if index >= job.vertex_count {
        return;
    }
    let at = job.rest_vertex + index;
    let basis = bases[at];
    let tangent = unpack4x8snorm(basis.tangent);
    let rest = Vertex(
        vec3f(positions[3u * at], positions[3u * at + 1u], positions[3u * at + 2u]),
        vec3f(unpack2x16snorm(basis.normal_xy), unpack2x16snorm(basis.normal_zw).x),
        tangent.xyz,
        f32(basis.normal_zw >> 16u),
    );
    var v = rest;
    if job.morph_count > 0u {
        v = morphed(job, index, v);
    }
    if job.influences_each > 0u {
        v = skinned(job, index, v);
    }
    let to = job.output_vertex + index;
    positions[3u * to] = v.position.x;
    positions[3u * to + 1u] = v.position.y;
    positions[3u * to + 2u] = v.position.z;
    let normal = direction(v.normal, rest.normal);
    bases[to] = Basis(pack2x16snorm(normal.xy), pack2x16snorm(vec2f(normal.z, v.curve / 32767.0)), pack4x8snorm(vec4f(direction(v.tangent, rest.tangent), tangent.w)));
}
