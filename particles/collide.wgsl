struct Collider {
    // The plane's normal, the sphere's radius in x, or the box's half size.
    extent: vec3f,
    shape: u32,
    centre: vec3f,
    rotation: vec4f,
}

// A plane that stands in for a solid during one step: its normal, and how far above it the step
// starts. A normal of zero is no obstacle.
struct Wall {
    normal: vec3f,
    height: f32,
}

// The wall that a ball meets on its way from start, or the nearest if it starts inside.
fn collider_wall(c: Collider, start: vec3f, way: vec3f, radius: f32) -> Wall {
    let p = start - c.centre;
    if c.shape == PLANE_COLLIDER {
        return Wall(c.extent, dot(c.extent, p) - radius);
    }
    if c.shape == SPHERE_COLLIDER {
        return sphere_wall(p, way, c.extent.x + radius);
    }
    let back = vec4f(-c.rotation.xyz, c.rotation.w);
    let wall = box_wall(particles_rotate(back, p), particles_rotate(back, way), max(c.extent + radius, vec3f(MIN_HALF_SIZE)));
    return Wall(particles_rotate(c.rotation, wall.normal), wall.height);
}

fn sphere_wall(p: vec3f, way: vec3f, radius: f32) -> Wall {
    let outside = dot(p, p) - radius * radius;
    let closing = -dot(p, way);
    let root = closing * closing - dot(way, way) * outside;
    if closing <= 0.0 || root <= 0.0 {
        return Wall();
    }
    let normal = normalize(p + way * (max(outside, 0.0) / (closing + sqrt(root))));
    return Wall(normal, dot(normal, p) - radius);
}

fn box_wall(p: vec3f, way: vec3f, half: vec3f) -> Wall {
    let side = select(vec3f(-1.0), vec3f(1.0), p >= vec3f(0.0));
    let height = abs(p) - half;
    let closing = -way * side;
    // The face is that of the last slab to be entered, or from inside the nearest.
    let enter = select(height, height / max(closing, vec3f(1e-20)), height > vec3f(0.0));
    let leave = (half + p * select(vec3f(1.0), vec3f(-1.0), way >= vec3f(0.0))) / max(abs(way), vec3f(1e-20));
    let last = max(enter.x, max(enter.y, enter.z));
    if last > min(min(leave.x, leave.y), min(leave.z, 1.0)) {
        return Wall();
    }
    let axis = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), enter.y == last), vec3f(1.0, 0.0, 0.0), enter.x == last);
    return Wall(axis * side, dot(axis, height));
}

// Stops a step that began at start from ending behind a wall, and bounces.
fn bounce(state: ParticlesState, start: vec3f, wall: Wall, gravity: vec3f, kind: u32) -> ParticlesState {
    let n = wall.normal;
    let depth = -dot(n, state.position - start) - max(wall.height, 0.0);
    if !(depth > 0.0) {
        return state;
    }
    var after = state;
    // In a wedge, the way out of this wall leads into the last one.
    let wedged = dot(n, unpack4x8snorm(state.contact).xyz) < -WEDGE;
    after.position = select(state.position + n * depth, start, wedged);
    after.contact = pack4x8snorm(vec4f(n, 0.0));
    let into = -dot(n, state.velocity);
    if into > 0.0 {
        // The speed that it had at the surface, so that bounces gain no energy and rest is still.
        let impact = sqrt(max(into * into - 2.0 * max(-dot(n, gravity), 0.0) * depth, 0.0));
        after.velocity = (state.velocity + n * into) * (1.0 - particles_kinds[kind].friction) + n * (impact * particles_kinds[kind].bounce);
    }
    return after;
}

// Bounces a step that began at from_position off all that its emitter collides with.
fn collide(moved: ParticlesState, from_position: vec3f, page: ParticlesPage, radius: f32) -> ParticlesState {
    let flags = particles_kinds[page.kind].look.flags;
    var rotation = vec4f(0.0, 0.0, 0.0, 1.0);
    var offset = vec3f(0.0);
    if (flags & PARTICLES_LOCAL) != 0u {
        rotation = particles_emitters[page.emitter].rotation;
        offset = particles_emitters[page.emitter].offset;
    }
    let back = vec4f(-rotation.xyz, rotation.w);
    let start = particles_rotate(rotation, from_position) + offset;
    let solids = select(0u, frame.colliders, (flags & COLLIDERS) != 0u);
    let walls = solids + select(0u, frame.has_depth, (flags & DEPTH) != 0u);
    var state = moved;
    // A bounce may lead into a wall that was passed, so those are tried once more.
    var again = 0u;
    for (var turn = 0u; turn < walls + again; turn++) {
        let i = select(turn, turn - walls, turn >= walls);
        let way = particles_rotate(rotation, state.position - from_position);
        var wall: Wall;
        if i < solids {
            wall = collider_wall(colliders[i], start, way, radius);
        } else {
            wall = depth_wall(start, way, radius);
        }
        wall.normal = particles_rotate(back, wall.normal);
        let contact = state.contact;
        state = bounce(state, from_position, wall, particles_kinds[page.kind].gravity, page.kind);
        again = select(again, i, turn < walls && state.contact != contact);
    }
    return state;
}
