@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var panorama: texture_2d<f32>;

// With fewer, the energy of a sun one pixel wide depends on where it falls between the taps.
const TAPS_PER_PIXEL = 3.0;

// Averages the panorama over each texel.
@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn unwrap(@builtin(global_invocation_id) id: vec3u) {
    let centre = texel_point(id);
    let axes = face_axes(id.z);
    let size = vec2f(textureDimensions(panorama));
    // Rows are blurred to no finer than the cube's texels, but no further.
    let pixels_per_radian = max(size.x / 2.0 * length(centre) / max(length(centre.xz), 1e-6), size.y) / 3.14159;
    let pixels = min(pixels_per_radian * texel_width(), 4.0 / 3.14159) / length(centre);
    let count = u32(ceil(TAPS_PER_PIXEL * pixels));
    var sum = vec3f();
    for (var i = 0u; i < count * count; i++) {
        let offset = ((vec2f(vec2u(i % count, i / count)) + 0.5) / f32(count) - 0.5) * texel_width();
        sum += textureSampleLevel(panorama, linear, sh_panorama_uv(centre + axes * vec3f(offset, 0.0)), 0.0).rgb;
    }
    store(id, sum / f32(count * count));
}
