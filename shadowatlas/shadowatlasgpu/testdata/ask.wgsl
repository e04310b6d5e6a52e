struct Question {
    point: vec3f,
    word: u32,
    normal: vec3f,
    is_sun: u32,
    lamp: vec3f,
    direction: vec3f,
}

@group(0) @binding(0) var<storage, read> questions: array<Question>;
@group(0) @binding(1) var<storage, read_write> answers: array<f32>;

@compute @workgroup_size(64)
fn ask(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&questions) {
        return;
    }
    let q = questions[id.x];
    if q.is_sun != 0u {
        answers[id.x] = shadowatlas_sun(0u, q.point, vec3f(), q.normal);
    } else {
        answers[id.x] = shadowatlas_lamp(q.word, q.point - q.lamp, q.normal, q.direction);
    }
}
