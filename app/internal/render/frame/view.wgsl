// Geometry is drawn relative to the camera, so that it is as precise far from the origin as near it.
struct View {
    unused: vec4u,
    clip_from_relative: mat4x4f,
    relative_from_clip: mat4x4f,
    origin: vec3f,
    sun_count: u32,
    forward: vec3f,
    orthographic: u32,
    size: vec2f,
    debug: u32,
    layers: u32,
    // Copied in on the GPU. A buffer of its own would be one too many for lavapipe (see gpu/README.md).
    pre_exposure: f32,
}

@group(0) @binding(0) var<uniform> view: View;

fn view_unproject(pixel: vec2f, depth: f32) -> vec3f {
    let ndc = (pixel / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let point = view.relative_from_clip * vec4f(ndc, depth, 1.0);
    return point.xyz / point.w;
}

fn view_distance(relative: vec3f) -> f32 {
    return dot(relative, view.forward);
}

fn view_to_eye(relative: vec3f) -> vec3f {
    return -select(normalize(relative), view.forward, view.orthographic != 0u);
}

// Scales radiance into the range of half floats, and keeps it there.
fn pre_expose(radiance: vec3f) -> vec3f {
    return clamp(radiance * view.pre_exposure, vec3f(), vec3f(65000.0));
}
