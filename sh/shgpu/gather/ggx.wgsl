// glTF's BRDF, for the surfaces that reflections meet.

// What each lobe reflects of an even light, and Fresnel's term head on and at a grazing angle.
struct Lobes { diffuse: vec3f, specular: vec3f, f0: vec3f, f90: f32 }

fn lobes_of(s: TraceShading, to_eye: vec3f) -> Lobes {
    let graze = pow(1.0 - saturate(dot(s.normal, to_eye)) + 1e-9, 5.0) * (1.0 - s.roughness);
    let coat = mix(s.reflectance, s.specular, graze);
    let f0 = mix(vec3f(s.reflectance), s.color, s.metallic);
    let f90 = mix(s.specular, 1.0, s.metallic);
    return Lobes(s.color * ((1.0 - s.metallic) * (1.0 - coat)), mix(f0, vec3f(f90), graze), f0, f90);
}

struct SeenSurface { normal: vec3f, to_eye: vec3f, roughness: f32, path_roughness: f32, lobes: Lobes }

// The radiance for each lux. A highlight is no sharper than the way that led to it, or it would be a rare, bright speck.
fn reflectance(s: SeenSurface, to_light: vec3f) -> vec3f {
    let roughness = max(max(s.roughness, s.path_roughness), 0.045);
    let alpha2 = roughness * roughness * roughness * roughness;
    let half = normalize(to_light + s.to_eye + 1e-9);
    let cosines = max(s.normal * mat3x3f(to_light, s.to_eye, half), vec3f(1e-4));
    let spread = cosines.z * cosines.z * (alpha2 - 1.0) + 1.0;
    let masking = cosines.x * smith_root(cosines.y, alpha2) + cosines.y * smith_root(cosines.x, alpha2);
    let fresnel = mix(s.lobes.f0, vec3f(s.lobes.f90), pow(1.0 - saturate(dot(half, s.to_eye)) + 1e-9, 5.0));
    return (s.lobes.diffuse + fresnel * (0.5 * alpha2 / (spread * spread * masking))) / PI;
}

fn smith_root(cosine: f32, alpha2: f32) -> f32 {
    return sqrt(mix(cosine * cosine, 1.0, alpha2));
}

// A direction by the GGX lobe. Microfacets are picked as they are seen, from a spherical cap (Dupuy and Benyoub,
// 2023), and picked again by the chance that others block the way out, so that all samples weigh the same.
// The grain is a tangent, and by what share the lobe is longer that way and narrower across.
fn sample_lobe(normal: vec3f, toward: vec3f, roughness: f32, grain: vec4f, first: vec2f) -> vec3f {
    let any_tangent = select(vec3f(-normal.y, normal.x, 0.0), vec3f(0.0, -normal.z, normal.y), abs(normal.z) > abs(normal.x));
    let across = normalize(select(any_tangent, grain.xyz - normal * dot(normal, grain.xyz), grain.w > 0.0));
    let frame = mat3x3f(across, cross(normal, across), normal);
    let local = toward * frame;
    let eye = normalize(vec3f(local.xy, max(local.z, 0.01)));
    let alpha = roughness * roughness;
    let stretch = vec3f(alpha * (1.0 + grain.w), alpha / (1.0 + grain.w), 1.0);
    let eye_root = length(eye * stretch);
    let stretched = eye * stretch / eye_root;
    var numbers = first;
    for (var i = 0u; i < 8u; i++) {
        let facet = normalize((on_sphere(numbers.x, (1.0 - numbers.y) * (1.0 + stretched.z) - stretched.z) + stretched) * stretch);
        let away = reflect(-eye, facet);
        if (away.z > 0.0) & (random() * (away.z * eye_root + eye.z * length(away * stretch)) <= away.z * (eye_root + eye.z)) {
            return frame * away;
        }
        numbers = vec2f(random(), random());
    }
    return frame * vec3f(-eye.xy, eye.z);
}
