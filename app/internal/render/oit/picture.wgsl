// The picture that a pass reads, and the one that it writes.

@group(OWN_GROUP) @binding(4) var radiance_behind: texture_2d<f32>;
@group(OWN_GROUP) @binding(5) var unlit_behind: texture_2d<f32>;
@group(OWN_GROUP) @binding(6) var unlit_blended: texture_storage_2d<rgba16float, write>;

// The two layers of a Lit: pre-exposed radiance, and unlit colour.
alias Layers = mat2x4f;

fn weighted(light: Layers, weight: vec3f) -> Layers {
    let all_four = vec4f(weight, dot(weight, vec3f(1.0 / 3.0)));
    return Layers(light[0] * all_four, light[1] * all_four);
}

fn behind_at(pixel: vec2u) -> Layers {
    var light = Layers(textureLoad(radiance_behind, pixel, 0), vec4f());
    if HAS_UNLIT {
        light[1] = textureLoad(unlit_behind, pixel, 0);
    }
    return light;
}

fn store_light(pixel: vec2u, light: Layers) {
    textureStore(radiance, pixel, min(light[0], vec4f(vec3f(HALF_MAX), 1.0)));
    if HAS_UNLIT {
        textureStore(unlit_blended, pixel, min(light[1], vec4f(vec3f(HALF_MAX), 1.0)));
    }
}
