const TRACE_MISS = 1e30;

struct TraceHit {
    distance: f32,
    normal: vec3f,
    back: bool,
    behind: bool,
    moving: bool,
    triangle: u32,
    instance: u32,
    spot: TraceSpot,
    emitter: u32,
    area: f32, // of the triangle, over its instance's determinant
}

// What a walk does about glass.
const TRACE_PAST_GLASS = 0u;
const TRACE_TO_GLASS = 1u;
const TRACE_ONLY_GLASS = 2u;

// In turns of a walk.
const TRACE_PATIENCE = 4u;

fn trace_nearest(origin: vec3f, direction: vec3f, most: f32) -> TraceHit {
    return trace_hit(trace_walk(origin, direction, most, false, false, TRACE_PAST_GLASS), direction);
}

fn trace_first(origin: vec3f, direction: vec3f, most: f32) -> TraceHit {
    return trace_hit(trace_walk(origin, direction, most, false, false, TRACE_TO_GLASS), direction);
}

fn trace_hit(found: TraceFound, direction: vec3f) -> TraceHit {
    if found.triangle == 0u {
        return TraceHit(TRACE_MISS, -direction, false, false, false, 0u, 0u, TraceSpot(), 0u, 0.0);
    }
    let t = trace_triangle(found.triangle);
    let instance = trace_owner(t, found.instance);
    let front = trace_unit(trace_front(t, instance));
    let behind = dot(front.xyz, direction) > 0.0;
    return TraceHit(
        found.distance, select(front.xyz, -front.xyz, behind), behind & ((trace_material(instance.look).traits & TRACE_DOUBLE_SIDED) == 0u), behind,
        (instance.traits & TRACE_MOVING) != 0u, found.triangle, found.instance,
        trace_spot(instance.look, instance.corners, t.index, found.weights), instance.traits >> TRACE_TRAIT_SHIFT, front.w / 2.0,
    );
}

// The instance of a hit. A merged triangle stands in for its own.
fn trace_owner(t: TraceTriangle, instance: u32) -> TraceInstance {
    if instance != 0u {
        return trace_instance(instance);
    }
    return TraceInstance(mat3x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0), 0u, t.look, t.corners, 0u);
}

fn trace_front(t: TraceTriangle, instance: TraceInstance) -> vec3f {
    return (instance.rows * cross(t.b - t.a, t.c - t.a)).xyz * select(1.0, -1.0, (t.look & TRACE_MIRRORED) != 0u);
}

fn trace_blocked(origin: vec3f, direction: vec3f, most: f32) -> bool {
    return trace_walk(origin, direction, most, true, true, TRACE_PAST_GLASS).triangle != 0u;
}

fn trace_hidden(origin: vec3f, direction: vec3f, most: f32) -> bool {
    return trace_walk(origin, direction, most, true, false, TRACE_PAST_GLASS).triangle != 0u;
}

fn trace_origin() -> vec3f {
    return trace_header.origin;
}

// A step that suits the scene's scale, and far from the origin sixteen steps of a float.
fn trace_lift(position: vec3f, normal: vec3f) -> vec3f {
    let size = abs(position);
    return position + normal * (trace_header.lift + 2e-6 * max(size.x, max(size.y, size.z)));
}

// Returns a vector's direction and length, even if its square is too small for a float.
fn trace_unit(v: vec3f) -> vec4f {
    let largest = max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
    let scaled = v / largest;
    return vec4f(normalize(scaled), length(scaled) * largest);
}

struct TraceFound { distance: f32, triangle: u32, instance: u32, weights: vec3f }

// All of an invocation's walks share it, so that it is zeroed once.
var<private> trace_stack: array<TraceRun, TRACE_STACK>;

fn trace_roots(wanted: u32, ray: TraceRay) -> TraceRun {
    return trace_nodes(trace_header.roots, (1u << trace_header.root_count) - 1u, wanted, ray.octant);
}

