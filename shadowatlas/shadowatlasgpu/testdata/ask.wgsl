struct Question {
    point: vec3f,
    word: u32,
    normal: vec3f,
    is_sun: u32,
    lamp: vec3f,
    radius: f32,
    direction: vec3f,
    pixel_width: f32,
    half_x: vec3f,
    half_y: vec3f,
}

@group(0) @binding(0) var<storage, read> questions: array<Question>;
@group(0) @binding(1) var<storage, read_write> answers: array<f32>;

@compute @workgroup_size(64)
fn ask(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&questions) {
        return;
    }
    let q = questions[id.x];
    let pixel = ShadowatlasPixel(q.pixel_width, fract(f32(id.x) * 0.618034), false);
    if q.is_sun != 0u && q.radius + q.pixel_width > 0.0 {
        answers[id.x] = shadowatlas_soft_sun(0u, q.point, vec3f(), q.normal, q.radius, pixel);
    } else if q.radius > 0.0 || any(q.half_x != vec3f()) {
        var shape = ShadowatlasShape(q.half_x, q.half_y, false);
        if q.radius > 0.0 {
            shape = shadowatlas_ball(q.point - q.lamp, q.radius);
        }
        answers[id.x] = shadowatlas_soft_lamp(q.word, q.point - q.lamp, q.normal, q.direction, shape, pixel);
    } else if q.is_sun != 0u {
        answers[id.x] = shadowatlas_sun(0u, q.point, vec3f(), q.normal);
    } else {
        var lit = shadowatlas_lamp(q.word, q.point - q.lamp, q.normal, q.direction);
        if q.pixel_width > 0.0 {
            lit = shadowatlas_lamp_edge(q.word, q.point - q.lamp, q.normal, q.direction, lit, pixel);
        }
        answers[id.x] = lit;
    }
}
