// The G-buffer is two targets of two words. A plain material writes only the first, which halves
// what most pixels cost.
//
//   core.x   base colour as sRGB (3 x 8), metallic (6), whether `motion` and `extra` were written (2)
//   core.y   octahedral normal (2 x 12), roughness (8)
//   extra.x  pre-exposed emission (3 x 9, and a shared exponent of 5)
//   extra.y  square root of reflectance (3 x 6), specular (6), occlusion (8)
//
// An unlit surface has all of metallic's bits set, and its colour in `extra`, as three half floats.
struct Packed {
    @location(0) core: vec2u,
    @location(1) extra: vec2u,
}

const HAS_EXTRA = 0x80000000u;
const HAS_MOTION = 0x40000000u;
// Even, so that a half is exact.
const METALLIC_STEPS = 62.0;
const IS_UNLIT = 0x3f000000u;
// Even, so that the axes are exact.
const NORMAL_STEPS = 4094.0;
// A multiple of 5, so that the default reflectance is exact.
const REFLECTANCE_STEPS = 60.0;

fn gbuffer_pack(s: Surface, extended: bool) -> Packed {
    var packed: Packed;
    packed.core = vec2u(
        pack4x8unorm(vec4f(srgb_from_linear(s.base_color), saturate(s.metallic) * (METALLIC_STEPS / 255.0))),
        pack_normal(s.normal) | (steps(s.roughness, 255.0) << 24u),
    );
    if s.unlit {
        let color = min(s.emissive, vec3f(HALF_MAX));
        packed.core.x |= HAS_EXTRA | IS_UNLIT;
        packed.extra = vec2u(pack2x16float(color.rg), pack2x16float(color.bb));
    } else if extended {
        let reflectance = vec3u(round(sqrt(saturate(s.reflectance)) * REFLECTANCE_STEPS));
        packed.core.x |= HAS_EXTRA;
        packed.extra = vec2u(
            pack_shared_exponent(pre_expose(s.emissive)),
            reflectance.r | (reflectance.g << 6u) | (reflectance.b << 12u) | (steps(s.specular, 63.0) << 18u) | (steps(s.occlusion, 255.0) << 24u),
        );
    }
    return packed;
}

fn gbuffer_unpack_core(core: vec2u) -> Surface {
    let color = unpack4x8unorm(core.x & ~(HAS_EXTRA | HAS_MOTION));
    return Surface(
        linear_from_srgb(color.rgb), 1.0, unpack_normal(core.y), min(color.a * (255.0 / METALLIC_STEPS), 1.0),
        vec3f(), f32(core.y >> 24u) / 255.0, vec3f(DEFAULT_REFLECTANCE), 1.0, 1.0, (core.x & IS_UNLIT) == IS_UNLIT,
    );
}

fn gbuffer_unpack_extra(s: ptr<function, Surface>, extra: vec2u) {
    if (*s).unlit {
        *s = Surface(vec3f(), 1.0, (*s).normal, 0.0, vec3f(unpack2x16float(extra.x), unpack2x16float(extra.y).x), 1.0, vec3f(), 0.0, 1.0, true);
        return;
    }
    let six_bits = vec4f((vec4u(extra.y) >> vec4u(0u, 6u, 12u, 18u)) & vec4u(63u));
    let root = six_bits.rgb / REFLECTANCE_STEPS;
    (*s).emissive = unpack_shared_exponent(extra.x) / view.pre_exposure;
    (*s).reflectance = root * root;
    (*s).specular = six_bits.a / 63.0;
    (*s).occlusion = f32(extra.y >> 24u) / 255.0;
}

fn steps(share: f32, count: f32) -> u32 {
    return u32(round(saturate(share) * count));
}

fn octahedral(n: vec3f) -> vec2f {
    let flat = n.xy / (abs(n.x) + abs(n.y) + abs(n.z));
    return select(flat, (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f()), n.z < 0.0);
}

fn from_octahedral(flat: vec2f) -> vec3f {
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return normalize(vec3f(flat - sign(flat) * max(-z, 0.0), z));
}

// In the low 24 bits.
fn pack_normal(normal: vec3f) -> u32 {
    let codes = vec2u(round((octahedral(normal) * 0.5 + 0.5) * NORMAL_STEPS));
    return codes.x | (codes.y << 12u);
}

fn unpack_normal(word: u32) -> vec3f {
    return from_octahedral(vec2f(vec2u(word, word >> 12u) & vec2u(0xfffu)) * (2.0 / NORMAL_STEPS) - 1.0);
}
