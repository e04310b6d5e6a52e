// The light of glowing surfaces and of the sky's brightest spot, which chance alone would seldom find.
// A surface that is found both ways is weighed by how likely each was (Veach and Guibas, 1995).

// Light that counts if nothing is in its way.
struct Unshadowed { origin: vec3f, direction: vec3f, distance: f32, light: vec3f }

// The chance that a sample goes to the surfaces, and not to the sky's spot.
fn emitter_share() -> f32 {
    return select(0.0, select(1.0, 0.5, largest(sh_sky.sun_lux) > 0.0), trace_header.emitter_count != 0u);
}

// From a chance per square metre to one per steradian.
fn emitter_density(per_area: f32, distance: f32, cosine: f32) -> f32 {
    return emitter_share() * per_area * distance * distance / max(cosine, 1e-9);
}

// A sample that is fainter than `faint` gets its ray only by chance, and then counts for more.
fn sample_glow(origin: vec3f, normal: vec3f, numbers: vec3f, faint: f32) -> Unshadowed {
    var glow = Unshadowed(origin, sh_sky.toward_sun, TRACE_MISS, sh_sky.sun_lux * (dot(normal, sh_sky.toward_sun) / (PI * max(1.0 - emitter_share(), 0.5))));
    if random() < emitter_share() {
        let emitter = trace_emitter(numbers);
        let offset = emitter.position - origin;
        let distance = length(offset);
        let direction = offset / distance;
        let facing = -dot(direction, emitter.normal);
        let cosine = select(facing, abs(facing), emitter.double_sided);
        let by_chance = dot(normal, direction) / PI;
        let weight = by_chance / (by_chance + emitter_density(emitter.density, distance, cosine));
        glow = Unshadowed(origin, direction, 0.998 * distance, select(vec3f(), emitter.emission * weight, (emitter.density > 0.0) & (cosine > 0.0) & (by_chance > 0.0)));
    }
    let brightness = largest(glow.light);
    glow.light = select(vec3f(), glow.light * max(faint / brightness, 1.0), brightness > faint * random());
    return glow;
}
