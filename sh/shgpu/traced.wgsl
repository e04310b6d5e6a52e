fn source_look(slot: u32, origin: vec3f, direction: vec3f) -> Seen {
    let hit = trace_nearest(origin, direction, FAR);
    return Seen(select(max(hit.distance, 1e-9), FAR, hit.distance >= TRACE_MISS), hit.normal, hit.distance < TRACE_MISS && hit.back);
}

// Glowing surfaces are found both by chance and on purpose. Each way is weighed by how likely it was
// against the other (Veach and Guibas, 1995), so that neither a small lamp nor a whole wall is noisy.
fn either_way(area_density: f32, distance: f32, cosine: f32) -> f32 {
    return cosine / (cosine / (4.0 * SH_PI) + area_density * distance * distance + 1e-30);
}

fn source_light(slot: u32, origin: vec3f, direction: vec3f, random: vec2f) -> vec3f {
    let hit = trace_nearest(origin, direction, FAR);
    if hit.distance >= TRACE_MISS {
        return 4.0 * SH_PI * sh_sky_coarse(direction);
    }
    let surface = trace_surface(hit);
    let position = origin + direction * hit.distance;
    let lux = trace_direct(position, hit.normal, random) + sh_light(ShPoint(batch.origin, position, hit.normal, -direction, hit.normal)).irradiance;
    return 4.0 * surface.albedo * lux + surface.emission * either_way(surface.density, hit.distance, -dot(direction, hit.normal));
}

fn source_glow(origin: vec3f, random: vec3f) -> Glow {
    let emitter = trace_emitter(random);
    let offset = emitter.position - origin;
    let distance = length(offset);
    let facing = -dot(offset, emitter.normal) / distance;
    let cosine = select(facing, abs(facing), emitter.double_sided);
    if !(emitter.density > 0.0 && cosine > 0.0) {
        return Glow();
    }
    return Glow(offset / distance, distance * 0.998, emitter.emission * either_way(emitter.density, distance, cosine));
}

fn source_blocked(slot: u32, origin: vec3f, direction: vec3f, most: f32) -> bool {
    return trace_hidden(origin, direction, most);
}
