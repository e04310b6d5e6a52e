// A hit as a mirror shows it.

struct TraceShading { normal: vec3f, color: vec3f, roughness: f32, metallic: f32, reflectance: f32, specular: f32 }

fn trace_shading(hit: TraceHit) -> TraceShading {
    if hit.distance >= TRACE_MISS {
        return TraceShading(hit.normal, vec3f(), 1.0, 0.0, 0.0, 0.0);
    }
    let material = trace_material(hit.spot.look);
    let gloss = trace_gloss(hit.spot.look);
    let point = trace_interpolate(hit.spot);
    let color = min(material.color.rgb * point.color.rgb * trace_bilinear(gloss.color_map, point.uvs).rgb, vec3f(1.0));
    let texel = trace_bilinear(gloss.map, point.uvs);
    let lit = f32(material.unlit == 0u);
    return TraceShading(
        trace_smooth_normal(hit), color * lit, saturate(gloss.roughness * texel.g), saturate(gloss.metallic * texel.b) * lit,
        gloss.reflectance * lit, gloss.specular * lit,
    );
}

fn trace_smooth_normal(hit: TraceHit) -> vec3f {
    let normals = trace_normals(hit.triangle);
    if normals.present == 0u {
        return hit.normal;
    }
    let weights = hit.spot.weights / (hit.spot.weights.x + hit.spot.weights.y + hit.spot.weights.z);
    var corners = mat3x3f(trace_unfold(normals.folded.x), trace_unfold(normals.folded.y), trace_unfold(normals.folded.z));
    if hit.instance != 0u {
        let rows = trace_rows(hit.instance);
        corners = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz) * corners;
    }
    let normal = mat3x3f(normalize(corners[0]), normalize(corners[1]), normalize(corners[2])) * weights;
    let side = dot(normal, hit.normal);
    return select(hit.normal, normalize(normal) * sign(side), abs(side) > 1e-6);
}

fn trace_unfold(folded: u32) -> vec3f {
    let xy = unpack2x16unorm(folded) * 2.0 - 1.0;
    let z = 1.0 - abs(xy.x) - abs(xy.y);
    return vec3f(xy - sign(xy) * max(-z, 0.0), z);
}

fn trace_bilinear(map: TraceMap, uvs: vec4f) -> vec4f {
    if map.texels == TRACE_NO_MAP {
        return vec4f(1.0);
    }
    let size = vec2f(trace_last_texel(map) + 1u);
    let at = trace_uv(map, uvs) * size - 0.5;
    let low = trace_wrap(map, (floor(at) + 0.5) / size);
    let high = trace_wrap(map, (floor(at) + 1.5) / size);
    let share = fract(at);
    return mix(
        mix(trace_fetch(map, low), trace_fetch(map, vec2u(high.x, low.y)), share.x),
        mix(trace_fetch(map, vec2u(low.x, high.y)), trace_fetch(map, high), share.x), share.y,
    );
}
