// Adds a fragment to its pixel's list.

@group(OWN_GROUP) @binding(OWN_BINDING) var opaque_depth: texture_2d<f32>;
@group(OWN_GROUP) @binding(OWN_BINDING + 1) var<storage, read_write> lists: array<atomic<u32>>;
@group(OWN_GROUP) @binding(OWN_BINDING + 2) var surfaces: texture_storage_2d<rgba32uint, write>;
@group(OWN_GROUP) @binding(OWN_BINDING + 3) var glasses: texture_storage_2d<rg32uint, write>;
@group(OWN_GROUP) @binding(OWN_BINDING + 4) var layerings: texture_storage_2d<rgba32uint, write>;

// A fragment's instance.
struct Owner { slot: u32, scale: f32 }

fn owner_of(in: Vertex) -> Owner {
    let slot = instancing_slot(in.instance_index);
    let axes = instancing_axes(instancing_get(slot));
    return Owner(slot & (0xffffffffu >> SLOT_SHIFT), length(vec3f(length(axes[0]), length(axes[1]), length(axes[2]))) / sqrt(3.0));
}

fn band_index(pixel: vec2u) -> u32 {
    return (pixel.y - atomicLoad(&lists[BAND_TOP])) * u32(view.size.x) + pixel.x;
}

// `slope` is the change of its depth across the pixel.
fn collect(in: Varyings, front_facing: bool, slope: f32, owner: Owner) {
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    let slack = depth_slack(in.clip.z, slope);
    var glass = Glass();
    if GLASS {
        glass = material_glass(in, owner.scale);
    }
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    let pixel = vec2u(in.clip.xy);
    let alpha = steps(surface.alpha, ALPHA_STEPS);
    // The G-buffer has what an effect has not faded.
    if alpha == 0u || discarded() || (FADING && surface.alpha >= SOLID_ALPHA) || in.clip.z + slack < textureLoad(opaque_depth, pixel, 0).x {
        return;
    }
    let traits = alpha | select(0u, IS_GLASS, GLASS) | select(IS_BACK, 0u, front_facing) | (owner.slot << SLOT_SHIFT);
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
