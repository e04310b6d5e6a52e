struct Run {
    unused: u32,
    number: u32,
}

@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING) var core: texture_storage_2d<rg32uint, write>;
@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING + 1u) var extra: texture_storage_2d<rg32uint, write>;
@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING + 2u) var<uniform> run: Run;
@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING + 3u) var motion: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(INSTANCING_HIT_TILE, INSTANCING_HIT_TILE)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= view.size) {
        return;
    }
    let hit = instancing_hit(id.xy, run.number);
    if hit.slot == INSTANCING_NONE {
        return;
    }
    let a = corner(hit.slot, hit.vertices.x);
    let b = corner(hit.slot, hit.vertices.y);
    let c = corner(hit.slot, hit.vertices.z);
    let weights = instancing_weights(mat3x4f(a.clip, b.clip, c.clip), id.xy, view.size);
    let in = material_blend(a, b, c, id.xy, weights);
    let front_facing = weights.counter_clockwise != instancing_mirrored(instancing_get(hit.slot));
    material_mip_bias = view.mip_bias;
    var packed = gbuffer_pack(material_surface(in, front_facing, view_to_eye(in.relative)), EXTENDED);
    if MOVING {
        packed.core.x |= HAS_MOTION;
        textureStore(motion, id.xy, view_motion(vec4f(in.relative, 1.0), vec4f(in.relative + in.moved_by, 1.0)));
    }
    textureStore(core, id.xy, vec4u(packed.core, 0u, 0u));
    if EXTENDED {
        textureStore(extra, id.xy, vec4u(packed.extra, 0u, 0u));
    }
}

fn corner(slot: u32, vertex: u32) -> Varyings {
    let in = fetch_vertex(slot, vertex);
    var out = material_vertex(in, view.origin, view.clip_from_relative);
    if MOVING {
        out.moved_by = material_moved_by(in, out, view.origin);
    }
    return out;
}
