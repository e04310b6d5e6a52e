// The lists of one band of the picture. Node 0 is none. Each pixel then has a node of its own, so that it keeps
// at least one fragment, and the rest are a pool. A node's surface is in textures.
//
// The buffer has a header, three words for each node, and two for each pixel.

const POOLED = 0u; // how many nodes were asked of the pool
const BAND_TOP = 1u;
const BAND_ROWS = 2u;
const CAPACITY = 3u;
const DEMAND = 4u; // the most that any band asked, over its rows
const HEADER_WORDS = 8u;

const NEXT = 0u; // 24 bits, and then the exponent of the depth's slack
const DEPTH = 1u;
const TRAITS = 2u; // alpha (12), the flags below, and the instance's slot

const NEXT_BITS = 0xffffffu;
const ALPHA_STEPS = 4094.0;
const IS_GLASS = 0x1000u;
const IS_LAYERED = 0x2000u;
const IS_BACK = 0x4000u;
const SLOT_SHIFT = 15u;

const HEAD = 0u;
const TAIL = 1u; // the optical depth of the fragments that were not kept
const TAIL_STEPS = 256.0; // for each halving

fn node_word(node: u32, word: u32) -> u32 {
    return HEADER_WORDS + 3u * node + word;
}

fn pixel_word(capacity: u32, index: u32, word: u32) -> u32 {
    return HEADER_WORDS + 3u * capacity + 2u * index + word;
}

fn node_texel(node: u32) -> vec2u {
    return vec2u(node % NODES_IN_ROW, node / NODES_IN_ROW);
}

fn alpha_of(traits: u32) -> f32 {
    return f32(traits & 0xfffu) / ALPHA_STEPS;
}

fn slack_of(next: u32) -> f32 {
    return bitcast<f32>((next >> 24u) << 23u);
}

// What a fragment adds to the tail. Glass hides next to nothing.
fn tail_of(traits: u32) -> u32 {
    return select(u32(round(-log2(max(1.0 - alpha_of(traits), 1e-4)) * TAIL_STEPS)), 0u, (traits & IS_GLASS) != 0u);
}

// Absorption with a shared exponent; then transmission (8), index of refraction (10), the root of the
// dispersion (6), and the logarithm of the thickness (8), which is 0 for a thin sheet.
fn pack_glass(g: Glass) -> vec2u {
    let thickness = select(0u, u32(clamp(round(8.0 * log2(g.thickness)) + 128.0, 1.0, 255.0)), g.thickness > 0.0);
    return vec2u(
        pack_shared_exponent(min(g.absorption, vec3f(65000.0))),
        steps(g.transmission, 255.0) | (steps((g.ior - 1.0) / 3.0, 1020.0) << 8u) | (steps(sqrt(g.dispersion / 20.0), 63.0) << 18u) | (thickness << 24u),
    );
}

fn unpack_glass(words: vec2u) -> Glass {
    let codes = vec4f((vec4u(words.y) >> vec4u(0u, 8u, 18u, 24u)) & vec4u(255u, 1023u, 63u, 255u));
    let thickness = select(0.0, exp2((codes.w - 128.0) / 8.0), codes.w > 0.0);
    return Glass(unpack_shared_exponent(words.x), codes.x / 255.0, thickness, 1.0 + codes.y / 340.0, codes.z * codes.z * (20.0 / 3969.0));
}
