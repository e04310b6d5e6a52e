// Sorts a view's billboards into tiles. The host has written the picture's size at the start of the buffer, which follows
// the bindings of ListShader.

@group(0) @binding(PARTICLES_BILLBOARD_BINDING + 6u) var<storage, read_write> bins: ParticlesBins;

// Takes an invocation for each slot in view.
@compute @workgroup_size(64)
fn project(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        bins.count = particles_listed;
    }
    if id.x >= particles_listed {
        return;
    }
    let p = particles_get(particles_list[id.x].y);
    let quad = particles_quad(p, particles_eye);
    let b = particles_flat(p, quad);
    let half = 0.5 * vec2f(bins.size);
    let to_pixels = mat4x4f(vec4f(half.x, 0.0, 0.0, 0.0), vec4f(0.0, -half.y, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 0.0), vec4f(half, 0.0, 1.0));
    let projection = to_pixels * (particles_eye.clip_from_relative * mat3x4f(vec4f(quad.right * quad.half.x, 0.0), vec4f(quad.up * quad.half.y, 0.0), vec4f(quad.centre, 1.0)));
    bins.sprites[id.x] = ParticlesSprite(projection, quad, b.color, b.frames, b.cell, b.bulge.w, b.softness, b.flags, b.key);

    var low = 2.0 * half;
    var high = vec2f();
    for (var i = 0u; i < 4u; i++) {
        let corner = projection * vec3f(2.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0, 1.0);
        low = min(low, select(vec2f(), corner.xy / corner.w, corner.w > 0.0));
        high = max(high, select(2.0 * half, corner.xy / corner.w, corner.w > 0.0));
    }
    bins.spans[id.x] = vec4u(clamp(vec4f(low, high), vec4f(), 2.0 * half.xyxy)) / PARTICLES_TILE;
}

// Takes an invocation for each 32 slots along X, and one for each mask along Y.
@compute @workgroup_size(1, 64)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    if id.y >= arrayLength(&bins.masks) {
        return;
    }
    let columns = particles_tile_columns(bins.size);
    let line = select(id.y - columns, id.y, id.y < columns);
    var word = 0u;
    for (var i = 32u * id.x; i < min(32u * id.x + 32u, bins.count); i++) {
        let span = select(bins.spans[i].yw, bins.spans[i].xz, id.y < columns);
        word |= u32((span.x <= line) & (line <= span.y)) << (i % 32u);
    }
    bins.masks[id.y][id.x] = word;
}
