// This pass has no motion vectors, so their varying carries the owner.
@vertex
fn vertex(in: Vertex) -> Varyings {
    var out = material_vertex(in, view.origin, view.clip_from_relative);
    let owner = owner_of(in);
    out.moved_by = vec3f(f32(owner.slot), owner.scale, 0.0);
    return out;
}

fn discarded() -> bool {
    return false;
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) {
    collect(in, front_facing, fwidth(in.clip.z), Owner(u32(round(in.moved_by.x)), in.moved_by.y));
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
