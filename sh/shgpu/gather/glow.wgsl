// The light of glowing surfaces and of the sky's brightest spot, which chance alone would seldom find.
// A surface that is found both ways is weighed by how likely each was (Veach and Guibas, 1995).

struct Glow { direction: vec3f, light: vec3f }

// The chance that a sample goes to the surfaces, and not to the sky's spot.
fn emitter_share() -> f32 {
    return select(0.0, select(1.0, 0.5, largest(sh_sky.sun_lux) > 0.0), trace_header.emitter_count != 0u);
}

// From a chance per square metre to one per steradian.
fn emitter_density(per_area: f32, distance: f32, cosine: f32) -> f32 {
    return emitter_share() * per_area * distance * distance / max(cosine, 1e-9);
}

fn sample_glow(origin: vec3f, normal: vec3f, numbers: vec3f) -> Glow {
    var glow = Glow(sh_sky.toward_sun, sh_sky.sun_lux * (dot(normal, sh_sky.toward_sun) / (PI * max(1.0 - emitter_share(), 0.5))));
    var distance = TRACE_MISS;
    if random() < emitter_share() {
        let emitter = trace_emitter(numbers);
        let offset = emitter.position - origin;
        distance = length(offset);
        let direction = offset / distance;
        let facing = -dot(direction, emitter.normal);
        let cosine = select(facing, abs(facing), emitter.double_sided);
        let by_chance = dot(normal, direction) / PI;
        let weight = by_chance / (by_chance + emitter_density(emitter.density, distance, cosine));
        glow = Glow(direction, select(vec3f(), emitter.emission * weight, (emitter.density > 0.0) & (cosine > 0.0) & (by_chance > 0.0)));
    }
    if !(largest(glow.light) > 0.0) || trace_hidden(origin, glow.direction, 0.998 * distance) {
        return Glow(normal, vec3f());
    }
    return Glow(glow.direction, glow.light * trace_tint(origin, glow.direction, 0.998 * distance, false));
}
