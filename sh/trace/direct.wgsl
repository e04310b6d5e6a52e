// The light of lamps and suns, from one of them.

const TRACE_BELOW_ONE = 0.99999994;

struct TraceLightSample { to_light: vec3f, distance: f32, lux: vec3f, casts: bool }

// One light, picked from among several by about its unshadowed lux.
struct TracePick {
    light: u32,
    weight: f32,
    sum: f32, // of the weights of them all
    chance: f32, // that it was these several
    random: f32,
    exact: vec3f, // the lux of points that cast no shadow, if those are added up and never picked
}

struct TraceLighting { picked: TraceLightSample, exact: vec3f }

fn trace_direct(position: vec3f, normal: vec3f, random: vec2f) -> vec3f {
    let noise = unpack2x16unorm(trace_scramble(bitcast<u32>(random.x) ^ trace_scramble(bitcast<u32>(random.y))));
    let lighting = trace_lighting(position, normal, vec4f(random, noise), true);
    var light = lighting.picked;
    if light.casts {
        light.lux *= trace_visibility(trace_lift(position, normal), light.to_light, light.distance);
    }
    return lighting.exact + light.lux;
}

fn trace_visibility(origin: vec3f, direction: vec3f, most: f32) -> vec3f {
    if trace_blocked(origin, direction, most) {
        return vec3f();
    }
    return trace_last_tint(most);
}

fn trace_sample_light(position: vec3f, normal: vec3f, random: vec4f) -> TraceLightSample {
    return trace_lighting(position, normal, random, false).picked;
}

fn trace_lighting(position: vec3f, normal: vec3f, random: vec4f, add_up: bool) -> TraceLighting {
    let sun = trace_pick_sun(normal, random.x, add_up);
    let lamp = trace_pick_lamp(position, normal, random.x, add_up);
    return TraceLighting(trace_either(sun, lamp, position, normal, random.yzw), sun.exact + lamp.exact);
}

fn trace_pick_sun(normal: vec3f, random: f32, add_up: bool) -> TracePick {
    var sun = TracePick(0u, 0.0, 0.0, 1.0, random, vec3f());
    for (var i = 0u; i < trace_header.sun_count; i++) {
        let at = trace_header.suns + i * TRACE_LIGHT_CELLS;
        let light = trace_light(at);
        trace_offer(&sun, at, light, trace_facing(dot(normal, light.back), light.extent), add_up);
    }
    return sun;
}

fn trace_either(sun: TracePick, lamp: TracePick, position: vec3f, normal: vec3f, random: vec3f) -> TraceLightSample {
    // Indoors a sun is far the brighter and yet in shadow, so neither kind may starve the other.
    var share = clamp(sun.sum / max(sun.sum + lamp.sum, 1e-37), 0.25, 0.75);
    share = select(select(share, 0.0, sun.sum == 0.0), 1.0, lamp.sum == 0.0);
    let sunny = random.x < share;
    var pick = lamp;
    if sunny {
        pick = sun;
    }
    pick.chance *= select(1.0 - share, share, sunny);
    return trace_sample_pick(pick, sunny, position, normal, random.yz);
}

fn trace_sample_pick(pick: TracePick, sunny: bool, position: vec3f, normal: vec3f, random: vec2f) -> TraceLightSample {
    var picked = TraceLightSample(normal, 0.0, vec3f(), false);
    if pick.sum > 0.0 {
        picked = trace_sample_point(trace_light(pick.light), sunny, position, trace_lift(position, normal), random);
        let cosine = saturate(dot(normal, picked.to_light));
        picked.lux *= cosine * (pick.sum / pick.weight) / pick.chance;
        picked.casts &= cosine > 0.0;
    }
    return picked;
}

// The cosine to a light's middle, widened so that it is 0 only once all of the light has set.
fn trace_facing(cosine: f32, sine: f32) -> f32 {
    return saturate((cosine + sine) / (1.0 + sine));
}

