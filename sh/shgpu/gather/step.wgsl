// One step of a path: a ray, and the light of what it meets. Matte and glossy rays share it, so that they can run side by side.

// Where rays leave a pixel's surface: clear of it by more than the depth's rounding.
fn leave_pixel(position: vec3f, normal: vec3f) -> vec3f {
    return trace_lift(gather_view.eye + position + (normal + to_eye(position)) * (0.05 * gather_footprint(position)), normal);
}

// What is drawn can lie a little inside what rays meet, as a coarse level of detail or a dented surface does. So a
// pixel's ray passes one back face within this share of its distance from the camera.
const BURIED = 0.04;

fn first_hit(origin: ptr<function, vec3f>, direction: vec3f, slack: f32) -> TraceHit {
    var hit: TraceHit;
    var reach = slack;
    loop {
        hit = trace_nearest(*origin, direction, TRACE_MISS);
        if !(hit.back & (hit.distance < reach)) {
            break;
        }
        *origin = trace_lift(*origin + direction * hit.distance, -hit.normal);
        reach = 0.0;
    }
    return hit;
}

// How a sample's share changes as the normal turns (Ward and Heckbert, "Irradiance Gradients", 1992), bounded at the horizon.
fn slope(normal: vec3f, direction: vec3f) -> vec3f {
    let cosine = dot(normal, direction);
    return (direction - normal * cosine) / max(cosine, 0.3);
}

// The noise of glows that are fainter than a fifth of a cell's light is lost in that of the rest. A light of only a few frames is too unsure to go by.
fn faint_glow(cell: vec2u) -> f32 {
    let texel = textureLoad(recalled, cell, 0);
    return select(0.0, 0.2 * largest(gather_unpack(texel.xy).rgb), gather_unpack(texel.zw).w >= 4.0);
}

fn path_step(path: ptr<function, Path>, cell: vec2u, warm: bool) {
    let ray = (*path).matte;
    let glossy = GLOSSY && !ray.live;
    let first = (*path).reach == 0.0;
    var origin = ray.origin;
    var direction = (*path).glossy.direction;
    var guided = Guided(vec2f(), 1.0, NO_SLOT);
    var glow = Unshadowed();
    if glossy {
        origin = (*path).glossy.origin;
        (*path).through = (*path).glossy.through;
        (*path).glossy.live = false;
    } else {
        guided = guide_ray(origin, ray.normal, max((*path).span, view_span(origin - gather_view.eye)), ray.strata.direction);
        // A point of the sphere that touches the surface lies in a direction that goes by the cosine.
        direction = normalize(ray.normal + 0.9999 * on_sphere(guided.numbers.x, 2.0 * guided.numbers.y - 1.0));
        glow = sample_glow(origin, ray.normal, ray.strata.emitter, faint_glow(cell));
    }
    let hit = first_hit(&origin, direction, select(0.0, BURIED * (*path).span, first));
    let tint = trace_last_tint(hit.distance) * guided.weight;
    if first {
        (*path).reach = select(max(hit.distance, 1e-6 * (*path).span), SKY_REACH * (*path).span, hit.distance >= TRACE_MISS) * select(1.0, -1.0, hit.moving);
        (*path).slope = slope(ray.normal, direction);
        (*path).glow_gradient = slope(ray.normal, glow.direction) - (*path).slope;
    }

    var bounce = Bounce();
    if hit.distance < TRACE_MISS {
        bounce = bounce_at(path, hit, origin + direction * hit.distance, direction, glossy, tint);
    } else if glossy {
        bounce.light = sky_seen(direction, (*path).glossy.roughness);
    } else {
        bounce.light = sh_sky_coarse(direction);
    }
    path_add(path, tint * bounce.light);
    bounce.direct.light *= tint;
    bounce.sun.light *= tint;
    let shadowed = cast_shadow(glow, bounce.direct, bounce.sun);
    path_add(path, shadowed.light);
    if first {
        (*path).glow_gradient *= select(0.0, gather_luminance(finite(shadowed.light)), shadowed.glows);
    }

    var own = cache_find(bounce.key);
    (*path).steps++;
    (*path).guess = select((*path).guess, own.light, own.samples > 0.0);
    // The pass lasts as long as its longest path. So while the history and the cache hold, a matte ray ends its path at
    // some step, with a guess at the light that is left. A step sooner, it already trusts a patch that has any samples.
    if warm & !glossy & ((*path).steps + u32((own.samples > 0.0) & !first) >= gather_view.warm_steps) {
        own = Patch(NO_SLOT, (*path).guess, MATURE);
    }
    histogram_add(guided.bin, (tint * (bounce.light + bounce.albedo * (*path).guess) + select(shadowed.light, vec3f(), shadowed.glows)) / guided.weight);
    path_scale(path, tint * bounce.albedo);
    let bounces = select(ray.bounces + 1u, 0u, glossy);
    let goes_on = largest(bounce.albedo) > 0.0 && path_arrive(path, own, cache_find(bounce.wide_key)) && bounces < MOST_BOUNCES && (glossy || path_survives(path));
    (*path).matte = MatteRay(bounce.direct.origin, bounce.normal, no_strata(), bounces, goes_on);
    if !goes_on {
        path_teach(path);
    }
}

struct Shadowed { light: vec3f, glows: bool }

// A step has one shadow ray, as all its neighbours would wait for a second. If two lights want it, one counts for both.
// Only mirrors, whose jobs run side by side, have another.
fn cast_shadow(glow: Unshadowed, direct: Unshadowed, another: Unshadowed) -> Shadowed {
    let wants = vec2f(largest(glow.light), largest(direct.light));
    let chance = select(f32(wants.x > 0.0), clamp(wants.x / (wants.x + wants.y), 1.0 / 3.0, 2.0 / 3.0), all(wants > vec2f()));
    let glows = random() < chance;
    var chosen = direct;
    if glows {
        chosen = glow;
    }
    chosen.light /= select(1.0 - chance, chance, glows);
    var light = vec3f();
    for (var left = 1u + u32(GLOSSY && largest(another.light) > 0.0); left > 0u; left--) {
        if largest(chosen.light) > 0.0 && trace_walk(chosen.origin, chosen.direction, chosen.distance, true, !glows, TRACE_PAST_GLASS).triangle == 0u {
            light += chosen.light * trace_last_tint(chosen.distance);
        }
        chosen = another;
    }
    return Shadowed(light, glows);
}
