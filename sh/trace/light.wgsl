// A point of one light. The lux of these samples is on a surface that faces that point.

// The square of the least distance from a lamp.
const TRACE_NEAREST2 = 1e-16;

const TRACE_AREA = TRACE_RECTANGLE | TRACE_TUBE;

// What a lamp's range leaves of it, at an offset from its middle.
fn trace_window(lamp: TraceLight, offset: vec3f) -> f32 {
    let reach2 = min(dot(offset, offset) * lamp.inverse_range2, 1.0);
    return 1.0 - reach2 * reach2;
}

// What is left of a lamp's intensity there. For an area light it is a guess, which is 0 only in the dark.
fn trace_falloff(lamp: TraceLight, offset: vec3f) -> f32 {
    let distance2 = max(dot(offset, offset), TRACE_NEAREST2);
    let ahead = dot(lamp.back, offset) * inverseSqrt(distance2);
    let cone = saturate(ahead + lamp.cone_offset);
    let area = select(1.0, saturate(ahead), (lamp.flags & TRACE_RECTANGLE) != 0u);
    return trace_window(lamp, offset) * select(cone * cone, area, (lamp.flags & TRACE_AREA) != 0u) / max(distance2, lamp.extent * lamp.extent);
}

// Returns a direction in a cone, evenly, and the cone's solid angle over its projected one.
fn trace_in_cone(axis: vec3f, sine: f32, random: vec2f) -> vec4f {
    let cosine = sqrt(saturate(1.0 - sine * sine));
    let drop = random.x * sine * sine / (1.0 + cosine);
    let across = normalize(select(vec3f(-axis.y, axis.x, 0.0), vec3f(0.0, -axis.z, axis.y), abs(axis.z) > abs(axis.x)));
    let turn = 6.2831853 * random.y;
    let aside = (across * cos(turn) + cross(axis, across) * sin(turn)) * sqrt(drop * (2.0 - drop));
    return vec4f(axis * (1.0 - drop) + aside, 2.0 / (1.0 + cosine));
}

struct TraceWay { to_light: vec3f, distance: f32, share: f32 }

// Suns and balls share one cone, since a CPU's driver runs both sides of a branch. The ray starts at
// `lifted`, and stops short, as a lamp may lie in the plane of a ceiling.
fn trace_sample_point(light: TraceLight, sun: bool, position: vec3f, lifted: vec3f, random: vec2f) -> TraceLightSample {
    let path = select(trace_unit(light.position - lifted + 1e-30), vec4f(light.back, 1.0), sun);
    let cone = trace_in_cone(path.xyz, min(light.extent / path.w, 1.0), random);
    let aside = cross(cone.xyz, path.xyz) * path.w;
    var way = TraceWay(
        cone.xyz, dot(cone.xyz, path.xyz) * path.w - sqrt(max(light.extent * light.extent - dot(aside, aside), 0.0)),
        cone.w * select(trace_falloff(light, light.position - position), 1.0, sun),
    );
    if (light.flags & TRACE_AREA) != 0u {
        way = trace_sample_area(light, light.position - lifted, random);
    }
    let distance = select(max(way.distance * 0.9999 - length(lifted - position), 0.0), TRACE_MISS, sun);
    return TraceLightSample(way.to_light, distance, light.intensity * way.share, (light.flags & TRACE_CASTS) != 0u);
}

// A tube counts as a ribbon that faces the point.
fn trace_sample_area(lamp: TraceLight, offset: vec3f, random: vec2f) -> TraceWay {
    let tube = (lamp.flags & TRACE_TUBE) != 0u;
    let along = trace_unit(lamp.half_side).xyz;
    let back = select(lamp.back, trace_unit(offset - along * dot(offset, along) + 1e-30).xyz, tube);
    let spread = 2.0 * random - 1.0;
    let path = trace_unit(offset + lamp.half_side * spread.x + cross(back, along) * (lamp.cone_offset * spread.y) + 1e-30);
    let cosine = saturate(dot(back, path.xyz));
    let inside = select(0.0, lamp.cone_offset / max(cosine, 1e-3), tube);
    return TraceWay(path.xyz, path.w - inside, trace_window(lamp, offset) * cosine / max(path.w * path.w, TRACE_NEAREST2));
}
