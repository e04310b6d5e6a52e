// One step of a path: a ray, and the light of what it meets. Matte and glossy rays share it, so that they can run side by side.

// Where rays leave a pixel's surface: clear of it by more than the depth's rounding.
fn leave_pixel(position: vec3f, normal: vec3f) -> vec3f {
    return trace_lift(gather_view.eye + position + (normal + to_eye(position)) * (0.05 * gather_footprint(position)), normal);
}

// What is drawn can lie a little inside what rays meet, as a coarse level of detail or a dented surface does. So a
// pixel's ray passes one back face within this share of its distance from the camera.
const BURIED = 0.04;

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

struct Step {
    glossy: bool,
    first: bool,
    guided: Guided,
    // The ray to walk next, and one that waits. Until the step has met its surface, that is the one to the glow.
    ray: Unshadowed,
    waiting: Unshadowed,
    met: bool,
    slack: f32, // within which it passes a back face
    glows: bool, // the shadow ray goes to the glow
    tint: vec3f,
    bounce: Bounce,
    shadowed: vec3f, // the light that shadow rays have let through
}

// All its rays take turns at one copy of the walk. With two, the kernel outgrows a GPU's instruction cache.
fn path_step(path: ptr<function, Path>, cell: vec2u, warm: bool) {
    var step = step_begin(path, cell);
    loop {
        let found = trace_walk(step.ray.origin, step.ray.direction, step.ray.distance, step.met, step.met & !step.glows, TRACE_PAST_GLASS);
        if step.met {
            step_shadow(&step, found.triangle == 0u);
        } else {
            step_meet(path, &step, trace_hit(found, step.ray.direction));
        }
        continuing {
            break if step.met & !(largest(step.ray.light) > 0.0);
        }
    }
    step_end(path, step, warm);
}

fn step_begin(path: ptr<function, Path>, cell: vec2u) -> Step {
    let matte = (*path).matte;
    var step: Step;
    step.glossy = GLOSSY && !matte.live;
    step.first = (*path).reach == 0.0;
    step.slack = select(0.0, BURIED * (*path).span, step.first);
    if step.glossy {
        step.guided = Guided(vec2f(), 1.0, NO_SLOT);
        step.ray = Unshadowed((*path).glossy.origin, (*path).glossy.direction, TRACE_MISS, vec3f());
        (*path).through = (*path).glossy.through;
        (*path).glossy.live = false;
    } else {
        step.guided = guide_ray(matte.origin, matte.normal, max((*path).span, view_span(matte.origin - gather_view.eye)), matte.strata.direction);
        // A point of the sphere that touches the surface lies in a direction that goes by the cosine.
        let direction = normalize(matte.normal + 0.9999 * on_sphere(step.guided.numbers.x, 2.0 * step.guided.numbers.y - 1.0));
        step.ray = Unshadowed(matte.origin, direction, TRACE_MISS, vec3f());
        step.waiting = sample_glow(matte.origin, matte.normal, matte.strata.emitter, faint_glow(cell));
    }
    return step;
}

fn step_meet(path: ptr<function, Path>, step: ptr<function, Step>, hit: TraceHit) {
    let direction = (*step).ray.direction;
    let position = (*step).ray.origin + direction * hit.distance;
    if hit.back & (hit.distance < (*step).slack) {
        (*step).ray.origin = trace_lift(position, -hit.normal);
        (*step).slack = 0.0;
        return;
    }
    let tint = trace_last_tint(hit.distance) * (*step).guided.weight;
    if (*step).first {
        (*path).reach = select(max(hit.distance, 1e-6 * (*path).span), SKY_REACH * (*path).span, hit.distance >= TRACE_MISS) * select(1.0, -1.0, hit.moving);
        (*path).slope = slope((*path).matte.normal, direction);
        (*path).glow_gradient = slope((*path).matte.normal, (*step).waiting.direction) - (*path).slope;
    }
    var bounce = Bounce();
    if hit.distance < TRACE_MISS {
        bounce = bounce_at(path, hit, position, direction, (*step).glossy, tint);
    } else if (*step).glossy {
        bounce.light = sky_seen(direction, (*path).glossy.roughness);
    } else {
        bounce.light = sh_sky_coarse(direction);
    }
    path_add(path, tint * bounce.light);
    bounce.direct.light *= tint;
    bounce.sun.light *= tint;
    (*step).met = true;
    (*step).tint = tint;
    (*step).bounce = bounce;
    choose_shadow(step, (*step).waiting, bounce.direct, bounce.sun);
}

// A step has one shadow ray, as all its neighbours would wait for a second. If two lights want it, one counts for both.
// Only mirrors, whose jobs run side by side, have another.
fn choose_shadow(step: ptr<function, Step>, glow: Unshadowed, direct: Unshadowed, another: Unshadowed) {
    let wants = vec2f(largest(glow.light), largest(direct.light));
    let chance = select(f32(wants.x > 0.0), clamp(wants.x / (wants.x + wants.y), 1.0 / 3.0, 2.0 / 3.0), all(wants > vec2f()));
    let glows = random() < chance;
    (*step).glows = glows;
    (*step).ray = direct;
    if glows {
        (*step).ray = glow;
    }
    (*step).ray.light /= select(1.0 - chance, chance, glows);
    (*step).waiting = another;
    if !(largest((*step).ray.light) > 0.0) {
        next_shadow(step);
    }
}

fn next_shadow(step: ptr<function, Step>) {
    (*step).ray = (*step).waiting;
    (*step).waiting.light = vec3f();
}

fn step_shadow(step: ptr<function, Step>, clear: bool) {
    (*step).shadowed += select(vec3f(), (*step).ray.light * trace_last_tint((*step).ray.distance), clear);
    next_shadow(step);
}

fn step_end(path: ptr<function, Path>, step: Step, warm: bool) {
    let bounce = step.bounce;
    path_add(path, step.shadowed);
    if step.first {
        (*path).glow_gradient *= select(0.0, gather_luminance(finite(step.shadowed)), step.glows);
    }

    var own = cache_find(bounce.key);
    (*path).steps++;
    (*path).guess = select((*path).guess, own.light, own.samples > 0.0);
    // The pass lasts as long as its longest path. So while the history and the cache hold, a matte ray ends its path at
    // some step, with a guess at the light that is left. A step sooner, it already trusts a patch that has any samples.
    if warm & !step.glossy & ((*path).steps + u32((own.samples > 0.0) & !step.first) >= gather_view.warm_steps) {
        own = Patch(NO_SLOT, (*path).guess, MATURE);
    }
    histogram_add(step.guided.bin, (step.tint * (bounce.light + bounce.albedo * (*path).guess) + select(step.shadowed, vec3f(), step.glows)) / step.guided.weight);
    path_scale(path, step.tint * bounce.albedo);
    let bounces = select((*path).matte.bounces + 1u, 0u, step.glossy);
    let goes_on = largest(bounce.albedo) > 0.0 && path_arrive(path, own, cache_find(bounce.wide_key)) && bounces < MOST_BOUNCES && (step.glossy || path_survives(path));
    (*path).matte = MatteRay(bounce.direct.origin, bounce.normal, no_strata(), bounces, goes_on);
    if !goes_on {
        path_teach(path);
    }
}
