// Geometry is drawn relative to the camera, so that it is as precise far from the origin as near it.
struct View {
    unused: vec4u,
    clip_from_relative: mat4x4f,
    relative_from_clip: mat4x4f,
    // To clip space with no jitter, as the camera is and as it was.
    steady_from_relative: mat4x4f,
    previous_from_relative: mat4x4f,
    origin: vec3f,
    sun_count: u32,
    forward: vec3f,
    orthographic: u32,
    size: vec2f,
    debug: u32,
    layers: u32,
    jitter: vec2f, // from a pixel's centre to its sample
    // Copied in on the GPU. A buffer of its own would be one too many for lavapipe (see gpu/README.md).
    pre_exposure: f32,
    mip_bias: f32,
    fog: Fog,
}

@group(0) @binding(0) var<uniform> view: View;

// What a fragment blends over a view's light. Without an unlit layer, the second goes nowhere.
struct Lit {
    @location(0) radiance: vec4f,
    @location(1) unlit: vec4f,
}

fn view_unproject(pixel: vec2f, depth: f32) -> vec3f {
    let ndc = (pixel / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let point = view.relative_from_clip * vec4f(ndc, depth, 1.0);
    return point.xyz / point.w;
}

fn view_distance(relative: vec3f) -> f32 {
    return dot(relative, view.forward);
}

// In metres, at a point.
fn view_pixel_width(relative: vec3f) -> f32 {
    let m = view.clip_from_relative;
    return 2.0 * (m * vec4f(relative, 1.0)).w / (view.size.y * length(vec3f(m[0].y, m[1].y, m[2].y)));
}

fn view_to_eye(relative: vec3f) -> vec3f {
    return -select(normalize(relative), view.forward, view.orthographic != 0u);
}

// A motion vector, from a point as it is and as it was, each relative to the camera or a direction with a w of 0.
// It has the step to the point's last pixel, and by what share of its depth the last one was greater.
fn view_motion(now: vec4f, before: vec4f) -> vec4f {
    const OUT_OF_VIEW = 30000.0;
    let here = view.steady_from_relative * now;
    let there = view.previous_from_relative * before;
    if !(there.w > 0.0) {
        return vec4f(OUT_OF_VIEW, 0.0, 0.0, 0.0);
    }
    let change = there.xyz / there.w - here.xyz / here.w;
    let pixels = clamp(change.xy * view.size * vec2f(0.5, -0.5), vec2f(-OUT_OF_VIEW), vec2f(OUT_OF_VIEW));
    return vec4f(pixels, select(0.0, clamp(change.z * here.w / here.z, -1.0, OUT_OF_VIEW), here.z > 0.0), 0.0);
}

// Scales radiance into the range of half floats, and keeps it there.
fn pre_expose(radiance: vec3f) -> vec3f {
    return clamp(radiance * view.pre_exposure, vec3f(), vec3f(65000.0));
}
