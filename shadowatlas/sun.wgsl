struct ShadowatlasCascade {
    origin: vec3f,
    right: vec3f,
    up: vec3f,
    depth: vec3f,
    centre: vec2f,
}

struct ShadowatlasSun {
    word: u32,
    longest: f32, // the way from a caster to its shadow
    faces: array<ShadowatlasCascade, 4>,
}

@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING + 2u) var<storage, read> shadowatlas_suns: array<ShadowatlasSun>;

// As a share of a cascade's width. Taps would leave the cascade for a larger radius.
const SHADOWATLAS_WIDEST_PENUMBRA = 0.125;

// The share of a directional light that reaches a surface in the bound view, from 0 to 1. The surface
// is at origin + relative: with the camera's position as origin, that is precise far from the world's.
fn shadowatlas_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f) -> f32 {
    return shadowatlas_soft_sun(index, origin, relative, normal, 0.0, 0.0);
}

// The same for a sun that has a size: tangent is that of half its angle. noise runs from 0 to 1, and
// should differ from pixel to pixel.
fn shadowatlas_soft_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f, tangent: f32, noise: f32) -> f32 {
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
        let texel = inverseSqrt(min(scales.x, scales.y)) * 2.0 / size;
        let p = (origin - cascade.origin) + relative + normal * (texel * SHADOWATLAS_LIFT);
        let place = vec2f(dot(p, cascade.right), dot(p, cascade.up));
        let off = abs(place - cascade.centre);
        let weight = left * saturate((SHADOWATLAS_USED - max(off.x, off.y)) / SHADOWATLAS_BLEND);
        if weight > 0.0 {
            let depth = saturate(dot(p, cascade.depth) + 0.5 + 2e-7);
            let face = vec2f(vec2u(i & 1u, i >> 1u));
            var here = -1.0;
            if tangent > 0.0 {
                let per_metre = sqrt(scales);
                var cone: ShadowatlasCone;
                cone.word = word;
                cone.face = face;
                cone.face_size = vec2f(size);
                cone.map_from_offset = mat3x3f(vec3f(per_metre.x, 0.0, 0.0), vec3f(0.0, per_metre.y, 0.0), vec3f(place, 1.0));
                cone.scale = length(cascade.depth);
                cone.base = depth / cone.scale;
                cone.texel = texel;
                cone.slope = shadowatlas_slope(normal * mat2x3f(cascade.right, cascade.up) / per_metre, dot(normal, cascade.depth) / cone.scale);
                cone.light = mat2x2f(tangent, 0.0, 0.0, tangent);
                cone.round = true;
                cone.widest = min(shadowatlas_suns[index].longest, SHADOWATLAS_WIDEST_PENUMBRA * size * texel / tangent);
                here = shadowatlas_penumbra(cone, noise);
            }
            if here < 0.0 {
                here = shadowatlas_filter(word, face, vec2f(size), place, depth);
            }
            lit += weight * here;
            left -= weight;
        }
    }
    return shadowatlas_fade(word, lit + left);
}
