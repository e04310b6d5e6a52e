// One path from each cell, for each of its rays. The rays of a cell lie below each other, a picture apart.

@group(1) @binding(0) var guides: texture_2d<u32>;
@group(1) @binding(1) var recalled: texture_2d<u32>;
@group(1) @binding(2) var samples: texture_storage_2d<rgba32uint, write>;

const TRAINING_TURNS = 8u;

@compute @workgroup_size(8, 8)
fn diffuse_trace(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    if any(id.xy >= gather_view.cells) || rests(id.xy, textureLoad(recalled, id.xy, 0)) {
        return;
    }
    let guide = gather_guide(textureLoad(guides, id.xy, 0));
    var texel = vec4u();
    if guide.present {
        begin_paths(id.xy, group, id.z, TRAINING_TURNS);
        var path = new_path(guide.position);
        let strata = strata_at(id.xy, first_sample(id.xy, gather_view.rays) + id.z);
        path_walk(&path, leave_pixel(guide.position, guide.normal), guide.normal, strata, BURIED * view_span(guide.position));
        let light = path_end(path);
        let glow = gather_luminance(finite(path.glow.light));
        let gradient = glow * slope(guide.normal, path.glow.direction) + (gather_luminance(light) - glow) * slope(guide.normal, path.direction);
        texel = vec4u(pack(vec4f(light, f32(path.met_mover)), hash(seed)), pack(vec4f(gradient, 0.0), NEAREST));
    }
    textureStore(samples, id.xy + vec2u(0u, id.z * gather_view.cells.y), texel);
}

// How a sample's share changes as the normal turns (Ward and Heckbert, "Irradiance Gradients", 1992), bounded at the horizon.
fn slope(normal: vec3f, direction: vec3f) -> vec3f {
    let cosine = dot(normal, direction);
    return (direction - normal * cosine) / max(cosine, 0.3);
}
