// Glass is in no shadow map, so a ray finds what it leaves of a light.
fn glass_shadow(sight: Sight, normal: vec3f, to_light: vec3f, distance: f32) -> vec3f {
    return trace_tint(off_surface(sight, normal), to_light, distance, true);
}

// In the tracer's space, and clear of the surface by more than a depth's rounding.
fn off_surface(sight: Sight, normal: vec3f) -> vec3f {
    return trace_lift((sight.origin - trace_origin()) + sight.relative + normal * (1e-4 * length(sight.relative)), normal);
}
