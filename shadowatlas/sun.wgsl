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
    columns: u32,
    faces: array<ShadowatlasCascade, 6>,
}

@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING + 2u) var<storage, read> shadowatlas_suns: array<ShadowatlasSun>;

// As a share of a cascade's width. Taps would leave the cascade for a larger radius.
const SHADOWATLAS_WIDEST_PENUMBRA = 0.125;

// The share of a directional light that reaches a surface in the bound view, from 0 to 1. The surface
// is at origin + relative: with the camera's position as origin, that is precise far from the world's.
fn shadowatlas_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f) -> f32 {
    return shadowatlas_soft_sun(index, origin, relative, normal, 0.0, ShadowatlasPixel());
}

// Whether it has a shadow in the bound view.
fn shadowatlas_sun_casts(index: u32) -> bool {
    return index < arrayLength(&shadowatlas_suns) && shadowatlas_suns[index].word != 0u;
}

// As shadowatlas_sun, for a sun that has a size: tangent is that of half its angle, or 0.
fn shadowatlas_soft_sun(index: u32, origin: vec3f, relative: vec3f, normal: vec3f, tangent: f32, pixel: ShadowatlasPixel) -> f32 {
    if !shadowatlas_sun_casts(index) {
        return 1.0;
    }
    let word = shadowatlas_suns[index].word;
    let columns = shadowatlas_suns[index].columns;
    let size = floor(shadowatlas_size(word) / vec2f(f32(columns), 2.0) + 0.01);
    var lit = 0.0;
    var left = 1.0;
    for (var i = 0u; i < 2u * columns && left > 0.0; i++) {
        let cascade = shadowatlas_suns[index].faces[i];
        let scales = vec2f(dot(cascade.right, cascade.right), dot(cascade.up, cascade.up));
        if scales.x == 0.0 {
            break;
        }
        let texels = inverseSqrt(scales) * 2.0 / size;
        let texel = max(texels.x, texels.y);
        let p = (origin - cascade.origin) + relative + normal * (texel * SHADOWATLAS_LIFT);
        let place = vec2f(dot(p, cascade.right), dot(p, cascade.up));
        let off = abs(place - cascade.centre);
        let weight = left * saturate((SHADOWATLAS_USED - max(off.x, off.y)) / SHADOWATLAS_BLEND);
        if weight > 0.0 {
            let depth = saturate(dot(p, cascade.depth) + 0.5 + 2e-7);
            let face = select(vec2f(f32(i), 0.0), vec2f(f32(i - columns), 1.0), i >= columns);
            let per_metre = sqrt(scales);
            let depth_scale = length(cascade.depth);
            let n_dot_l = dot(normal, cascade.depth) / depth_scale;
            let slope = shadowatlas_slope(normal * mat2x3f(cascade.right, cascade.up) / per_metre, n_dot_l);
            let magnified = shadowatlas_magnified(texel, n_dot_l, pixel);
            var here = -1.0;
            if tangent > 0.0 {
                var cone: ShadowatlasCone;
                cone.word = word;
                cone.face = face;
                cone.face_size = size;
                cone.map_from_offset = mat3x3f(vec3f(per_metre.x, 0.0, 0.0), vec3f(0.0, per_metre.y, 0.0), vec3f(place, 1.0));
                cone.scale = depth_scale;
                cone.base = depth / cone.scale;
                cone.texel = texel;
                cone.magnified = magnified;
                cone.slope = slope;
                cone.light = mat2x2f(tangent, 0.0, 0.0, tangent);
                cone.round = true;
                cone.widest = min(shadowatlas_suns[index].longest, SHADOWATLAS_WIDEST_PENUMBRA * size.x * texel / tangent);
                here = shadowatlas_penumbra(cone, pixel);
            }
            if here < 0.0 {
                here = shadowatlas_filter(word, face, size, place, depth);
                let window = shadowatlas_window(word, face, size, place, depth, slope * depth_scale / per_metre, magnified * here * (1.0 - here));
                if window.side > 0.0 {
                    here = shadowatlas_straighten(window, here, magnified, 0.0);
                }
            }
            lit += weight * here;
            left -= weight;
        }
    }
    return shadowatlas_fade(word, lit + left);
}
