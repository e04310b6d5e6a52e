@group(2) @binding(0) var captured_color: texture_2d<f32>;
@group(2) @binding(1) var captured_depth: texture_depth_2d;

// A texel of a probe's cube. The face's axes are those of camera.CubeFace.
struct Texel {
    corner: vec2i, // of the face
    at: vec2i,
    axes: mat3x3f,
}

fn texel_towards(slot: u32, direction: vec3f) -> Texel {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let side = sign(direction[axis]);
    let one = vec3u(0u, 1u, 2u);
    let axes = mat3x3f(vec3f(one == vec3u((axis + 2u) % 3u)) * side, vec3f(one == vec3u((axis + 1u) % 3u)), vec3f(one == vec3u(axis)) * side);
    let local = direction * axes;
    let face = axis + 3u * u32(side < 0.0);
    let at = (local.xy / local.z * vec2f(0.5, -0.5) + 0.5) * f32(FACE);
    return Texel(vec2i(vec2u(slot % ACROSS * 6u + face, slot / ACROSS) * FACE), clamp(vec2i(at), vec2i(), vec2i(i32(FACE) - 1)), axes);
}

fn depth_at(t: Texel, step: vec2i) -> f32 {
    return textureLoad(captured_depth, t.corner + clamp(t.at + step, vec2i(), vec2i(i32(FACE) - 1)), 0);
}

// How depth changes over a texel, on the side where it is the same plane.
fn depth_slope(t: Texel, step: vec2i, depth: f32) -> f32 {
    let near = vec2f(depth - depth_at(t, -step), depth_at(t, step) - depth);
    let far = vec2f(depth - depth_at(t, -2 * step), depth_at(t, 2 * step) - depth);
    let along = dot(t.at, step);
    let bend = select(abs(far - 2.0 * near), vec2f(FAR), vec2((along < 2), (along > i32(FACE) - 3)));
    return select(near.y, near.x, bend.x < bend.y);
}

fn source_look(slot: u32, origin: vec3f, direction: vec3f) -> Seen {
    let t = texel_towards(slot, direction);
    let depth = depth_at(t, vec2i());
    if depth == 0.0 {
        return Seen(FAR, vec3f(), false);
    }
    // On a plane, depth is linear in the place on the face.
    let slope = vec2f(depth_slope(t, vec2i(1, 0), depth), -depth_slope(t, vec2i(0, 1), depth)) * (0.5 * f32(FACE));
    let place = ((vec2f(t.at) + 0.5) / f32(FACE) * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let away = t.axes * vec3f(slope, depth - dot(slope, place));
    return Seen(NEAR / max(dot(away, direction), 0.25 * depth), -normalize(away), textureLoad(captured_color, t.corner + t.at, 0).a == 0.0);
}

fn source_light(slot: u32, origin: vec3f, direction: vec3f, random: vec2f) -> vec3f {
    let t = texel_towards(slot, direction);
    return 4.0 * SH_PI * select(textureLoad(captured_color, t.corner + t.at, 0).rgb, sh_sky_coarse(direction), depth_at(t, vec2i()) == 0.0);
}

fn source_glow(origin: vec3f, random: vec3f) -> Glow {
    return Glow();
}

fn source_blocked(slot: u32, origin: vec3f, direction: vec3f, most: f32) -> bool {
    return depth_at(texel_towards(slot, direction), vec2i()) != 0.0;
}