fn trace_offer(pick: ptr<function, TracePick>, at: u32, light: TraceLight, falloff: f32, add_up: bool) {
    let lux = light.intensity * (falloff / (*pick).chance);
    let weight = lux.r + lux.g + lux.b;
    if add_up & (light.flags == 0u) & (light.extent == 0.0) {
        (*pick).exact += lux;
    } else if weight > 1e-30 {
        (*pick).sum += weight;
        var random = (*pick).random;
        if trace_decide(&random, select(weight / (*pick).sum, 1.0, weight == (*pick).sum)) {
            (*pick).light = at;
            (*pick).weight = weight;
        }
        (*pick).random = random;
    }
}

// Returns true by a chance, and stretches what is left of the random number for the next decision.
fn trace_decide(random: ptr<function, f32>, chance: f32) -> bool {
    let yes = *random < chance;
    *random = min(select(*random - chance, *random, yes) / select(1.0 - chance, chance, yes), TRACE_BELOW_ONE);
    return yes;
}

// Goes down the tree of lamps to one leaf, and weighs all its lamps, each over the chance of that leaf.
fn trace_pick_lamp(position: vec3f, normal: vec3f, given: f32, add_up: bool) -> TracePick {
    var random = given;
    var group = TraceGroup();
    if trace_header.lamps != 0u {
        group = trace_group(trace_header.lamps);
    }
    var chance = 1.0;
    while (group.count == 0u) & (group.first != 0u) {
        let a = trace_group(group.first);
        let b = trace_group(group.first + TRACE_GROUP_CELLS);
        let promise = vec2f(trace_promise(a, position, normal), trace_promise(b, position, normal));
        let share = select(promise.x / (promise.x + promise.y), 1.0, promise.y == 0.0);
        if all(promise == vec2f()) {
            group = TraceGroup();
        } else if trace_decide(&random, share) {
            group = a;
            chance *= share;
        } else {
            group = b;
            chance *= 1.0 - share;
        }
    }
    var pick = TracePick(0u, 0.0, 0.0, chance, random, vec3f());
    for (var i = 0u; i < group.count; i++) {
        let at = group.first + i * TRACE_LIGHT_CELLS;
        let lamp = trace_light(at);
        let offset = lamp.position - position;
        let inverse = inverseSqrt(max(dot(offset, offset), TRACE_NEAREST2));
        let facing = trace_facing(dot(normal, offset) * inverse, lamp.extent * inverse);
        trace_offer(&pick, at, lamp, trace_falloff(lamp, offset) * facing, add_up);
    }
    return pick;
}

// A guess at the lux from a group, which is 0 only if none of its lamps can light the point. It takes
// the lamps to fill their box evenly, and counts those in the part that is within range.
fn trace_promise(group: TraceGroup, position: vec3f, normal: vec3f) -> f32 {
    let low = max(group.low - position, vec3f(-group.range));
    let high = min(group.high - position, vec3f(group.range));
    let gap = max(max(low, -high), vec3f());
    let centre = (low + high) / 2.0;
    let half = max(high - low, vec3f()) / 2.0;
    let height = dot(centre, normal) + dot(half, abs(normal));
    let gap2 = dot(gap, gap);
    let range2 = group.range * group.range;
    if (height <= 0.0) | (gap2 >= range2) | (group.power == 0.0) {
        return 0.0;
    }
    let within = (half + trace_header.lift) / ((group.high - group.low) / 2.0 + trace_header.lift);
    let distance2 = max(mix(gap2, dot(centre, centre), 0.5) + 0.1 * dot(half, half), TRACE_NEAREST2);
    let facing = clamp(height * inverseSqrt(distance2), 0.05, 1.0);
    return clamp(group.power * within.x * within.y * within.z * facing * (1.02 - gap2 / range2) / distance2, 1e-30, 1e36);
}
