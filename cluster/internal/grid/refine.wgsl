// Last pass, a workgroup for each page of a list and a lane for each cell of its block: marks the
// entries that touch the cell.

const BLOCK_TILES = CLUSTER_BLOCK_SIDE * CLUSTER_BLOCK_SIDE;

var<workgroup> page_shapes: array<Shape, CLUSTER_PAGE_ENTRIES>;
var<workgroup> page_spheres: array<vec4f, CLUSTER_PAGE_ENTRIES>;
var<workgroup> page_kinds: array<atomic<u32>, 4>;
var<workgroup> list_pages: vec2u;

// A flat workgroup: a CPU driver fills its vectors along x alone.
@compute @workgroup_size(BLOCK_TILES * CLUSTER_BLOCK_SIDE)
fn refine(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
    let in_block = vec3u(lane, lane / CLUSTER_BLOCK_SIDE, lane / BLOCK_TILES) % CLUSTER_BLOCK_SIDE;
    if lane == 0u {
        list_pages = vec2u(cluster_pages_for(tally.visible), min(atomicLoad(&tally.pages_wanted), cluster_grid.pages));
    }
    let pages = workgroupUniformLoad(&list_pages);
    for (var page = pages.x + group.x; page < pages.y; page += groups.x) {
        let owner = unpack4xU8(cluster_words[cluster_plane(OWNER_PLANE) + page]);
        let kinds = load_page(page, owner.w, lane);
        let cell = owner.xyz * CLUSTER_BLOCK_SIDE + in_block;
        var touching = 0u;
        if all(vec2f(cell.xy) * cluster_grid.tile_pixels < cluster_grid.size) {
            touching = entries_touching(cell_frustum(cell), kinds);
        }
        cluster_words[cluster_plane(lane) + page] = touching;
        if lane <= CLUSTER_ANY_LIGHT {
            let of_kind = select(kinds[lane % 4u], kinds[CLUSTER_POINT_LIGHT] | kinds[CLUSTER_SPOT_LIGHT], lane == CLUSTER_ANY_LIGHT);
            cluster_words[cluster_plane(CLUSTER_KIND_PLANES + lane) + page] = of_kind;
        }
        workgroupBarrier();
    }
}

// Brings a page's shapes into the workgroup. Returns which entries are of each kind.
fn load_page(page: u32, entries: u32, lane: u32) -> vec4u {
    if lane < 4u {
        atomicStore(&page_kinds[lane], 0u);
    }
    workgroupBarrier();
    if lane < entries {
        let shape = shape_of(cluster_words[cluster_entry(page, lane)]);
        page_spheres[lane] = vec4f(shape.centre, shape.radius + shape.margin);
        atomicOr(&page_kinds[shape.kind], 1u << lane);
        if shape.kind != CLUSTER_POINT_LIGHT {
            page_shapes[lane] = shape;
        }
    }
    workgroupBarrier();
    return vec4u(atomicLoad(&page_kinds[0]), atomicLoad(&page_kinds[1]), atomicLoad(&page_kinds[2]), atomicLoad(&page_kinds[3]));
}

// A loop for each test, not a branch: a CPU driver runs both sides of a branch.
fn entries_touching(cell: Frustum, kinds: vec4u) -> u32 {
    var touching = 0u;
    let entries = countOneBits(kinds.x | kinds.y | kinds.z | kinds.w);
    for (var i = 0u; i < entries; i++) {
        let sphere = page_spheres[i];
        touching |= u32(sphere_touches(sphere.xyz, sphere.w, cell)) << i;
    }
    for (var bits = touching & kinds[CLUSTER_SPOT_LIGHT]; bits != 0u; bits &= bits - 1u) {
        let i = firstTrailingBit(bits);
        touching ^= u32(!cone_touches(page_shapes[i], cell)) << i;
    }
    for (var bits = touching & (kinds[CLUSTER_REFLECTION_PROBE] | kinds[CLUSTER_PROBE_GRID]); bits != 0u; bits &= bits - 1u) {
        let i = firstTrailingBit(bits);
        touching ^= u32(!box_touches(page_shapes[i], cell)) << i;
    }
    return touching;
}
