@vertex
fn caster(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return shadowatlas_draw.clip_from_relative * vec4f(position - shadowatlas_draw.origin, 1.0);
}
