// The share of a point or spot light that reaches a surface, from 0 to 1. from_lamp is the surface's
// position less the lamp's. normal has unit length, or is zero for a point in the air. direction is
// where a spot shines, at any length; a point light's is not read.
fn shadowatlas_lamp(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f) -> f32 {
    if word == 0u {
        return 1.0;
    }
    let lens = (word >> 21u) & 63u;
    var face = vec2f();
    var face_size = vec2f(shadowatlas_size(word));
    var local: vec3f; // right, up and forward
    if lens == 0u {
        face_size = floor(face_size / vec2f(3.0, 2.0) + 0.01);
        let reach = max(abs(from_lamp.x), max(abs(from_lamp.y), abs(from_lamp.z)));
        let p = from_lamp + normal * (reach * 2.0 * SHADOWATLAS_LIFT / face_size.x);
        let size = abs(p);
        local = p.yxz;
        face.x = 2.0;
        if size.x >= max(size.y, size.z) {
            local = p.zyx;
            face.x = 0.0;
        } else if size.y >= size.z {
            local = p.xzy;
            face.x = 1.0;
        }
        if local.z < 0.0 {
            local *= vec3f(-1.0, 1.0, -1.0);
            face.y = 1.0;
        }
    } else {
        let tangent = SHADOWATLAS_WIDEST * exp2(-f32(lens - 1u) / SHADOWATLAS_LENSES_AN_OCTAVE);
        let forward = normalize(direction);
        let side = select(1.0, -1.0, forward.z < 0.0);
        let a = -1.0 / (side + forward.z);
        let up = vec3f(forward.x * forward.y * a, side + forward.y * forward.y * a, -forward.y) / tangent;
        let p = from_lamp + normal * (dot(from_lamp, forward) * tangent * 2.0 * SHADOWATLAS_LIFT / face_size.x);
        local = vec3f(dot(p, cross(forward, up)), dot(p, up), dot(p, forward));
    }
    let nearness = 1.0 / max(local.z, SHADOWATLAS_NEAR);
    return shadowatlas_fade(word, shadowatlas_filter(word, face, face_size, local.xy * nearness, nearness * (SHADOWATLAS_NEAR * 1.00002)));
}
