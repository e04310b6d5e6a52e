@fragment
fn labelled(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) u32 {
    let label = decal_receiver(rest_point(in, front_facing).normal, in.layers);
    cut_holes(in, front_facing);
    return label;
}
