// A Layering in four words, of which all zeros are none. Colours are stored as their square roots.
//
//   x  the coat's octahedral normal (2 x 12), and its strength (8)
//   y  the sheen's colour (3 x 8), and its roughness (8)
//   z  the translucency's colour (3 x 8), and its share (8)
//   w  the octahedral tangent (2 x 8), the anisotropy (8), and the coat's roughness (8)

fn pack_layering(l: Layering) -> vec4u {
    return vec4u(
        pack_normal(l.coat_normal) | (steps(l.coat, 255.0) << 24u),
        pack4x8unorm(vec4f(sqrt(l.sheen), l.sheen_roughness)),
        pack4x8unorm(vec4f(sqrt(l.translucency_color), l.translucency)),
        (pack4x8snorm(vec4f(octahedral(l.tangent), 0.0, 0.0)) & 0xffffu) | pack4x8unorm(vec4f(0.0, 0.0, l.anisotropy, l.coat_roughness)),
    );
}

fn unpack_layering(words: vec4u) -> Layering {
    let sheen = unpack4x8unorm(words.y);
    let through = unpack4x8unorm(words.z);
    let rest = unpack4x8unorm(words.w);
    return Layering(
        unpack_normal(words.x), f32(words.x >> 24u) / 255.0, rest.w, sheen.rgb * sheen.rgb, sheen.a,
        from_octahedral(unpack4x8snorm(words.w).xy), rest.z, through.rgb * through.rgb, through.a,
    );
}

// A Layer's traced reflection has no temporal filter. Above this roughness its noise is worse than the probes'
// error.
const ROUGHEST_LAYER = 0.4;

// How far apart two depths of one point can be, in passes or meshes that round them differently.
fn depth_slack(depth: f32, change: f32) -> f32 {
    return change / 32.0 + 5e-7 * depth;
}
