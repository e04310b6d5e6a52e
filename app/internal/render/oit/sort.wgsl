// Links each pixel's nearest fragments from near to far, and adds the others to its tail.

@group(OWN_GROUP) @binding(4) var nearest_normals: texture_storage_2d<rgba16float, write>;
@group(OWN_GROUP) @binding(5) var nearest_depth: texture_storage_2d<r32float, write>;
@group(OWN_GROUP) @binding(6) var<storage, read_write> solids: Solids;

// The band's tiles that have solid glass, after the size of the dispatch that refracts them.
struct Solids { workgroups: array<atomic<u32>, 3>, tiles: array<SolidTile> }
// Whether the tile of this number is in the list, and the place of the one that has this rank there.
struct SolidTile { listed: atomic<u32>, place: u32 }

const MOST_SORTED = 32u;
// Past this many, nothing more can show.
const MOST_READ = 1024u;
// What is fainter than this shows no reflection worth a ray.
const FAINTEST = 0.02;

// Of two surfaces in one plane, the one that was placed later is on top.
fn is_nearer(a: u32, b: u32) -> bool {
    let gap = bitcast<f32>(lists[node_word(a, DEPTH)]) - bitcast<f32>(lists[node_word(b, DEPTH)]);
    let slots = vec2u(lists[node_word(a, TRAITS)], lists[node_word(b, TRAITS)]) >> vec2u(SLOT_SHIFT);
    let level = abs(gap) <= min(slack_of(lists[node_word(a, NEXT)]), slack_of(lists[node_word(b, NEXT)]));
    return select(gap > 0.0, slots.x > slots.y, level);
}

fn link(node: u32, next: u32) {
    lists[node_word(node, NEXT)] = (lists[node_word(node, NEXT)] & ~NEXT_BITS) | next;
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn sort(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy == vec2u()) {
        lists[DEMAND] = max(lists[DEMAND], (lists[POOLED] + lists[BAND_ROWS] - 1u) / lists[BAND_ROWS]);
    }
    if !in_band(id.xy) {
        return;
    }
    var sorted: array<u32, MOST_SORTED>;
    var count = 0u;
    var tail = 0u;
    var node = lists[band_word(id.xy, HEAD)];
    for (var read = 0u; node != 0u && read < MOST_READ; read++) {
        var at = count;
        var dropped = node;
        if count == MOST_SORTED {
            if is_nearer(node, sorted[count - 1u]) {
                at--;
                dropped = sorted[at];
            }
            tail += tail_of(lists[node_word(dropped, TRAITS)]);
        }
        if at < MOST_SORTED {
            count = at + 1u;
            for (; at > 0u && is_nearer(node, sorted[max(at, 1u) - 1u]); at--) {
                sorted[at] = sorted[at - 1u];
            }
            sorted[at] = node;
        }
        node = lists[node_word(node, NEXT)] & NEXT_BITS;
    }
    var head = 0u;
    var nearest = 0u;
    var solid = false;
    for (; count > 0u; count--) {
        node = sorted[count - 1u];
        link(node, head);
        head = node;
        nearest = select(nearest, node, alpha_of(lists[node_word(node, TRAITS)]) >= FAINTEST);
        solid |= glass_of(node).thickness > 0.0;
    }
    if solid {
        list_solid(id.xy);
    }
    if head != 0u {
        lists[band_word(id.xy, HEAD)] = head;
        lists[band_word(id.xy, TAIL)] += tail;
    }
    if NEAREST {
        describe(nearest, id.xy + vec2u(0u, lists[BAND_TOP]));
    }
}

fn list_solid(id: vec2u) {
    let tile = id / SOLID_TILE;
    let columns = (u32(view.size.x) - 1u) / SOLID_TILE + 1u;
    if atomicExchange(&solids.tiles[tile.y * columns + tile.x].listed, 1u) == 0u {
        solids.tiles[atomicAdd(&solids.workgroups[0], 1u)].place = tile.x | (tile.y << 16u);
        atomicStore(&solids.workgroups[1], 1u);
        atomicStore(&solids.workgroups[2], 1u);
    }
}

// The normal is as long as the reflection is strong, and zero where none is to be traced.
fn describe(node: u32, pixel: vec2u) {
    var normal = vec4f();
    var weight = vec3f();
    var depth = 0.0;
    if node != 0u {
        let f = fragment_of(node, pixel);
        depth = f.depth;
        weight = f.stack.base.specular_albedo * (f.surface.alpha * f.surface.occlusion);
        if f.surface.roughness <= ROUGHEST_LAYER && any(weight > vec3f()) {
            normal = vec4f(f.surface.normal * clamp(largest(weight), FAINTEST, 1.0), f.surface.roughness);
        }
    }
    textureStore(nearest_normals, pixel, normal);
    textureStore(nearest_depth, pixel, vec4f(depth));
    textureStore(radiance, pixel, vec4f(weight, 1.0));
}
