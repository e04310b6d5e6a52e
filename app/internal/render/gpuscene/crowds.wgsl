// Writes the transforms of a streamed crowd's instances. A row of workgroups takes one piece.

struct Piece {
    // These are the first three rows.
    world_from_model: mat3x4f,
    copy_from_mesh: mat3x4f,
    // Where its copies and its slots start among the words.
    copies: u32,
    slots: u32,
    count: u32,
}

// As instancing stores one.
struct Instance { rows: mat3x4f, rest: vec4u }

@group(0) @binding(0) var<storage, read_write> instances: array<Instance>;
@group(0) @binding(1) var<storage, read> pieces: array<Piece>;
@group(0) @binding(2) var<storage, read> words: array<u32>;

fn vector_at(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(words[at], words[at + 1u], words[at + 2u]));
}

// As asset.Transform.Matrix.
fn model_from_copy(at: u32) -> mat3x4f {
    let position = vector_at(at);
    let w = bitcast<f32>(words[at + 3u]);
    let v = vector_at(at + 4u);
    var scale = vector_at(at + 7u);
    scale = select(scale, vec3f(1.0), all(scale == vec3f()));
    let squares = 2.0 * v * v;
    let own = 1.0 - squares.yxx - squares.zzy;
    let pairs = 2.0 * v.yxx * v.zzy;
    let turns = 2.0 * w * v;
    return mat3x4f(
        vec4f(vec3f(own.x, pairs.z - turns.z, pairs.y + turns.y) * scale, position.x),
        vec4f(vec3f(pairs.z + turns.z, own.y, pairs.x - turns.x) * scale, position.y),
        vec4f(vec3f(pairs.y - turns.y, pairs.x + turns.x, own.z) * scale, position.z),
    );
}

fn product(outer: mat3x4f, inner: mat3x4f) -> mat3x4f {
    return mat4x4f(inner[0], inner[1], inner[2], vec4f(0.0, 0.0, 0.0, 1.0)) * outer;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn place(@builtin(global_invocation_id) id: vec3u) {
    let piece = pieces[id.y];
    if id.x < piece.count {
        let model_from_mesh = product(model_from_copy(piece.copies + id.x * COPY_WORDS), piece.copy_from_mesh);
        instances[words[piece.slots + id.x]].rows = product(piece.world_from_model, model_from_mesh);
    }
}
