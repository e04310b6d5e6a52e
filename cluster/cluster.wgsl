// Finds the elements that may reach a pixel.

@group(CLUSTER_GROUP) @binding(CLUSTER_BINDING) var<uniform> cluster_grid: ClusterGrid;
@group(CLUSTER_GROUP) @binding(CLUSTER_BINDING + 1u) var<storage, read> cluster_words: array<u32>;

struct ClusterCell {
    tile: vec2u, // from the top left
    slice: u32,  // from the camera
    // Private: a run of pages, and the planes whose common bits mark the cell's elements in them.
    pages: vec2u,
    planes: vec3u,
}

struct ClusterIterator {
    index: u32, // the host's index of the element, once cluster_next has returned true
    // Private.
    bits: u32,
    page: u32, // the next to read
    end: u32,
    planes: vec4u,
    kept: u32, // bits of each page
}

// The cell of a point, given by its pixel (as in @builtin(position): from the top left, with centres
// at .5) and its distance in metres along the view axis.
fn cluster_cell(pixel: vec2f, view_distance: f32) -> ClusterCell {
    let tile = vec2u(clamp(pixel, vec2f(0.0), max(cluster_grid.size - 0.5, vec2f(0.0))) / cluster_grid.tile_pixels);
    if cluster_grid.bypass != 0u || cluster_grid.elements == 0u {
        let every_page = vec2u(0u, cluster_pages_for(cluster_grid.elements));
        return ClusterCell(tile, 0u, every_page, vec3u(cluster_plane(0u)));
    }
    let cell = vec3u(tile, cluster_slice_at(view_distance));
    let block = cell / CLUSTER_BLOCK_SIDE;
    let header = cluster_block_header(block);
    let pages = vec2u(cluster_words[header], cluster_words[header + 1u]);
    // A block that found no room for its list points at the view's own pages, which come first.
    let planes = select(vec3u(cluster_cell_plane(cell % CLUSTER_BLOCK_SIDE)), cluster_slab_planes(block), pages.x == 0u);
    return ClusterCell(tile, cell.z, pages, vec3u(cluster_plane(planes.x), cluster_plane(planes.y), cluster_plane(planes.z)));
}

// Starts on a cell's elements of one kind.
fn cluster_begin(cell: ClusterCell, kind: u32) -> ClusterIterator {
    let planes = vec4u(cell.planes, cluster_plane(CLUSTER_KIND_PLANES + kind));
    return ClusterIterator(0u, 0u, cell.pages.x, cell.pages.y, planes, ~0u);
}

// Starts on a cell's point and spot lights together.
fn cluster_begin_lights(cell: ClusterCell) -> ClusterIterator {
    return cluster_begin(cell, CLUSTER_ANY_LIGHT);
}

// Deals a new iterator's elements into 1, 2, 4, 8 or 16 parts, and keeps one. Its number is taken modulo the count of parts.
fn cluster_thin(it: ptr<function, ClusterIterator>, parts: u32, part: u32) {
    (*it).kept = (~0u / ((1u << parts) - 1u)) << (part & (parts - 1u));
}

// Moves to the next element, in ascending order of index. Returns false after the last.
fn cluster_next(it: ptr<function, ClusterIterator>) -> bool {
    // Most calls find a bit left, and so do not pay for entering a loop.
    if (*it).bits == 0u {
        while cluster_next_page(it) && (*it).bits == 0u {}
    }
    return cluster_next_in_page(it);
}

// These two, as an outer and an inner loop, give the same. A page has up to 32 elements. Neighbouring pixels then turn
// their pages together, which is faster where lists are long.
fn cluster_next_page(it: ptr<function, ClusterIterator>) -> bool {
    if (*it).page >= (*it).end {
        return false;
    }
    (*it).bits = cluster_members((*it).planes, (*it).page) & (*it).kept;
    (*it).page++;
    return true;
}

fn cluster_next_in_page(it: ptr<function, ClusterIterator>) -> bool {
    let bits = (*it).bits;
    if bits == 0u {
        return false;
    }
    // This is firstTrailingBit, in one slow instruction instead of two.
    (*it).index = cluster_words[cluster_entry((*it).page - 1u, countOneBits(~bits & (bits - 1u)))];
    (*it).bits = bits & (bits - 1u);
    return true;
}

// How many elements of one kind cluster_next will give for a cell.
fn cluster_count(cell: ClusterCell, kind: u32) -> u32 {
    let planes = cluster_begin(cell, kind).planes;
    var count = 0u;
    for (var page = cell.pages.x; page < cell.pages.y; page++) {
        count += countOneBits(cluster_members(planes, page));
    }
    return count;
}

fn cluster_members(planes: vec4u, page: u32) -> u32 {
    var bits = cluster_words[planes.x + page] & cluster_words[planes.w + page];
    if planes.y != planes.x {
        bits &= cluster_words[planes.y + page] & cluster_words[planes.z + page];
    }
    return bits;
}
