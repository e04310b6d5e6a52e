fn source_look(slot: u32, origin: vec3f, direction: vec3f) -> Seen {
    let hit = trace_nearest(origin, direction, FAR);
    return Seen(select(max(hit.distance, 1e-9), FAR, hit.distance >= TRACE_MISS), hit.normal, hit.distance < TRACE_MISS && hit.back);
}

// Glowing surfaces are found both by chance and on purpose. Each way is weighed by how likely it was
// against the other (Veach and Guibas, 1995), so that neither a small lamp nor a whole wall is noisy.
fn either_way(area_density: f32, distance: f32, cosine: f32) -> f32 {
    return cosine / (cosine / (4.0 * SH_PI) + area_density * distance * distance + 1e-30);
}

// As sh_light, but from one probe of each grid, picked by its weight: rays are many, and reading is dear.
// The probes of a cascade pass over finer cascades, and fixed ones over all: so an eye that moves changes
// no light that is already there.
fn bounced(own: u32, p: ShPoint, random: vec2f) -> vec3f {
    var light: ShLight;
    var chance = unit(scramble(vec4u(bitcast<vec2u>(random), 0u, 4u))).x;
    let first_cascade = select(sh_grids.count, own, sh_grids.list[own].follows != 0u);
    for (var index = 0u; index < sh_grids.count && light.covered < 1.0; index++) {
        let grid = sh_grids.list[index];
        let place = sh_place(grid, p);
        if place.inside > 0.0 && (grid.follows == 0u || index >= first_cascade) {
            var picked = 0u;
            var total = 0.0;
            for (var i = 0u; i < 8u; i++) {
                let corner = sh_corner(grid, place, i);
                total += corner.weight;
                let share = corner.weight / max(total, 1e-35);
                picked = select(picked, corner.probe, chance < share);
                chance = min(select((chance - share) / (1.0 - share), chance / share, (chance < share)), 0.999999);
            }
            sh_light_take(&light, p, place, total, sh_probes[picked].light, f32(total > 0.0));
        }
    }
    sh_light_finish(&light, p);
    return light.irradiance;
}

fn source_light(slot: u32, origin: vec3f, direction: vec3f, random: vec2f) -> vec3f {
    let hit = trace_nearest(origin, direction, FAR);
    let tint = trace_last_tint(hit.distance);
    if hit.distance >= TRACE_MISS {
        return 4.0 * SH_PI * sh_sky_coarse(direction) * tint;
    }
    let surface = trace_surface(hit);
    let position = origin + direction * hit.distance;
    let lux = trace_direct(position, hit.normal, random) + bounced(grid_index(task_of(slot).probe), ShPoint(batch.origin, position, hit.normal, -direction, hit.normal), random);
    return tint * (4.0 * surface.albedo * lux + surface.emission * either_way(surface.density, hit.distance, -dot(direction, hit.normal)));
}

fn source_glow(origin: vec3f, random: vec3f) -> Glow {
    let emitter = trace_emitter(random);
    let offset = emitter.position - origin;
    let distance = length(offset);
    let facing = -dot(offset, emitter.normal) / distance;
    let cosine = select(facing, abs(facing), emitter.double_sided);
    if !(emitter.density > 0.0 && cosine > 0.0) {
        return Glow();
    }
    let tint = trace_tint(origin, offset / distance, distance * 0.998, false);
    return Glow(offset / distance, distance * 0.998, tint * emitter.emission * either_way(emitter.density, distance, cosine));
}

fn source_blocked(slot: u32, origin: vec3f, direction: vec3f, most: f32) -> bool {
    return trace_hidden(origin, direction, most);
}
