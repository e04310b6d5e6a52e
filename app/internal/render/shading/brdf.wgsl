// glTF's BRDF, with the light that bounces more than once among the microfacets put back
// (Turquin, "Practical multiple scattering compensation for microfacet models", 2019).

const PI = 3.14159265359;

// Below this a light of no size makes a highlight that no pixel catches.
const MIN_ROUGHNESS = 0.045;

// A surface as seen from one direction: all that does not depend on the light.
struct Brdf {
    normal: vec3f,
    to_eye: vec3f,
    eye: vec4f, // to_eye's part across the normal, and its height along it
    n_dot_v: f32,
    roughness: f32,
    alpha2: f32,
    view_masking: f32,
    // Fresnel's term head on, and what a grazing angle adds, with the lost energy put back.
    specular_f0: vec3f,
    specular_rise: vec3f,
    // The share of light that passes the coat to the diffuse base, likewise.
    transmitted_f0: f32,
    transmitted_rise: f32,
    diffuse: vec3f,
    // What the two lobes reflect of a uniform sky.
    specular_albedo: vec3f,
    diffuse_albedo: vec3f,
    // The share of a uniform sky that gets past the highlight of the non-metal.
    entering: f32,
    // These two are zero but for layered materials.
    grain: vec4f, // the tangent of an anisotropic highlight, and what it adds to alpha2 that way
    sheen: vec4f, // its colour, and 1 over its alpha
}

// Of a uniform sky: GGX's, as the weights of the two ends of Fresnel's term, and a sheen's.
fn albedo_at(n_dot_v: f32, roughness: f32) -> vec3f {
    let texel = vec2f(sqrt(n_dot_v), roughness) * f32(DFG_SIZE - 1u) + 0.5;
    return textureSampleLevel(dfg_table, dfg_sampler, texel / f32(DFG_SIZE), 0.0).xyz;
}

fn brdf_of(s: Surface, to_eye: vec3f) -> Brdf {
    var b: Brdf;
    let roughness = clamp(s.roughness, MIN_ROUGHNESS, 1.0);
    b.normal = s.normal;
    b.to_eye = to_eye;
    let height = dot(s.normal, to_eye);
    b.eye = vec4f(to_eye - s.normal * height, height);
    b.n_dot_v = clamp(height, 1e-4, 1.0);
    b.roughness = s.roughness;
    b.alpha2 = roughness * roughness * roughness * roughness;
    b.view_masking = sqrt(mix(b.n_dot_v * b.n_dot_v, 1.0, b.alpha2));

    let albedo = albedo_at(b.n_dot_v, roughness);
    let lost = 1.0 / (albedo.x + albedo.y) - 1.0;
    let coat_f0 = s.reflectance * s.specular;
    let coat_gain = 1.0 + coat_f0 * lost;
    let metal_gain = 1.0 + s.base_color * lost;
    b.specular_f0 = mix(coat_f0 * coat_gain, s.base_color * metal_gain, s.metallic);
    let specular_f90 = mix(s.specular * coat_gain, metal_gain, s.metallic);
    b.specular_rise = specular_f90 - b.specular_f0;
    b.transmitted_f0 = 1.0 - largest(coat_f0);
    b.transmitted_rise = largest(coat_f0) - s.specular;
    b.diffuse = s.base_color * (1.0 - s.metallic);
    b.specular_albedo = b.specular_f0 * albedo.x + specular_f90 * albedo.y;
    b.entering = (1.0 - s.metallic) * (1.0 - largest((coat_f0 * albedo.x + s.specular * albedo.y) * coat_gain));
    b.diffuse_albedo = s.base_color * b.entering;
    return b;
}

// The radiance sent to the eye, times pi, of some lux that arrive from one direction. n_dot_l is positive.
fn brdf_reflect(b: Brdf, lux: f32, to_light: vec3f, n_dot_l: f32) -> vec3f {
    // The half vector, not normalised. Its part across the normal keeps the digits that 1 - dot^2 loses in a sharp highlight.
    let across = to_light + (b.eye.xyz - b.normal * n_dot_l);
    let across2 = dot(across, across) + 1e-14;
    let along2 = (n_dot_l + b.eye.w) * (n_dot_l + b.eye.w);
    let length2 = across2 + along2;
    var spread = across2 + along2 * b.alpha2;
    var light_masking2 = n_dot_l * n_dot_l * (1.0 - b.alpha2) + b.alpha2;
    var peak = 0.5 * b.alpha2;
    var sheen = vec3f();
    if NEEDS_LAYERS {
        let with_grain = b.grain.xyz * mat2x3f(across, to_light);
        let narrowing2 = b.alpha2 / (b.alpha2 + b.grain.w);
        spread = max(spread - with_grain.x * with_grain.x * (1.0 - narrowing2), spread * narrowing2);
        light_masking2 += b.grain.w * with_grain.y * with_grain.y;
        peak *= sqrt(narrowing2);
        sheen = b.sheen.rgb * ((2.0 + b.sheen.a) * pow(across2 / length2, 0.5 * b.sheen.a) / (8.0 * (n_dot_l + b.n_dot_v - n_dot_l * b.n_dot_v)));
    }
    let masking = n_dot_l * b.view_masking + b.n_dot_v * sqrt(light_masking2);
    let arriving = lux * n_dot_l;
    let lobe = arriving * (peak * length2 * length2 / (spread * spread * masking));
    let graze = saturate(1.0 - 0.5 * sqrt(length2));
    let fresnel = (graze * graze) * (graze * graze) * graze;
    let base = b.diffuse * (arriving * (b.transmitted_f0 + b.transmitted_rise * fresnel)) + (b.specular_f0 + b.specular_rise * fresnel) * lobe;
    return select(base, base + sheen * arriving, NEEDS_LAYERS);
}

fn largest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

// The share of a uniform light that the specular lobe reflects, if some share of the microfacets, around
// a half vector, face it. Both vectors are in a space whose z is the normal.
fn brdf_reflect_halves(b: Brdf, share: f32, half: vec3f, to_eye: vec3f) -> vec3f {
    let v_dot_h = saturate(dot(to_eye, half));
    let n_dot_l = max(2.0 * v_dot_h * half.z - to_eye.z, 1e-4);
    let masking = n_dot_l * b.view_masking + b.n_dot_v * sqrt(n_dot_l * n_dot_l * (1.0 - b.alpha2) + b.alpha2);
    let graze = 1.0 - v_dot_h;
    let fresnel = (graze * graze) * (graze * graze) * graze;
    return (b.specular_f0 + b.specular_rise * fresnel) * (share * 2.0 * n_dot_l * v_dot_h / (masking * half.z));
}
