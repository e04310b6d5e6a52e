// Turns the pixels into textures.

@group(0) @binding(4) var<storage, read> drawn: array<vec2u>;
@group(0) @binding(5) var depth: texture_storage_2d<r32float, write>;
@group(0) @binding(9) var hits: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(10) var tiles: texture_storage_2d<rgba32uint, write>;

fn picture_size() -> vec2u {
    return vec2u(instancing_views.all[0].size);
}

fn depth_of(closeness: u32) -> f32 {
    return bitcast<f32>(select(INSTANCING_ONE - closeness, closeness, instancing_views.all[0].reversed != 0u));
}

@compute @workgroup_size(INSTANCING_HIT_TILE, INSTANCING_HIT_TILE)
fn show_depth(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < picture_size()) {
        textureStore(depth, id.xy, vec4f(depth_of(drawn[id.y * picture_size().x + id.x].y)));
    }
}

var<workgroup> runs_seen: array<atomic<u32>, 4>;

@compute @workgroup_size(INSTANCING_HIT_TILE, INSTANCING_HIT_TILE)
fn identify(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread < 4u {
        atomicStore(&runs_seen[thread], 0u);
    }
    workgroupBarrier();
    if all(id.xy < picture_size()) {
        let pixel = drawn[id.y * picture_size().x + id.x];
        var hit = vec4u();
        if pixel.y != 0u {
            let triangle = instancing_triangle(~pixel.x, instancing_stretch_of(~pixel.x, vec2u(0u, instancing_params.job.x + instancing_params.job.y)));
            let run = triangle.kind % (1u << INSTANCING_VIEW_SHIFT);
            hit = vec4u(triangle.slot | (run << INSTANCING_HIT_RUN_SHIFT), triangle.vertices);
            atomicOr(&runs_seen[(run / 32u) % 4u], 1u << (run % 32u));
        }
        textureStore(hits, id.xy, hit);
        textureStore(depth, id.xy, vec4f(depth_of(pixel.y)));
    }
    workgroupBarrier();
    if thread == 0u {
        textureStore(tiles, tile.xy, vec4u(atomicLoad(&runs_seen[0]), atomicLoad(&runs_seen[1]), atomicLoad(&runs_seen[2]), atomicLoad(&runs_seen[3])));
    }
}
