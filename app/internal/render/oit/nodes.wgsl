// The lists, as compute passes read them.

@group(OWN_GROUP) @binding(0) var<storage, read_write> lists: array<u32>;
@group(OWN_GROUP) @binding(1) var surfaces: texture_2d<u32>;
@group(OWN_GROUP) @binding(2) var glasses: texture_2d<u32>;
@group(OWN_GROUP) @binding(3) var layerings: texture_2d<u32>;

fn in_band(id: vec2u) -> bool {
    return id.x < u32(view.size.x) && id.y < lists[BAND_ROWS];
}

fn band_word(id: vec2u, word: u32) -> u32 {
    return pixel_word(lists[CAPACITY], id.y * u32(view.size.x) + id.x, word);
}

struct Fragment {
    surface: Surface,
    glass: Glass,
    stack: Stack,
    sight: Sight,
    depth: f32,
    back: bool,
}

fn glass_of(node: u32) -> Glass {
    if NEEDS_GLASS && (lists[node_word(node, TRAITS)] & IS_GLASS) != 0u {
        return unpack_glass(textureLoad(glasses, node_texel(node), 0).xy);
    }
    return Glass();
}

fn fragment_of(node: u32, pixel: vec2u) -> Fragment {
    var f: Fragment;
    let traits = lists[node_word(node, TRAITS)];
    let words = textureLoad(surfaces, node_texel(node), 0);
    var surface = gbuffer_unpack_core(words.xy);
    if (words.x & HAS_EXTRA) != 0u {
        gbuffer_unpack_extra(&surface, words.zw);
    }
    f.surface = surface;
    f.surface.alpha = alpha_of(traits);
    f.glass = glass_of(node);
    var layering = vec4u();
    if NEEDS_LAYERS && (traits & IS_LAYERED) != 0u {
        layering = textureLoad(layerings, node_texel(node), 0);
    }
    f.depth = bitcast<f32>(lists[node_word(node, DEPTH)]);
    f.back = (traits & IS_BACK) != 0u;
    f.sight = view_sight(view_unproject(vec2f(pixel) + 0.5, f.depth), vec2f(pixel) + 0.5);
    f.stack = stack_of(f.surface, unpack_layering(layering), f.glass.transmission, f.sight.to_eye);
    return f;
}
