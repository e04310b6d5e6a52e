// What takes the place of tint.wgsl where there is no glass.
fn glass_shadow(sight: Sight, normal: vec3f, to_light: vec3f, distance: f32) -> vec3f {
    return vec3f(1.0);
}