// Each turn opens a node, tests a triangle, or does both. The glass that the ray passes is left in trace_crossed.
fn trace_walk(origin: vec3f, direction: vec3f, most: f32, any_will_do: bool, shadow: bool, glass: u32) -> TraceFound {
    var found = TraceFound(min(most, TRACE_MISS), 0u, 0u, vec3f());
    var ray = trace_ray(origin, direction);
    var nodes = trace_roots((1u << trace_header.root_count) - 1u, ray);
    var items = TraceRun();
    var held = TraceRun(); // until those are done, so that nodes are opened meanwhile
    var height = 0u;
    if TRACE_CLEAR {
        trace_crossed = trace_uncrossed();
        // Glass comes last where only that before the hit counts, and first where it may be the hit.
        let clear = trace_roots(trace_header.glass_roots, ray);
        let rest = trace_roots(select(((1u << trace_header.root_count) - 1u) ^ trace_header.glass_roots, 0u, glass == TRACE_ONLY_GLASS), ray);
        let clear_first = (rest.bits < TRACE_WAITING) | ((glass == TRACE_TO_GLASS) & (clear.bits >= TRACE_WAITING));
        let later = select(clear.bits, rest.bits, clear_first);
        nodes.bits = select(rest.bits, clear.bits, clear_first);
        height = u32(later >= TRACE_WAITING);
        // The product keeps a bare uniform out of the array, which would crash Mesa 22.
        trace_stack[0] = TraceRun(nodes.first * height, later);
    }
    let doubtful = TRACE_MASKED | select(TRACE_GLASS, 0u, glass == TRACE_TO_GLASS);
    // Rays that have come to an instance wait for those beside them to leave the inner loop. With one tree there seldom is any.
    let patience = select(TRACE_PATIENCE, TRACE_MOST_STEPS, trace_header.root_count == 1u);
    var steps = 0u;
    // The instance that the ray is in, and what waits outside it.
    var instance = 0u;
    var look = 0u;
    var corners = 0u;
    var floor = 0u;
    var outside = TraceMet();
    loop {
        var doubted = 0u;
        let pause = min(steps + patience, TRACE_MOST_STEPS);
        // lavapipe runs every branch of a loop in every turn, so all that is rare waits outside this one.
        loop {
            if (nodes.bits >= TRACE_WAITING) & (held.bits < TRACE_WAITING) & ((items.bits < TRACE_WAITING) | (items.first < TRACE_OF_INSTANCES)) {
                let at = nodes.first + trace_take(&nodes, ray.octant) * TRACE_NODE_CELLS;
                let met = trace_open(at, ray, found.distance);
                held = met.items;
                if met.nodes.bits >= TRACE_WAITING {
                    trace_stack[height] = nodes;
                    height += u32(nodes.bits >= TRACE_WAITING);
                    nodes = met.nodes;
                }
                if (nodes.bits < TRACE_WAITING) & (height > floor) {
                    height--;
                    nodes = trace_stack[height];
                }
            }
            let free = items.bits < TRACE_WAITING;
            items = TraceRun(select(items.first, held.first, free), select(items.bits, held.bits, free));
            held.bits = select(held.bits, 0u, free);
            if (items.bits >= TRACE_WAITING) & (items.first < TRACE_OF_INSTANCES) {
                let at = items.first + trace_take(&items, 0u) * TRACE_TRIANGLE_CELLS;
                let t = trace_triangle(at);
                let crossing = trace_cross(t, ray);
                let flags = look | t.look;
                // In its mesh's space a mirrored triangle has its front where it always had.
                let front = crossing.from_behind == ((t.look & TRACE_MIRRORED) != 0u);
                let passes = shadow & ((flags & select(TRACE_NO_SHADOW, TRACE_NO_SHADOW | TRACE_GLOWING, front)) != 0u);
                let nearer = crossing.inside & (crossing.distance > 0.0) & (crossing.distance < found.distance) & !passes;
                let solid = nearer & ((flags & doubtful) == 0u);
                doubted = select(0u, at, nearer & !solid);
                found = TraceFound(
                    select(found.distance, crossing.distance, solid), select(found.triangle, at, solid),
                    select(found.instance, instance, solid), select(found.weights, crossing.weights, solid),
                );
            }
            continuing {
                steps++;
                let busy = select(max(nodes.bits, held.bits) >= TRACE_WAITING, (items.first < TRACE_OF_INSTANCES), items.bits >= TRACE_WAITING);
                break if !busy | (doubted != 0u) | (any_will_do & (found.triangle != 0u)) | (steps >= pause);
            }
        }
        if doubted != 0u {
            // Crossing it again costs less than carrying the first result through every turn.
            let t = trace_triangle(doubted);
            let crossing = trace_cross(t, ray);
            let masked = TraceFound(crossing.distance, doubted, instance, crossing.weights);
            let spot = trace_spot(look | t.look, corners | t.corners, t.index, crossing.weights);
            var normal = vec3f();
            if TRACE_HOOKED {
                normal = trace_front(t, trace_owner(t, masked.instance));
            }
            var stops = (spot.look & TRACE_MASKED) == 0u || trace_solid(spot, origin + direction * masked.distance, normal, direction);
            if TRACE_CLEAR && stops && (spot.look & doubtful & TRACE_GLASS) != 0u {
                stops = !trace_cross_glass(trace_hit(masked, direction), direction, select(TRACE_LEAST_CLEAR, 0.0, glass == TRACE_ONLY_GLASS));
            }
            if stops {
                found = masked;
            }
        }
        if (instance != 0u) & !trace_any_waiting(items, held, nodes) {
            ray = trace_ray(origin, direction);
            nodes = outside.nodes;
            items = outside.items;
            instance = 0u;
            look = 0u;
            corners = 0u;
            floor = 0u;
        }
        if (items.bits >= TRACE_WAITING) & (items.first >= TRACE_OF_INSTANCES) {
            let at = items.first - TRACE_OF_INSTANCES + trace_take(&items, 0u) * TRACE_INSTANCE_CELLS;
            let entered = trace_instance(at);
            if (entered.root != 0u) & ((entered.traits & TRACE_SKIPPED) == 0u) & !(shadow & ((entered.look & TRACE_NO_SHADOW) != 0u)) {
                let rows = entered.rows;
                ray = trace_ray(vec4f(origin - vec3f(rows[0].w, rows[1].w, rows[2].w), 0.0) * rows, vec4f(direction, 0.0) * rows);
                outside = TraceMet(nodes, items);
                nodes = TraceRun(entered.root, 1u | (TRACE_WAITING << ray.octant));
                items = TraceRun();
                instance = at;
                look = entered.look;
                corners = entered.corners;
                floor = height;
            }
        }
        // An opaque part of some glass was found before glass that has been crossed already.
        if TRACE_CLEAR && ((trace_crossed.farthest > found.distance) & (instance == 0u) & !trace_any_waiting(items, held, nodes)) {
            trace_crossed = trace_uncrossed();
            nodes = trace_roots(trace_header.glass_roots, ray);
        }
        continuing {
            let busy = trace_any_waiting(items, held, nodes) | (instance != 0u);
            break if !busy | (any_will_do & (found.triangle != 0u)) | (steps >= TRACE_MOST_STEPS);
        }
    }
    // A ray that gives up is in the dark, since light that leaks is the worse fault.
    found.triangle |= u32(any_will_do & (steps >= TRACE_MOST_STEPS));
    return found;
}

fn trace_any_waiting(a: TraceRun, b: TraceRun, c: TraceRun) -> bool {
    return (a.bits | b.bits | c.bits) >= TRACE_WAITING;
}
