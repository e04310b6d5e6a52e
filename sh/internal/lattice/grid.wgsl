struct ShGrid {
    axes: mat3x3f,
    corner: vec3f,
    first: u32, // of its probes
    spacing: vec3f,
    cell: f32, // the least spacing
    counts: vec3u,
    sight: f32, // how far its probes' planes are kept
    // It gives all of the light from low to high, in cells, and fades out over one more.
    low: vec3f,
    strength: f32, // how far it has faded in
    high: vec3f,
    follows: u32, // 1 for a cascade
    shift: vec3u,    // from a cell to where its probe is stored
    scrolled: vec3i, // the cells that it moved in this update
}

struct ShGrids {
    unused: u32,
    count: u32,
    list: array<ShGrid, SH_MAX_GRIDS>,
}

struct ShProbe {
    // Nine colours in a row, and then the share of the sky's sun.
    light: array<vec4f, 7>,
    offset: vec3f, // along the grid's axes
    weight: f32,   // 0 inside geometry, and below 0 until a cascade's new probe has light
}

@group(SH_GRID_GROUP) @binding(SH_GRID_BINDING) var<uniform> sh_grids: ShGrids;

fn sh_probe_in(grid: ShGrid, cell: vec3u) -> u32 {
    let shifted = cell + grid.shift;
    let stored = select(shifted, shifted - grid.counts, shifted >= grid.counts);
    return grid.first + stored.x + grid.counts.x * (stored.y + grid.counts.y * stored.z);
}

fn sh_unpack(v: array<vec4f, 7>) -> ShCoefficients {
    return array(
        v[0].xyz, vec3f(v[0].w, v[1].xy), vec3f(v[1].zw, v[2].x), v[2].yzw,
        v[3].xyz, vec3f(v[3].w, v[4].xy), vec3f(v[4].zw, v[5].x), v[5].yzw, v[6].xyz,
    );
}
