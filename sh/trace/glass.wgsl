// Glass. It has trees of its own, so a ray that only asks for its tint costs little.

struct TraceGlass { tint: vec3f, share: f32, absorption: vec3f, ior: f32, solid: bool }

fn trace_glass(hit: TraceHit) -> TraceGlass {
    let material = trace_material(hit.spot.look);
    if hit.distance >= TRACE_MISS || !trace_is_clear(material) {
        return TraceGlass();
    }
    let clear = trace_clear(hit.spot.look);
    let point = trace_interpolate(hit.spot);
    let share = trace_glass_share(hit.spot.look, point.uvs);
    let tint = share * saturate(material.color.rgb * point.color.rgb * trace_bilinear(trace_gloss(hit.spot.look).color_map, point.uvs).rgb);
    // A solid takes its tint once, half at each side.
    return TraceGlass(select(tint, sqrt(tint), clear.solid != 0u), share, clear.absorption, clear.ior, clear.solid != 0u);
}

fn trace_is_clear(material: TraceMaterial) -> bool {
    return TRACE_CLEAR && (material.traits & TRACE_IS_CLEAR) != 0u;
}

fn trace_glass_share(look: u32, uvs: vec4f) -> f32 {
    let clear = trace_clear(look);
    let gloss = trace_gloss(look);
    return clear.transmission * trace_texel(clear.map, uvs).r * (1.0 - saturate(gloss.metallic * trace_texel(gloss.map, uvs).b));
}

// What a ray has met so far. Crossings come in any order, so a solid adds its absorption times the distance
// where the ray leaves, and takes that away where it enters.
struct TraceCrossed { tint: vec3f, optical_depth: vec3f, unclosed: vec3f, farthest: f32 }

var<private> trace_crossed: TraceCrossed;

fn trace_uncrossed() -> TraceCrossed {
    return TraceCrossed(vec3f(1.0), vec3f(), vec3f(), 0.0);
}

// Reports whether enough of the surface is glass for the ray to go on.
fn trace_cross_glass(hit: TraceHit, direction: vec3f, least_share: f32) -> bool {
    let glass = trace_glass(hit);
    if glass.share < least_share {
        return false;
    }
    let gloss = trace_gloss(hit.spot.look);
    let graze = 1.0 - abs(dot(trace_smooth_normal(hit), direction));
    trace_crossed.tint *= glass.tint * (1.0 - mix(gloss.reflectance, gloss.specular, (graze * graze) * (graze * graze) * graze));
    let absorption = select(-glass.absorption, glass.absorption, hit.behind);
    trace_crossed.optical_depth += absorption * hit.distance;
    trace_crossed.unclosed -= absorption;
    trace_crossed.farthest = max(trace_crossed.farthest, hit.distance);
    return true;
}

fn trace_tint(origin: vec3f, direction: vec3f, most: f32, shadow: bool) -> vec3f {
    if !TRACE_CLEAR || !trace_near_glass(origin, direction, most) {
        return vec3f(1.0);
    }
    _ = trace_walk(origin, direction, most, false, shadow, TRACE_ONLY_GLASS);
    return trace_last_tint(most);
}

// Most rays pass far from any, and this takes a tenth of the work of opening a root.
fn trace_near_glass(origin: vec3f, direction: vec3f, most: f32) -> bool {
    let inverse = trace_ray(origin, direction).inverse;
    let low = (trace_header.glass_low - origin) * inverse;
    let high = (trace_header.glass_high - origin) * inverse;
    let enters = min(low, high);
    let leaves = max(low, high);
    return max(max(enters.x, enters.y), max(enters.z, 0.0)) <= min(min(leaves.x, leaves.y), min(leaves.z, most)) * 1.00001;
}

fn trace_last_tint(distance: f32) -> vec3f {
    if !TRACE_CLEAR {
        return vec3f(1.0);
    }
    // A ray may end inside a solid. One that enters and never ends has met an open sheet.
    let inside = max(trace_crossed.unclosed, vec3f()) * select(distance, 0.0, distance >= TRACE_MISS);
    return trace_crossed.tint * exp(-max(trace_crossed.optical_depth + inside, vec3f()));
}
