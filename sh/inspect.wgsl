// What a host may want to know of the grids themselves.

struct ShCell { side: f32, share: f32 }

fn sh_cell(index: u32, origin: vec3f, relative: vec3f) -> ShCell {
    let grid = sh_grids.list[index];
    let place = ((origin - grid.corner) + relative) * grid.axes / grid.spacing;
    let outside = abs(clamp(place, vec3f(), vec3f(grid.counts - 1u)) - place);
    return ShCell(dot(grid.spacing, vec3f(1.0 / 3.0)), saturate(1.0 - max(outside.x, max(outside.y, outside.z))));
}

struct ShBall { distance: f32, irradiance: vec3f }

fn sh_probe_ball(origin: vec3f, relative: vec3f, direction: vec3f, most: f32) -> ShBall {
    var nearest = ShBall(most, vec3f());
    for (var i = 0u; i < sh_grids.count; i++) {
        nearest = sh_nearer_ball(sh_grids.list[i], origin, relative, direction, nearest);
    }
    return nearest;
}

fn sh_nearer_ball(grid: ShGrid, origin: vec3f, relative: vec3f, direction: vec3f, so_far: ShBall) -> ShBall {
    const MOST_STEPS = 512u;
    let start = ((origin - grid.corner) + relative) * grid.axes;
    let along = direction * grid.axes;
    let last = vec3f(grid.counts - 1u);
    let low = (-grid.spacing - start) / along;
    let high = ((last + 1.0) * grid.spacing - start) / along;
    let near = min(low, high);
    let far = max(low, high);
    let enter = max(max(near.x, near.y), max(near.z, grid.cell));
    let leave = min(far.x, min(far.y, far.z));
    let radius = 0.1 * grid.cell;
    var ball = so_far;
    for (var i = 0u; i < MOST_STEPS; i++) {
        let t = enter + 0.25 * grid.cell * f32(i);
        if !(t < min(leave, ball.distance + grid.cell)) {
            break;
        }
        let cell = clamp(round((start + along * t) / grid.spacing), vec3f(), last);
        let probe = sh_probe_in(grid, vec3u(cell));
        let to_centre = cell * grid.spacing + sh_probes[probe].offset - start;
        let aside = to_centre - along * dot(to_centre, along);
        let hit = dot(to_centre, along) - sqrt(max(radius * radius - dot(aside, aside), 0.0));
        if dot(aside, aside) < radius * radius && sh_probes[probe].weight > 0.0 && hit > 0.0 && hit < ball.distance {
            let normal = grid.axes * (along * hit - to_centre) / radius;
            let sun = sh_sky.sun_lux * sh_probes[probe].light[6].w * max(dot(normal, sh_sky.toward_sun), 0.0);
            ball = ShBall(hit, sh_evaluate(sh_unpack(sh_probes[probe].light), normal) + sun);
        }
    }
    return ball;
}
