// Takes the place of stage_fragment.wgsl where no hardware interpolates, and no neighbour is at hand.

var<private> step_right: Varyings;
var<private> step_down: Varyings;
var<private> material_discarded: bool;
// Which of the bind group's sets of maps to read.
var<private> material_map_set: u32;

// Interpolates a triangle's corners at a pixel. What follows is for that pixel.
fn material_blend(a: Varyings, b: Varyings, c: Varyings, pixel: vec2u, weights: InstancingWeights) -> Varyings {
    // Differences from a corner keep the digits of a small triangle far away.
    let ab = plus(b, a, -1.0);
    let ac = plus(c, a, -1.0);
    step_right = plus(plus(Varyings(), ab, weights.dx.y), ac, weights.dx.z);
    step_down = plus(plus(Varyings(), ab, weights.dy.y), ac, weights.dy.z);
    material_discarded = false;
    var here = plus(plus(a, ab, weights.here.y), ac, weights.here.z);
    here.clip = vec4f(vec2f(pixel) + 0.5, 0.0, 1.0);
    return here;
}

fn plus(a: Varyings, b: Varyings, times: f32) -> Varyings {
    var sum = hook_plus(a, b, times);
    sum.relative += b.relative * times;
    sum.normal += b.normal * times;
    sum.tangent += b.tangent * times;
    sum.uvs += b.uvs * times;
    sum.color += b.color * times;
    sum.moved_by += b.moved_by * times;
    return sum;
}

fn map_sample(image: texture_2d<f32>, filtering: sampler, map: u32, uvs: vec4f) -> vec4f {
    let uv = map_uv(map, uvs);
    let steps = uv_steps(map, uvs);
    if material_map_set != 0u {
        return spare_sample(map, uv, steps);
    }
    return biased_sample(image, filtering, uv, steps);
}

fn biased_sample(image: texture_2d<f32>, filtering: sampler, uv: vec2f, steps: mat2x2f) -> vec4f {
    let biased = steps * exp2(map_bias(image, steps));
    return textureSampleGrad(image, filtering, uv, biased[0], biased[1]);
}

fn uv_steps(map: u32, uvs: vec4f) -> mat2x2f {
    return transpose(mat2x4f(material.maps[map].u, material.maps[map].v)) * mat2x4f(step_right.uvs, step_down.uvs);
}

fn position_steps(in: Varyings) -> mat2x3f {
    return mat2x3f(step_right.relative, step_down.relative);
}

fn normal_steps(in: Varyings, front_facing: bool, normal: vec3f) -> mat2x3f {
    return mat2x3f(material_normal(plus(in, step_right, 1.0), front_facing) - normal, material_normal(plus(in, step_down, 1.0), front_facing) - normal);
}

fn coarse_uv_steps(map: u32, uvs: vec4f) -> mat2x2f {
    return uv_steps(map, uvs);
}

fn material_mask(color: vec4f) {
    material_discarded |= MASKED && color.a < material.alpha_cutoff;
}
