struct Params {
    tint: vec3f,  // = 1, 0.2, 0.2: what the colour is multiplied by
    gain: f32,    // = 1: and then this
    shift: vec2f, // = 0: how far the picture moves, in pixels
}

fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
    var after = before;
    after.color = mix(before.color, before.color * params.tint * params.gain, in.decal.mask);
    return after;
}

fn post(in: DecalPixel) -> vec3f {
    return decal_picture(in.pixel - params.shift) * params.tint * params.gain;
}
