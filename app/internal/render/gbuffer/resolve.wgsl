// The runs that one dispatch resolves. They have one pipeline, and materials that differ only in their factors and their maps.
struct Runs {
    unused: vec4u,
    members: vec4u, // a bit for each
    map_sets: array<vec4u, MOST_RUNS / 32u>, // four bits for each
    factors: array<Factors, MOST_RUNS>, // of the members, in order
}

@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING) var core: texture_storage_2d<rg32uint, write>;
@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING + 1u) var extra: texture_storage_2d<rg32uint, write>;
@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING + 2u) var<uniform> runs: Runs;
@group(RESOLVE_GROUP) @binding(RESOLVE_BINDING + 3u) var motion: texture_storage_2d<rgba16float, write>;

var<workgroup> shown_count: atomic<u32>;
var<workgroup> shown_tiles: array<vec2u, INSTANCING_HIT_TILE * INSTANCING_HIT_TILE>;

// Most runs are in few tiles, and starting a workgroup costs more than looking at one. So each thread looks at a tile, and
// then all resolve those that show the runs. A workgroup's tiles are far apart, so that many share a run's.
@compute @workgroup_size(INSTANCING_HIT_TILE, INSTANCING_HIT_TILE)
fn resolve(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&shown_count, 0u);
    }
    workgroupBarrier();
    let tiles = (vec2u(view.size) - 1u) / INSTANCING_HIT_TILE + 1u;
    let index = group.x + thread * groups.x;
    let tile = vec2u(index % tiles.x, index / tiles.x);
    if tile.y < tiles.y && any((instancing_hit_runs(tile) & runs.members) != vec4u()) {
        shown_tiles[atomicAdd(&shown_count, 1u)] = tile;
    }
    workgroupBarrier();
    let count = atomicLoad(&shown_count);
    for (var i = 0u; i < count; i++) {
        let pixel = shown_tiles[i] * INSTANCING_HIT_TILE + local.xy;
        if all(vec2f(pixel) < view.size) {
            resolve_pixel(pixel);
        }
    }
}

fn resolve_pixel(pixel: vec2u) {
    const WORDS = vec4u(0u, 1u, 2u, 3u);
    let run = instancing_hit_run(pixel);
    let word = vec4u(run / 32u);
    let bit = select(vec4u(), vec4u(1u << (run % 32u)), WORDS == word);
    if all((runs.members & bit) == vec4u()) {
        return;
    }
    let hit = instancing_hit(pixel, run);
    if hit.slot == INSTANCING_NONE {
        return;
    }
    let earlier = countOneBits(select(vec4u(), runs.members & (bit - 1u), WORDS <= word));
    material_map_set = extractBits(runs.map_sets[run / 32u][run / 8u % 4u], 4u * (run % 8u), 4u);
    material_has_other_factors = true;
    material_other_factors = runs.factors[earlier.x + earlier.y + earlier.z + earlier.w];
    let a = corner(hit.slot, hit.vertices.x);
    let b = corner(hit.slot, hit.vertices.y);
    let c = corner(hit.slot, hit.vertices.z);
    let weights = instancing_weights(mat3x4f(a.clip, b.clip, c.clip), pixel, view.size);
    let in = material_blend(a, b, c, pixel, weights);
    let front_facing = weights.counter_clockwise != instancing_mirrored(instancing_get(hit.slot));
    material_mip_bias = view.mip_bias;
    var packed = gbuffer_pack(material_surface(in, front_facing, view_to_eye(in.relative)), EXTENDED);
    if MOVING {
        packed.core.x |= HAS_MOTION;
        textureStore(motion, pixel, view_motion(vec4f(in.relative, 1.0), vec4f(in.relative + in.moved_by, 1.0)));
    }
    textureStore(core, pixel, vec4u(packed.core, 0u, 0u));
    if EXTENDED {
        textureStore(extra, pixel, vec4u(packed.extra, 0u, 0u));
    }
}

fn corner(slot: u32, vertex: u32) -> Varyings {
    let in = fetch_vertex(slot % INSTANCING_SLOTS, vertex); // which tells the compiler that it is not in a list
    var out = material_vertex(in, view.origin, view.clip_from_relative);
    if MOVING {
        out.moved_by = material_moved_by(in, out, view.origin);
    }
    return out;
}
