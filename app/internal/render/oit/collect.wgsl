@group(OWN_GROUP) @binding(0) var opaque_depth: texture_2d<f32>;
@group(OWN_GROUP) @binding(1) var<storage, read_write> lists: array<atomic<u32>>;
@group(OWN_GROUP) @binding(2) var surfaces: texture_storage_2d<rgba32uint, write>;
@group(OWN_GROUP) @binding(3) var glasses: texture_storage_2d<rg32uint, write>;
@group(OWN_GROUP) @binding(4) var layerings: texture_storage_2d<rgba32uint, write>;

// This pass has no motion vectors, so their varying carries the instance's slot and its scale.
@vertex
fn vertex(in: Vertex) -> Varyings {
    var out = material_vertex(in, view.origin, view.clip_from_relative);
    let slot = instancing_slot(in.instance_index);
    let rows = instancing_get(slot).rows;
    out.moved_by = vec3f(f32(slot & (0xffffffffu >> SLOT_SHIFT)), length(vec3f(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz))) / sqrt(3.0), 0.0);
    return out;
}

fn band_index(pixel: vec2u) -> u32 {
    return (pixel.y - atomicLoad(&lists[BAND_TOP])) * u32(view.size.x) + pixel.x;
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) {
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    let slack = depth_slack(in.clip.z, fwidth(in.clip.z));
    var glass = Glass();
    if GLASS {
        glass = material_glass(in, in.moved_by.y);
    }
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    let pixel = vec2u(in.clip.xy);
    let alpha = steps(surface.alpha, ALPHA_STEPS);
    // The G-buffer has what an effect has not faded.
    if alpha == 0u || (FADING && surface.alpha >= SOLID_ALPHA) || in.clip.z + slack < textureLoad(opaque_depth, pixel, 0).x {
        return;
    }
    let traits = alpha | select(0u, IS_GLASS, GLASS) | select(IS_BACK, 0u, front_facing) | (u32(round(in.moved_by.x)) << SLOT_SHIFT);
    let capacity = atomicLoad(&lists[CAPACITY]);
    let index = band_index(pixel);
    var node = 1u + index;
    var next = 0u;
    if !atomicCompareExchangeWeak(&lists[pixel_word(capacity, index, HEAD)], 0u, node).exchanged {
        node = 1u + atomicLoad(&lists[BAND_ROWS]) * u32(view.size.x) + atomicAdd(&lists[POOLED], 1u);
        if node >= capacity {
            atomicAdd(&lists[pixel_word(capacity, index, TAIL)], tail_of(traits));
            return;
        }
        next = atomicExchange(&lists[pixel_word(capacity, index, HEAD)], node);
    }
    atomicStore(&lists[node_word(node, NEXT)], next | (((bitcast<u32>(slack) >> 23u) + 1u) << 24u));
    atomicStore(&lists[node_word(node, DEPTH)], bitcast<u32>(in.clip.z));
    atomicStore(&lists[node_word(node, TRAITS)], traits);
    let packed = gbuffer_pack(surface, EXTENDED);
    textureStore(surfaces, node_texel(node), vec4u(packed.core, packed.extra));
    if GLASS {
        textureStore(glasses, node_texel(node), vec4u(pack_glass(glass), 0u, 0u));
    }
}

// Finds the node that the first draw made of this fragment, if it made one.
@fragment
fn add_layers(in: Varyings, @builtin(front_facing) front_facing: bool) {
    material_mip_bias = view.mip_bias;
    let words = pack_layering(material_layering(in, front_facing));
    var node = atomicLoad(&lists[pixel_word(atomicLoad(&lists[CAPACITY]), band_index(vec2u(in.clip.xy)), HEAD)]);
    while node != 0u {
        let next = atomicLoad(&lists[node_word(node, NEXT)]);
        let traits = atomicLoad(&lists[node_word(node, TRAITS)]);
        let depth = bitcast<f32>(atomicLoad(&lists[node_word(node, DEPTH)]));
        if traits >> SLOT_SHIFT == u32(round(in.moved_by.x)) && ((traits & IS_BACK) == 0u) == front_facing && abs(depth - in.clip.z) <= slack_of(next) {
            atomicOr(&lists[node_word(node, TRAITS)], IS_LAYERED);
            textureStore(layerings, node_texel(node), words);
        }
        node = next & NEXT_BITS;
    }
}
