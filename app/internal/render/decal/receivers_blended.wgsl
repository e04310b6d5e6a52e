// A blended surface takes a post effect only where it shows and a projector reaches it. Elsewhere the effect
// lands on what is seen through it.
@fragment
fn blended(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) u32 {
    // What has been picked out, as for an outline, takes it however faint it is.
    let faintest = select(0.05, 0.002, (in.layers & MARKED) != 0u);
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    var point = rest_point(in, front_facing);
    point.offset += in.moved;
    let alpha = material_surface(in, front_facing, view_to_eye(in.relative)).alpha;
    var reached = false;
    for (var layers = POST_LAYERS; layers != 0u; layers &= layers - 1u) {
        reached |= decal_query(firstTrailingBit(layers), point).mask > 0.0;
    }
    if !reached || alpha < faintest {
        discard;
    }
    return decal_receiver(point.normal, in.layers);
}
