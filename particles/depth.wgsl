// The point in view space that a texel of the depth buffer shows. w is 0 where it shows nothing.
fn depth_point(texel: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(depth_buffer));
    if any(texel < vec2i(0)) || any(texel >= size) {
        return vec4f(0.0);
    }
    let depth = textureLoad(depth_buffer, texel, 0).x;
    if depth <= 0.0 || depth >= 1.0 {
        return vec4f(0.0);
    }
    let ndc = ((vec2f(texel) + 0.5) / vec2f(size) - 0.5) * vec2f(2.0, -2.0);
    let point = frame.view_from_clip * vec4f(ndc, depth, 1.0);
    return vec4f(point.xyz / point.w, 1.0);
}

// The surface's way across one texel, from the side that is not over an edge.
fn depth_slope(texel: vec2i, along: vec2i, centre: vec3f) -> vec3f {
    let before = depth_point(texel - along);
    let after = depth_point(texel + along);
    let use_after = before.w == 0.0 || (after.w != 0.0 && abs(after.z - centre.z) < abs(before.z - centre.z));
    return select((centre - before.xyz) * before.w, (after.xyz - centre) * after.w, use_after);
}

// The wall that the depth buffer shows where a step ends. A particle that began the step well behind
// it is passing behind something, and meets nothing.
fn depth_wall(start: vec3f, way: vec3f, radius: f32) -> Wall {
    let begin = (frame.view_from_world * vec4f(start, 1.0)).xyz;
    let end = begin + (frame.view_from_world * vec4f(way, 0.0)).xyz;
    let clip = frame.clip_from_view * vec4f(end, 1.0);
    if !all(abs(clip.xy) < vec2f(clip.w)) {
        return Wall();
    }
    let texel = vec2i((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(depth_buffer)));
    let surface = depth_point(texel);
    if surface.w == 0.0 {
        return Wall();
    }
    let right = depth_slope(texel, vec2i(1, 0), surface.xyz);
    let down = depth_slope(texel, vec2i(0, 1), surface.xyz);
    let area = cross(down, right);
    if dot(area, area) == 0.0 {
        return Wall();
    }
    let normal = normalize(area);
    let height = dot(normal, begin - surface.xyz);
    // Seen at a grazing angle, a point just off a surface is far from what its texel shows.
    let near = GRAZE * (length(way) + radius) + length(right) + length(down);
    if height < -min(length(right), length(down)) || distance(end, surface.xyz) > near {
        return Wall();
    }
    return Wall((vec4f(normal, 0.0) * frame.view_from_world).xyz, height - radius);
}

// One over the sine of the flattest angle of view at which collisions are sure.
const GRAZE = 8.0;
