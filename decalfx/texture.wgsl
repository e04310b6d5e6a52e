// Reads a listener's Textures, which repeat. Its word for each is the layer, in bit 11 whether it is packed,
// and from bits 12 and 22 the picture's own width and height, less 1.

const DECAL_NO_TEXTURE = 0x7ffu;
const DECAL_PACKED_TEXTURE = 0x800u;

fn decal_repeated(word: u32, uv: vec2f, dx: vec2f, dy: vec2f) -> vec4f {
    let layer = word & DECAL_NO_TEXTURE;
    if layer == DECAL_NO_TEXTURE {
        return vec4f(1.0);
    }
    let own_texel = 1.0 / vec2f(((vec2u(word) >> vec2u(12u, 22u)) & vec2u(0x3ffu)) + 1u);
    let row = decal_taps(dx, dy);
    var texel = vec4f();
    for (var i = 0.5; i < row.count; i += 1.0) {
        let at = fract(uv + row.long * (i / row.count - 0.5));
        var tap = textureSampleLevel(decal_images, decal_sampler, at, layer, row.level);
        // The sampler clamps, so within half a texel of an edge the opposite one is mixed in here.
        let across = saturate(0.5 - min(at, 1.0 - at) / max(own_texel, vec2f(min(row.width, 1.0))));
        if any(across > vec2f()) {
            let far = vec2f(at < vec2f(0.5));
            let beside = textureSampleLevel(decal_images, decal_sampler, vec2f(far.x, at.y), layer, row.level);
            let below = textureSampleLevel(decal_images, decal_sampler, vec2f(at.x, far.y), layer, row.level);
            let corner = textureSampleLevel(decal_images, decal_sampler, far, layer, row.level);
            tap = mix(mix(tap, beside, across.x), mix(below, corner, across.x), across.y);
        }
        texel += tap / row.count;
    }
    return select(decal_straight(texel), texel, (word & DECAL_PACKED_TEXTURE) != 0u);
}
