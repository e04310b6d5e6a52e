// The light of lamps and suns, from one shadow ray.

const TRACE_BELOW_ONE = 0.99999994;

// One light, picked by its unshadowed lux from among several that cast shadows.
struct TracePick {
    lux: vec3f,
    to_light: vec3f,
    distance: f32,
    sum: f32, // of the weights of them all
    unshadowed: vec3f, // from those that cast none
    random: f32,
}

fn trace_direct(position: vec3f, normal: vec3f, random: vec2f) -> vec3f {
    var sun = TracePick(vec3f(), normal, 0.0, 0.0, vec3f(), random.x);
    for (var i = 0u; i < trace_header.sun_count; i++) {
        let light = trace_light(trace_header.suns + i * TRACE_LIGHT_CELLS);
        trace_offer(&sun, light, saturate(dot(normal, light.back)), light.back, TRACE_MISS);
    }
    let lifted = trace_lift(position, normal);
    let lamp = trace_pick_lamp(position, lifted, normal, random.x);
    // Indoors a sun is far the brighter and yet in shadow, so neither kind may starve the other.
    var share = clamp(sun.sum / max(sun.sum + lamp.sum, 1e-37), 0.25, 0.75);
    share = select(select(share, 0.0, sun.sum == 0.0), 1.0, lamp.sum == 0.0);
    var pick = lamp;
    if random.y < share {
        pick = sun;
    } else {
        share = 1.0 - share;
    }
    var lux = sun.unshadowed + lamp.unshadowed;
    if pick.sum > 0.0 {
        if !trace_blocked(lifted, pick.to_light, pick.distance) {
            lux += pick.lux / trace_weight(pick.lux) * (pick.sum / share);
        }
    }
    return lux;
}

fn trace_weight(lux: vec3f) -> f32 {
    return lux.r + lux.g + lux.b;
}

fn trace_offer(pick: ptr<function, TracePick>, light: TraceLight, falloff: f32, to_light: vec3f, distance: f32) {
    let lux = light.intensity * falloff;
    let weight = trace_weight(lux);
    if light.shadow == 0u {
        (*pick).unshadowed += lux;
    } else if weight > 1e-30 {
        (*pick).sum += weight;
        var random = (*pick).random;
        if trace_decide(&random, select(weight / (*pick).sum, 1.0, weight == (*pick).sum)) {
            (*pick).lux = lux;
            (*pick).to_light = to_light;
            (*pick).distance = distance;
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
fn trace_pick_lamp(position: vec3f, lifted: vec3f, normal: vec3f, given: f32) -> TracePick {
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
    var pick = TracePick(vec3f(), normal, 0.0, 0.0, vec3f(), random);
    for (var i = 0u; i < group.count; i++) {
        let lamp = trace_light(group.first + i * TRACE_LIGHT_CELLS);
        let offset = lamp.position - position;
        let distance2 = max(dot(offset, offset), 1e-12);
        let reach2 = min(distance2 * lamp.inverse_range2, 1.0);
        let to_light = offset * inverseSqrt(distance2);
        let cone = saturate(dot(lamp.back, to_light) + lamp.cone_offset);
        let falloff = (1.0 - reach2 * reach2) * cone * cone * saturate(dot(normal, to_light)) / distance2;
        // The ray stops short, as a lamp may lie in the plane of a ceiling.
        let path = lamp.position - lifted;
        let distance = max(length(path), 1e-12);
        trace_offer(&pick, lamp, falloff / chance, path / distance, distance * 0.9999 - length(lifted - position));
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
    let within = (2.0 * half + 1e-3) / (group.high - group.low + 1e-3);
    let distance2 = max(mix(gap2, dot(centre, centre), 0.5) + 0.1 * dot(half, half), 1e-12);
    let facing = clamp(height * inverseSqrt(distance2), 0.05, 1.0);
    return clamp(group.power * within.x * within.y * within.z * facing * (1.02 - gap2 / range2) / distance2, 1e-30, 1e36);
}
