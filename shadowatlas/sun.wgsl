struct ShadowatlasCascade {
    origin: vec3f,
    right: vec3f,
    up: vec3f,
    depth: vec3f,
    centre: vec2f,
}

struct ShadowatlasSun {
    word: u32,
    faces: array<ShadowatlasCascade, 4>,
}

@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING + 2u) var<storage, read> shadowatlas_suns: array<ShadowatlasSun>;

// The share of a directional light that reaches a surface in the bound view, from 0 to 1. The surface
// is at origin + relative: with the camera's position as origin, that is precise far from the world's.
fn shadowatlas_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f) -> f32 {
    if index >= arrayLength(&shadowatlas_suns) || shadowatlas_suns[index].word == 0u {
        return 1.0;
    }
    let word = shadowatlas_suns[index].word;
    let size = shadowatlas_size(word) * 0.5;
    var lit = 0.0;
    var left = 1.0;
    for (var i = 0u; i < 4u && left > 0.0; i++) {
        let cascade = shadowatlas_suns[index].faces[i];
        let scales = vec2f(dot(cascade.right, cascade.right), dot(cascade.up, cascade.up));
        if scales.x == 0.0 {
            break;
        }
        let p = (origin - cascade.origin) + relative + normal * (inverseSqrt(min(scales.x, scales.y)) * 2.0 * SHADOWATLAS_LIFT / size);
        let place = vec2f(dot(p, cascade.right), dot(p, cascade.up));
        let off = abs(place - cascade.centre);
        let weight = left * saturate((SHADOWATLAS_USED - max(off.x, off.y)) / SHADOWATLAS_BLEND);
        if weight > 0.0 {
            let depth = saturate(dot(p, cascade.depth) + 0.5 + 2e-7);
            lit += weight * shadowatlas_filter(word, vec2f(vec2u(i & 1u, i >> 1u)), vec2f(size), place, depth);
            left -= weight;
        }
    }
    return shadowatlas_fade(word, lit + left);
}
