@group(OWN_GROUP) @binding(0) var opaque_depth: texture_2d<f32>;

@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, view.origin, view.clip_from_relative);
}

// The depth says which fragments the G-buffer kept, through masks and holes too.
@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4u {
    material_mip_bias = view.mip_bias;
    let words = pack_layering(material_layering(in, front_facing));
    if abs(in.clip.z - textureLoad(opaque_depth, vec2u(in.clip.xy), 0).x) > depth_slack(in.clip.z, 8.0 * fwidth(in.clip.z)) {
        discard;
    }
    return words;
}
