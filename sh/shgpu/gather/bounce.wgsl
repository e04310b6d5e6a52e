// A hit, as the rest of its step needs it.
struct Bounce {
    light: vec3f, // that it sends back for certain
    direct: Unshadowed, // from one lamp or sun
    sun: Unshadowed, // where that has a ray of its own
    albedo: vec3f, // what it reflects of the indirect light
    normal: vec3f,
    key: vec2u, // of its patch, which a thing that moves does not have
    wide_key: vec2u,
}

fn bounce_at(path: ptr<function, Path>, hit: TraceHit, position: vec3f, direction: vec3f, glossy: bool, tint: vec3f) -> Bounce {
    let surface = trace_surface(hit);
    let size = patch_size((*path).span, position, hit.distance);
    var bounce: Bounce;
    var seen: SeenSurface;
    if glossy {
        seen = see((*path).glossy, hit);
        (*path).glossy = next_reflection((*path).glossy, seen, hit, position, (*path).through * tint);
        bounce = glossy_bounce((*path).glossy, seen, surface.emission, hit, position, size);
    } else {
        bounce = matte_bounce(surface, hit, position, size, (*path).matte.normal, direction);
    }
    if hit.moving | (largest(bounce.albedo) <= 0.0) {
        bounce.key = vec2u();
    }
    let numbers = vec4f(random(), random(), random(), random());
    var sun = trace_pick_sun(bounce.normal, numbers.x, !glossy);
    let lamp = trace_pick_lamp(position, bounce.normal, numbers.x, !glossy);
    let origin = trace_lift(position, select(bounce.normal, hit.normal, glossy));
    bounce.light += (sun.exact + lamp.exact) * bounce.albedo / PI;
    // A mirror would show the choice between a sun and a lamp as grain.
    if glossy && ((seen.path_roughness < SHARP) & ((*path).glossy.share > PLAIN_SHARE) & (sun.sum > 0.0) & (lamp.sum > 0.0)) {
        let sunlight = trace_sample_pick(sun, true, position, bounce.normal, numbers.zw);
        bounce.sun = unshadowed(&bounce, origin, sunlight, sunlight.lux * reflectance(seen, sunlight.to_light));
        sun.sum = 0.0;
    }
    let picked = trace_either(sun, lamp, position, bounce.normal, numbers.yzw);
    var direct = picked.lux * bounce.albedo / PI;
    if glossy {
        direct = picked.lux * reflectance(seen, picked.to_light);
    }
    let shadowed = unshadowed(&bounce, origin, picked, direct);
    bounce.direct = shadowed;
    return bounce;
}

// A light that casts no shadow counts at once.
fn unshadowed(bounce: ptr<function, Bounce>, origin: vec3f, picked: TraceLightSample, light: vec3f) -> Unshadowed {
    (*bounce).light += select(light, vec3f(), picked.casts);
    return Unshadowed(origin, picked.to_light, picked.distance, select(vec3f(), light, picked.casts));
}

// The ray left a surface that faces `facing`.
fn matte_bounce(surface: TraceSurface, hit: TraceHit, position: vec3f, size: f32, facing: vec3f, direction: vec3f) -> Bounce {
    var albedo = surface.albedo;
    var normal = hit.normal;
    // On a translucent surface the path goes on from one side or the other.
    if largest(surface.translucency) > 0.0 {
        let chance = largest(surface.translucency) / (largest(surface.translucency) + largest(albedo));
        let crosses = random() < chance;
        albedo = select(albedo / (1.0 - chance), surface.translucency / chance, crosses);
        normal = select(normal, -normal, crosses);
    }
    let by_chance = dot(facing, direction) / PI;
    let on_purpose = emitter_density(surface.density, hit.distance, -dot(direction, hit.normal));
    return Bounce(surface.emission * (by_chance / (by_chance + on_purpose)), Unshadowed(), Unshadowed(), albedo, normal, cache_key(position, normal, size, SHARED), vec2u());
}
