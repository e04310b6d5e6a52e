struct Labelled {
    @location(0) core: vec2u,
    @location(1) extra: vec2u,
    @location(2) layers: u32,
}

@fragment
fn labelled(in: Varyings, @builtin(front_facing) front_facing: bool) -> Labelled {
    let packed = packed_surface(in, front_facing);
    return Labelled(packed.core, packed.extra, in.layers);
}
