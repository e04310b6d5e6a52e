// Shows things as on an X-ray plate: bright where they are seen edge on. On a blended material it
// makes the surface clear. As a post effect that shows through, it draws what is hidden.

struct Params {
    color: vec3f, // = 0.1, 0.55, 1: the light of the edges
    body: f32,    // = 0.04: the fraction of that light on surfaces that face the camera
    lines: f32,   // = 22: the scan lines in a metre of height
    speed: f32,   // = 0.1: how fast the scan lines rise, in metres a second
    border: f32,  // = 3: the brightness of the line where the mask is a half
}

fn glow(position: vec3f, facing: f32, pixel_size: f32, mask: f32) -> vec3f {
    let wave = cos(6.2831853 * params.lines * (position.y - params.speed * decal_time()));
    // Lines that are finer than the pixels fade away.
    let scan = 1.0 + 0.4 * wave * (1.0 - smoothstep(0.2, 0.5, params.lines * pixel_size));
    let edge_on = saturate(1.0 - abs(facing));
    let border = saturate(1.0 - abs(mask - 0.5) / 0.35);
    let light = (params.body + 1.6 * edge_on * edge_on) * scan + params.border * border * border;
    // What is brightest burns out to white.
    return params.color * light + 0.12 * length(params.color) * light * light;
}

fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
    let share = smoothstep(0.15, 0.5, in.decal.mask);
    let facing = dot(before.normal, in.to_eye);
    let light = glow(in.position, facing, in.pixel_size, in.decal.mask);
    var after = before;
    after.alpha = mix(before.alpha, 0.08 + 0.7 * pow(saturate(1.001 - abs(facing)), 2.0), smoothstep(0.4, 0.8, in.decal.mask));
    after.color = before.color * (1.0 - share);
    after.metallic = mix(before.metallic, 1.0, share); // a black metal has no highlights
    // Blending scales the light by alpha.
    after.emissive = mix(before.emissive, light / max(after.alpha, 0.01), share);
    return after;
}

fn post(in: DecalPixel) -> vec3f {
    let to_eye = decal_eye() - in.position;
    // A step down to a farther surface counts as edge on, which tells flat parts from each other.
    let reach = max(in.size.y / 300.0, 1.0);
    let here = decal_receiver_distance(in.pixel);
    var facing = abs(dot(in.normal, normalize(to_eye)));
    for (var i = 0.0; i < 6.0; i += 1.0) {
        let there = decal_receiver_distance(in.pixel + reach * vec2f(cos(1.0472 * i), sin(1.0472 * i)));
        facing *= 1.0 - 0.35 * smoothstep(0.004, 0.012, there / here - 1.0);
    }
    let light = glow(in.position, facing, length(to_eye) / in.size.y, in.decal.mask);
    let plate = select(vec3f(), saturate(in.color), in.hidden);
    return 1.0 - (1.0 - plate) * exp(-1.5 * light);
}
