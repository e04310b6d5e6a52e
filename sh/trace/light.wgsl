// A point of one light. The lux of these samples is on a surface that faces that point.

// The square of the least distance from a lamp.
const TRACE_NEAREST2 = 1e-16;

// What is left of a lamp's intensity at an offset from its middle.
fn trace_falloff(lamp: TraceLight, offset: vec3f) -> f32 {
    let distance2 = max(dot(offset, offset), TRACE_NEAREST2);
    let reach2 = min(distance2 * lamp.inverse_range2, 1.0);
    let cone = saturate(dot(lamp.back, offset) * inverseSqrt(distance2) + lamp.cone_offset);
    return (1.0 - reach2 * reach2) * cone * cone / max(distance2, lamp.extent * lamp.extent);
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

fn trace_sample_sun(sun: TraceLight, random: vec2f) -> TraceLightSample {
    let way = trace_in_cone(sun.back, sun.extent, random);
    return TraceLightSample(way.xyz, TRACE_MISS, sun.intensity * way.w, sun.shadow != 0u);
}

// The ray starts at `lifted`, and stops short, as a lamp may lie in the plane of a ceiling.
fn trace_sample_lamp(lamp: TraceLight, position: vec3f, lifted: vec3f, random: vec2f) -> TraceLightSample {
    let path = trace_unit(lamp.position - lifted + 1e-30);
    let way = trace_in_cone(path.xyz, min(lamp.extent / path.w, 1.0), random);
    let aside = cross(way.xyz, path.xyz) * path.w;
    let distance = dot(way.xyz, path.xyz) * path.w - sqrt(max(lamp.extent * lamp.extent - dot(aside, aside), 0.0));
    return TraceLightSample(
        way.xyz, max(distance * 0.9999 - length(lifted - position), 0.0),
        lamp.intensity * (trace_falloff(lamp, lamp.position - position) * way.w), lamp.shadow != 0u,
    );
}
