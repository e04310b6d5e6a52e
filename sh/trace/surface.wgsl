struct TraceSurface { albedo: vec3f, emission: vec3f, density: f32, translucency: vec3f }

// A point of a triangle.
struct TraceSpot { look: u32, corners: u32, index: u32, weights: vec3f }

// The weights are kept from being all zero, as those of a speck may round to.
fn trace_spot(look: u32, corners: u32, index: u32, weights: vec3f) -> TraceSpot {
    return TraceSpot(look, corners, index, weights + 1e-36);
}

fn trace_surface(hit: TraceHit) -> TraceSurface {
    if hit.distance >= TRACE_MISS {
        return TraceSurface();
    }
    var surface = trace_colors(hit.spot);
    if hit.back {
        surface.emission = vec3f();
    } else if hit.emitter != 0u {
        let source = trace_source(hit.emitter);
        let chance = source.power * trace_header.inverse_power * trace_choice(source.choices + hit.spot.index).chance;
        surface.density = chance / max(hit.area * source.volume, 1e-30);
    }
    return surface;
}

fn trace_colors(spot: TraceSpot) -> TraceSurface {
    let material = trace_material(spot.look);
    let point = trace_interpolate(spot);
    let color = material.color.rgb * point.color.rgb * trace_texel(material.color_map, point.uvs).rgb;
    if material.unlit != 0u {
        return TraceSurface(vec3f(), color, 0.0, vec3f());
    }
    let emission = material.emission * trace_texel(material.emission_map, point.uvs).rgb;
    var surface = TraceSurface(mix(min(color, vec3f(1.0)), vec3f(1.0), material.coat), emission, 0.0, vec3f());
    if trace_is_clear(material) {
        surface.translucency = saturate(trace_clear(spot.look).translucency);
        surface.albedo = min(surface.albedo, 1.0 - surface.translucency);
    }
    return surface;
}

// A point of a surface whose material has a hook.
struct TraceHookPoint { hook: u32, origin: vec3f, position: vec3f, normal: vec3f, direction: vec3f, color: vec4f, uvs: vec4f, vertex_color: vec4f }

// Whether a mask and a hook leave the surface there. The normal is that of the front, and of any length.
fn trace_solid(spot: TraceSpot, position: vec3f, normal: vec3f, direction: vec3f) -> bool {
    let material = trace_material(spot.look);
    let point = trace_interpolate(spot);
    let color = material.color * point.color * trace_texel(material.color_map, point.uvs);
    var solid = color.a * TRACE_ALPHA_SLACK >= material.cutoff;
    if TRACE_HOOKED {
        if solid & (material.hook != 0u) {
            solid = trace_hook(TraceHookPoint(material.hook, trace_header.origin, position, trace_unit(normal).xyz, direction, color, point.uvs, point.color));
        }
    }
    return solid;
}

struct TracePoint { uvs: vec4f, color: vec4f }

fn trace_interpolate(spot: TraceSpot) -> TracePoint {
    if spot.corners == 0u {
        return TracePoint(vec4f(), vec4f(1.0));
    }
    let at = spot.corners + 3u * spot.index;
    let a = trace_corner(at);
    let b = trace_corner(at + 1u);
    let c = trace_corner(at + 2u);
    let weights = spot.weights / (spot.weights.x + spot.weights.y + spot.weights.z);
    return TracePoint(mat3x4f(a.uvs, b.uvs, c.uvs) * weights, mat3x4f(a.color, b.color, c.color) * weights);
}

fn trace_corner(at: u32) -> TracePoint {
    let cell = trace_cell(at);
    return TracePoint(vec4f(bitcast<vec2f>(cell.xy), unpack2x16float(cell.z)), trace_unpack(cell.w));
}

fn trace_unpack(color: u32) -> vec4f {
    let roots = unpack4x8unorm(color);
    return vec4f(roots.rgb * roots.rgb, roots.a);
}

// Most maps are absent, and a GPU that skips their code need not fetch it either.
fn trace_texel(map: TraceMap, uvs: vec4f) -> vec4f {
    if map.texels == TRACE_NO_MAP {
        return vec4f(1.0);
    }
    let uv = trace_uv(map, uvs);
    return trace_fetch(map, trace_wrap(map, uv));
}

fn trace_uv(map: TraceMap, uvs: vec4f) -> vec2f {
    let given = vec3f(select(uvs.xy, uvs.zw, (map.shape >> 28u) != 0u), 1.0);
    return vec2f(dot(map.u, given), dot(map.v, given));
}

fn trace_last_texel(map: TraceMap) -> vec2u {
    return (vec2u(map.shape) >> vec2u(0u, 12u)) & vec2u(4095u);
}

// Returns the texel at a place.
fn trace_wrap(map: TraceMap, uv: vec2f) -> vec2u {
    let wraps = (vec2u(map.shape) >> vec2u(24u, 26u)) & vec2u(3u);
    let wrapped = select(select(fract(uv), saturate(uv), wraps == vec2u(TRACE_CLAMP)), abs(uv - 2.0 * round(uv / 2.0)), wraps == vec2u(TRACE_MIRROR));
    let last = trace_last_texel(map);
    return min(vec2u(wrapped * vec2f(last + 1u)), last);
}

fn trace_fetch(map: TraceMap, texel: vec2u) -> vec4f {
    let index = texel.y * (trace_last_texel(map).x + 1u) + texel.x;
    let cell = trace_cell(map.texels + index / 4u);
    let pair = select(cell.xy, cell.zw, (index & 2u) != 0u);
    return trace_unpack(select(pair.x, pair.y, (index & 1u) != 0u));
}
