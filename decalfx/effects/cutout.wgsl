// Cuts a hole with a glowing rim. With a projector that writes UVs, the hole can be a grid, or have
// the shape of the image's white, opaque part.

struct Params {
    edge: f32,     // = 0.5: the mask at which the hole opens
    grid: f32,     // = 0: the number of grid cells across the projector, or 0 for one hole
    rim: f32,      // = 0.25: how far below the edge the glow starts
    glow: vec3f,   // = 6, 2.6, 0.5: the light that the rim gives off
    inside: vec3f, // = 0, 0, 0: the light of a double-sided material's back faces, which makes a shell look solid
}

fn opening(decal: Decal, blur: f32) -> f32 {
    let stencil = image(decal.value.xy, max(decal.footprint, blur));
    let open = decal.mask * stencil.r * stencil.a;
    if params.grid <= 0.0 {
        return open;
    }
    // Each cell opens from its middle, until the bars between them are gone.
    let cell = decal.value.xy * params.grid;
    let from_middle = abs(2.0 * fract(cell) - 1.0);
    let late = 0.25 * decal_hash(vec3f(cell, 0.0)).x * (1.0 - open);
    return min(4.0 * open, params.edge + 1.15 * open - 0.1 - late - max(from_middle.x, from_middle.y));
}

fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
    var after = before;
    if !in.front_facing && any(params.inside > vec3f()) {
        after.color = vec3f();
        after.emissive = params.inside;
    }
    if in.decal.mask == 0.0 {
        return after;
    }
    if opening(in.decal, 0.0) > params.edge {
        discard;
    }
    // The blur gives a rim to an image with sharp edges.
    let heat = saturate(1.0 + (opening(in.decal, 0.06 * params.rim) - params.edge) / max(params.rim, 1e-4));
    after.color *= 1.0 - 0.8 * smoothstep(0.0, 0.6, heat);
    // Weak channels come in last, so the rim runs from a deep colour to nearly white, like hot metal.
    let strongest = max(max(params.glow.r, params.glow.g), max(params.glow.b, 1e-9));
    after.emissive += params.glow * pow(vec3f(max(heat, 1e-6)), 6.0 - 2.5 * params.glow / strongest);
    return after;
}
