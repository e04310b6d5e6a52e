// Turns winter to spring wherever a projector reaches.

struct Params {
    spring: vec3f, // = 0.1, 0.3, 0.05: the colour under the snow
    patches: vec3f, // = 0.1, 0.3, 0.05: that of its patches
}

fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
    if in.decal.mask == 0.0 {
        return before;
    }
    let coarse = decal_noise(0.9 * in.position);
    let fine = decal_noise(4.0 * in.position);
    let melt = in.decal.mask - 0.05 - 0.5 * coarse - 0.2 * fine;
    let spring = mix(params.spring, params.patches, smoothstep(0.3, 0.8, 0.6 * coarse + 0.4 * fine));
    var after = before;
    // The ground is dark and wet where the snow has just left it.
    after.color = mix(before.color, spring * (0.45 + 0.55 * smoothstep(0.0, 0.25, melt)), smoothstep(0.0, 0.04, melt));
    return after;
}
