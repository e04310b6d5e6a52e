// Last pass, a lane for each page of a list and each tile of its block: marks the entries that touch
// the tile's four cells. Four cells a lane share each load, which is what a CPU driver pays for.

const BLOCK_TILES = CLUSTER_BLOCK_SIDE * CLUSTER_BLOCK_SIDE;

// The cells of one tile in one block.
struct Column {
    low: Sight,
    high: Sight,
    near: vec4f,
    far: vec4f,
}

@compute @workgroup_size(REFINER_PAGES * BLOCK_TILES)
fn refine(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let end = min(atomicLoad(&tally.pages_wanted), cluster_grid.pages);
    for (var page = cluster_pages_for(tally.visible) + id.x / BLOCK_TILES; page < end; page += groups.x * REFINER_PAGES) {
        refine_column(page, id.x % BLOCK_TILES);
    }
}

fn refine_column(page: u32, tile: u32) {
    let owner = cluster_words[cluster_plane(OWNER_PLANE) + page];
    let block = unflatten(owner >> 8u, cluster_grid.blocks);
    let column = column_from(block * CLUSTER_BLOCK_SIDE + unflatten(tile, vec3u(CLUSTER_BLOCK_SIDE)));

    var touching = vec4u(0u); // by slice
    var kinds = vec4u(0u);
    for (var i = 0u; i < (owner & 0xffu); i++) {
        let shape = shape_of(cluster_words[cluster_entry(page, i)]);
        let radius = shape.radius + shape.margin;
        touching |= vec4u(vec4<bool>(
            sphere_touches(shape.centre, radius, cell_of(column, 0u)),
            sphere_touches(shape.centre, radius, cell_of(column, 1u)),
            sphere_touches(shape.centre, radius, cell_of(column, 2u)),
            sphere_touches(shape.centre, radius, cell_of(column, 3u)),
        )) << vec4u(i);
        kinds |= vec4u(vec4u(shape.kind) == vec4u(0u, 1u, 2u, 3u)) << vec4u(i);
    }

    // A loop for each test, not a branch in the loop above: a CPU driver may run both sides of one.
    let near_any = touching.x | touching.y | touching.z | touching.w;
    for (var bits = near_any & kinds[CLUSTER_SPOT_LIGHT]; bits != 0u; bits &= bits - 1u) {
        let i = firstTrailingBit(bits);
        let cone = shape_of(cluster_words[cluster_entry(page, i)]);
        touching &= ~(vec4u(!vec4<bool>(
            cone_touches(cone, cell_of(column, 0u)),
            cone_touches(cone, cell_of(column, 1u)),
            cone_touches(cone, cell_of(column, 2u)),
            cone_touches(cone, cell_of(column, 3u)),
        )) << vec4u(i));
    }
    for (var bits = near_any & (kinds[CLUSTER_REFLECTION_PROBE] | kinds[CLUSTER_PROBE_GRID]); bits != 0u; bits &= bits - 1u) {
        let i = firstTrailingBit(bits);
        let box = shape_of(cluster_words[cluster_entry(page, i)]);
        touching &= ~(vec4u(!vec4<bool>(
            box_touches(box, cell_of(column, 0u)),
            box_touches(box, cell_of(column, 1u)),
            box_touches(box, cell_of(column, 2u)),
            box_touches(box, cell_of(column, 3u)),
        )) << vec4u(i));
    }

    for (var slice = 0u; slice < CLUSTER_BLOCK_SIDE; slice++) {
        cluster_words[cluster_plane(slice * BLOCK_TILES + tile) + page] = touching[slice];
    }
    if tile <= CLUSTER_ANY_LIGHT {
        let lights = kinds[CLUSTER_POINT_LIGHT] | kinds[CLUSTER_SPOT_LIGHT];
        cluster_words[cluster_plane(CLUSTER_KIND_PLANES + tile) + page] = select(kinds[tile % 4u], lights, tile == CLUSTER_ANY_LIGHT);
    }
}

fn column_from(cell: vec3u) -> Column {
    let a = cell_frustum(cell);
    let b = cell_frustum(cell + vec3u(0u, 0u, 1u));
    let c = cell_frustum(cell + vec3u(0u, 0u, 2u));
    let d = cell_frustum(cell + vec3u(0u, 0u, 3u));
    return Column(a.low, a.high, vec4f(a.near, b.near, c.near, d.near), vec4f(a.far, b.far, c.far, d.far));
}

fn cell_of(column: Column, slice: u32) -> Frustum {
    return Frustum(column.low, column.high, column.near[slice], column.far[slice]);
}
