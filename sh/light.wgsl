@group(SH_GRID_GROUP) @binding(SH_GRID_BINDING + 1) var<storage, read> sh_probes: array<ShProbe>;
@group(SH_GRID_GROUP) @binding(SH_GRID_BINDING + 2) var<storage, read> sh_sights: array<u32>;

// Indirect light at a point, summed over grids. Start from the zero value.
struct ShLight {
    irradiance: vec3f, // lux about the normal
    aside: vec3f,      // lux about a second direction, such as the reflected one
    covered: f32,      // the share that grids have given
}

// A point that asks for light. It is at origin + relative: with the camera's position as the origin,
// that is precise far from the world's. A point in the air may use any normal.
struct ShPoint {
    origin: vec3f,
    relative: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    aside: vec3f,
}

// A point's place in a grid, along the grid's axes.
struct ShPlace {
    at: vec3f,
    normal: vec3f,
    first: vec3f, // the cell's low corner
    within: vec3f,
    inside: f32, // 1 in the grid's box, and 0 a cell beyond it
    trust: f32,  // less than 1 while its probes are too new
}

fn sh_place(grid: ShGrid, p: ShPoint) -> ShPlace {
    let normal = p.normal * grid.axes;
    let surface = ((p.origin - grid.corner) + p.relative) * grid.axes;
    let at = surface + (normal * SH_NORMAL_BIAS + p.to_eye * grid.axes * SH_EYE_BIAS) * grid.cell;
    let last = vec3f(grid.counts - 1u);
    let cells = clamp(at / grid.spacing, vec3f(), last);
    let first = min(floor(cells), last - 1.0);
    let inside = 1.0 - smoothstep(vec3f(), vec3f(1.0), abs(clamp(surface / grid.spacing, grid.low, grid.high) - surface / grid.spacing));
    return ShPlace(at, normal, first, cells - first, inside.x * inside.y * inside.z, 1.0);
}

struct ShCorner {
    probe: u32,
    weight: f32,
    unlit: f32, // its nearness, if it has no light yet
}

fn sh_corner(grid: ShGrid, place: ShPlace, corner: u32) -> ShCorner {
    let step = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let probe = sh_probe_in(grid, vec3u(place.first + step));
    let from_probe = place.at - (place.first + step) * grid.spacing - sh_probes[probe].offset;
    let near = mix(1.0 - place.within, place.within, step);
    // A probe behind the surface sees the surface's own body where the surface sees the room.
    let ahead = saturate(1.0 - SH_BEHIND * (dot(from_probe, place.normal) / grid.cell - SH_NORMAL_BIAS));
    let seen = sh_seen(probe, from_probe, grid.sight, grid.cell);
    let weight = sh_probes[probe].weight;
    let nearness = near.x * near.y * near.z;
    return ShCorner(probe, max(weight, 0.0) * (nearness + SH_LEAST_NEAR) * (ahead * ahead + SH_LEAST_AHEAD) * seen, f32(weight < 0.0) * nearness);
}

// Adds a grid's light to what finer grids have left. Call it for grids in ascending order.
fn sh_light_add(light: ptr<function, ShLight>, index: u32, p: ShPoint) {
    let grid = sh_grids.list[index];
    var place = sh_place(grid, p);
    if place.inside * grid.strength <= 0.0 || (*light).covered >= 1.0 {
        return;
    }
    var sum: array<vec4f, 7>;
    var total = 0.0;
    for (var i = 0u; i < 8u; i++) {
        let corner = sh_corner(grid, place, i);
        total += corner.weight;
        place.trust -= corner.unlit;
        // Half of a wall's probes are behind it.
        if corner.weight > 1e-4 * total {
            let v = sh_probes[corner.probe].light;
            let w = corner.weight;
            sum = array(sum[0] + w * v[0], sum[1] + w * v[1], sum[2] + w * v[2], sum[3] + w * v[3], sum[4] + w * v[4], sum[5] + w * v[5], sum[6] + w * v[6]);
        }
    }
    place.trust = max(place.trust, 0.0) * grid.strength;
    sh_light_take(light, p, place, total, sum, 1.0 / max(total, 1e-35));
}

// Adds some light, times a scale, for a place whose probes have a total weight.
fn sh_light_take(light: ptr<function, ShLight>, p: ShPoint, place: ShPlace, total: f32, v: array<vec4f, 7>, scale: f32) {
    // Beyond its box a grid gives nothing to a point that its probes cannot see.
    let share = (1.0 - (*light).covered) * place.inside * place.trust * mix(saturate(total * 100.0), 1.0, saturate(place.inside * 20.0 - 19.0));
    let c = sh_unpack(v);
    let sun = sh_sky.sun_lux * v[6].w;
    (*light).irradiance += share * scale * (max(sh_evaluate(c, p.normal), vec3f()) + sun * max(dot(p.normal, sh_sky.toward_sun), 0.0));
    (*light).aside += share * scale * (max(sh_evaluate(c, p.aside), vec3f()) + sun * max(dot(p.aside, sh_sky.toward_sun), 0.0));
    (*light).covered += share;
}

// Adds the whole sky's light for the share that no grid has given.
fn sh_light_finish(light: ptr<function, ShLight>, p: ShPoint) {
    let left = 1.0 - (*light).covered;
    if left > 0.0 {
        (*light).irradiance += left * sh_sky_irradiance(p.normal);
        (*light).aside += left * sh_sky_irradiance(p.aside);
    }
}

// The light of all grids and the sky, for a host that does not know which grids reach the point.
fn sh_light(p: ShPoint) -> ShLight {
    var light: ShLight;
    for (var i = 0u; i < sh_grids.count; i++) {
        sh_light_add(&light, i, p);
    }
    sh_light_finish(&light, p);
    return light;
}

// Whether a point is in front of all four planes that a probe has around its direction.
fn sh_seen(probe: u32, from_probe: vec3f, sight: f32, cell: f32) -> f32 {
    var flat = from_probe.xy / max(abs(from_probe.x) + abs(from_probe.y) + abs(from_probe.z), 1e-20);
    if from_probe.z < 0.0 {
        flat = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f());
    }
    let place = (flat * 0.5 + 0.5) * f32(SH_SIGHT_SIDE - 1u);
    let texel = clamp(floor(place), vec2f(), vec2f(f32(SH_SIGHT_SIDE - 2u)));
    let at = (probe * SH_SIGHT_SIDE + u32(texel.y)) * SH_SIGHT_SIDE + u32(texel.x);
    let p = vec4f(from_probe * (2.0 / sight), 1.0);
    let heights = 1.0 + vec4f(
        dot(unpack4x8snorm(sh_sights[at]), p), dot(unpack4x8snorm(sh_sights[at + 1u]), p),
        dot(unpack4x8snorm(sh_sights[at + SH_SIGHT_SIDE]), p), dot(unpack4x8snorm(sh_sights[at + SH_SIGHT_SIDE + 1u]), p),
    );
    let hidden = saturate(heights * (-0.5 * sight / (SH_PLANE_SLACK * cell)) - 0.5);
    // Each plane counts fully for more than half the way to the next texel, and only then fades out, so there is no step.
    let f = place - texel;
    let counts = smoothstep(vec4f(), vec4f(SH_PLANE_FADE), vec4f(1.0 - f, f));
    let left = max(1.0 - hidden * counts.xzxz * counts.yyww, vec4f(SH_LEAST_SEEN));
    return left.x * left.y * left.z * left.w;
}
