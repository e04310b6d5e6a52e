// Picks the pixel that stands for each cell. By turns it is the nearest and the farthest, so that both sides
// of an edge have cells.

// Returns the texel that gather_guide reads.
fn pick_guide(cell: vec2u) -> vec4u {
    let wanted = select(-1.0, 1.0, ((cell.x ^ cell.y) & 1u) == 0u);
    var best = Pixel();
    var at = vec2u();
    for (var i = 0u; i < 4u; i++) {
        let pixel = min(cell * gather_view.stride + vec2u(i & 1u, i >> 1u) * (gather_view.stride / 2u), gather_view.size - 1u);
        let here = pixel_at(pixel);
        if here.present & (!best.present | (wanted * dot(here.position - best.position, gather_view.forward) > gather_footprint(here.position))) {
            best = here;
            at = pixel;
        }
    }
    var texel = vec4u();
    if best.present {
        texel = vec4u(bitcast<vec3u>(best.position), fold(best.normal, 10u) | (fold(plane_at(at, best), 6u) << 20u));
    }
    return texel;
}

// Where a thing is too thin for the depth to tell, its own normal serves.
fn plane_at(pixel: vec2u, here: Pixel) -> vec3f {
    let footprint = gather_footprint(here.position);
    let across = cross(tangent(pixel, here.position, vec2u(1u, 0u)) / footprint, tangent(pixel, here.position, vec2u(0u, 1u)) / footprint);
    let along = dot(across, here.normal);
    return select(here.normal, normalize(across) * sign(along), along * along > 0.5 * dot(across, across));
}

// The step to the nearer of two neighbours, which is the likelier to be on the same surface.
fn tangent(pixel: vec2u, position: vec3f, axis: vec2u) -> vec3f {
    let before = neighbour(pixel - axis, position);
    let after = neighbour(pixel + axis, position);
    return select(before.xyz, after.xyz, after.w < before.w);
}

fn neighbour(pixel: vec2u, position: vec3f) -> vec4f {
    let depth = textureLoad(depths, min(pixel, gather_view.size - 1u), 0).x;
    if any(pixel >= gather_view.size) | (depth == gather_view.sky_depth) {
        return vec4f(0.0, 0.0, 0.0, 3e38);
    }
    let offset = gather_unproject(pixel, depth) - position;
    return vec4f(offset, length(offset));
}
