@group(1) @binding(3) var object_layers: texture_2d<u32>;
@group(1) @binding(4) var painted_core: texture_storage_2d<rg32uint, write>;
@group(1) @binding(5) var painted_extra: texture_storage_2d<rg32uint, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= view.size) {
        return;
    }
    let depth = gbuffer_depth_at(vec2i(id.xy));
    if depth == 0.0 {
        return;
    }
    var packed = Packed(textureLoad(gbuffer_core, id.xy, 0).xy, textureLoad(gbuffer_extra, id.xy, 0).xy);
    var surface = gbuffer_surface(id.xy);
    var before = as_decal_surface(surface);
    before.color = select(before.color, before.emissive, surface.unlit);
    let after = decal_paint(point_at(id.xy, depth, surface.normal), before);
    if any(after.color != before.color) || any(after.normal != before.normal) || after.roughness != before.roughness || after.metallic != before.metallic {
        if surface.unlit {
            surface.emissive = after.color;
        } else {
            surface = surface_after(surface, after);
        }
        let flags = packed.core.x;
        packed = gbuffer_pack(surface, (flags & HAS_EXTRA) != 0u);
        packed.core.x |= flags & HAS_MOTION;
    }
    textureStore(painted_core, id.xy, vec4u(packed.core, 0u, 0u));
    textureStore(painted_extra, id.xy, vec4u(packed.extra, 0u, 0u));
}

fn point_at(at: vec2u, depth: f32, normal: vec3f) -> DecalPoint {
    let pixel = vec2f(at) + 0.5;
    let relative = view_unproject(pixel, depth);
    let dx = along_surface(relative, normal, view_unproject(pixel + vec2f(1.0, 0.0), depth));
    let dy = along_surface(relative, normal, view_unproject(pixel + vec2f(0.0, 1.0), depth));
    return DecalPoint(view.origin, relative, normal, dx, dy, select(0xffffu, textureLoad(object_layers, at, 0).x, LABELLED));
}

// The step to where a neighbour's ray meets this pixel's plane. The neighbour's own depth would jump at an edge.
fn along_surface(relative: vec3f, normal: vec3f, neighbour: vec3f) -> vec3f {
    const MOST_GRAZING = 0.05;
    let to_eye = view_to_eye(neighbour);
    let step = neighbour - relative;
    return step - to_eye * (dot(step, normal) / max(dot(to_eye, normal), MOST_GRAZING));
}
