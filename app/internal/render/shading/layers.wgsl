// A material's layers. Each takes its share of the light, and leaves the rest to those below: the clear coat,
// the sheen, the base's highlight, and last what the base lets through or scatters to either side.

struct Stack {
    base: Brdf, // with the sheen and the anisotropy
    coat: Brdf,
    back: vec3f, // what it scatters towards the eye of the light behind it
    clear: vec3f, // what it lets through, as glass
    emissive: vec3f,
}

const BASE_LOBE = 0u;
const COAT_LOBE = 1u;
const BACK_LOBE = 2u;
const LOBES = select(1u, 3u, NEEDS_LAYERS);

fn stack_of(surface: Surface, l: Layering, transmission: f32, to_eye: vec3f) -> Stack {
    var stack = Stack(Brdf(), Brdf(), vec3f(), vec3f(), surface.emissive);
    if NEEDS_LAYERS {
        stack.base = anisotropic_brdf(surface, l, to_eye);
        let fibres = max(l.sheen_roughness, MIN_SHEEN_ROUGHNESS);
        let caught = albedo_at(stack.base.n_dot_v, fibres).z;
        stack.base = dimmed(stack.base, 1.0 - largest(l.sheen) * min(caught, 1.0));
        stack.base.sheen = vec4f(l.sheen / max(caught, 1.0), 1.0 / (fibres * fibres));
        stack.coat = coat_brdf(l, to_eye);
        let uncoated = 1.0 - stack.coat.specular_albedo.x;
        stack.base = dimmed(stack.base, uncoated);
        stack.emissive *= uncoated;
        stack.back = l.translucency_color * (l.translucency * (1.0 - transmission) * stack.base.entering);
        stack.clear = stack.base.diffuse_albedo * transmission;
        let scattered = (1.0 - transmission) * (1.0 - l.translucency);
        stack.base.diffuse *= scattered;
        stack.base.diffuse_albedo = stack.base.diffuse_albedo * scattered + stack.base.sheen.rgb * caught;
    } else {
        stack.base = brdf_of(surface, to_eye);
        stack.clear = stack.base.diffuse_albedo * transmission;
        stack.base.diffuse *= 1.0 - transmission;
        stack.base.diffuse_albedo -= stack.clear;
    }
    return stack;
}

// Below this a sheen is a line along the outline.
const MIN_SHEEN_ROUGHNESS = 0.07;

fn coat_brdf(l: Layering, to_eye: vec3f) -> Brdf {
    return brdf_of(Surface(vec3f(), 1.0, l.coat_normal, 0.0, vec3f(), l.coat_roughness, vec3f(DEFAULT_REFLECTANCE), l.coat, 1.0, false), to_eye);
}

// It loses as much light as the round lobe of the same area.
fn anisotropic_brdf(surface: Surface, l: Layering, to_eye: vec3f) -> Brdf {
    let alphas = layering_alphas(l, max(surface.roughness, MIN_ROUGHNESS));
    var round = surface;
    round.roughness = select(surface.roughness, sqrt(sqrt(alphas.x * alphas.y)), l.anisotropy > 0.0);
    var b = brdf_of(round, to_eye);
    let tangent = l.tangent - b.normal * dot(b.normal, l.tangent);
    if l.anisotropy > 0.0 && dot(tangent, tangent) > 1e-6 {
        b.alpha2 = alphas.y * alphas.y;
        b.grain = vec4f(normalize(tangent), alphas.x * alphas.x - b.alpha2);
        let along = dot(b.grain.xyz, to_eye);
        b.view_masking = sqrt(mix(b.n_dot_v * b.n_dot_v, 1.0, b.alpha2) + b.grain.w * along * along);
    }
    return b;
}

fn dimmed(before: Brdf, share: f32) -> Brdf {
    var b = before;
    b.specular_f0 *= share;
    b.specular_rise *= share;
    b.diffuse *= share;
    b.specular_albedo *= share;
    b.diffuse_albedo *= share;
    b.entering *= share;
    b.sheen = vec4f(b.sheen.rgb * share, b.sheen.a);
    return b;
}

// Passes shade the lobes in turn, so that the code for lights is there only once.
fn stack_lobe(stack: Stack, lobe: u32) -> Brdf {
    if !NEEDS_LAYERS || lobe == BASE_LOBE {
        return stack.base;
    }
    if lobe == COAT_LOBE {
        return stack.coat;
    }
    var b: Brdf;
    b.normal = -stack.base.normal;
    b.to_eye = b.normal;
    b.eye.w = 1.0;
    b.n_dot_v = 1.0;
    b.roughness = 1.0;
    b.alpha2 = 1.0;
    b.view_masking = 1.0;
    b.transmitted_f0 = 1.0;
    b.diffuse = stack.back;
    b.diffuse_albedo = stack.back;
    return b;
}
