// What is seen through solid glass: a ray that bends at every boundary, and is absorbed between them.

@group(OWN_GROUP) @binding(7) var<storage, read> solids: Solids;

// As sort.wgsl has filled it.
struct Solids { workgroups: array<u32, 3>, tiles: array<SolidTile> }
struct SolidTile { listed: u32, place: u32 }

const MOST_CROSSINGS = 10u;

// What each colour's ray has found, where any glass disperses.
var<workgroup> colors: array<array<Layers, SOLID_TILE * SOLID_TILE>, COLORS>;

// Most pixels have no solid glass. A kernel that can trace takes ten times as long to pass them on, and so may a copy command.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn copy_behind(@builtin(global_invocation_id) id: vec3u) {
    let pixel = id.xy + vec2u(0u, lists[BAND_TOP]);
    if in_band(id.xy) {
        store_light(pixel, behind_at(pixel));
    }
}

// Replaces what is behind each pixel's nearest solid glass, in the listed tiles. Apart from shading, more of these rays run at a time.
// The pass waits for its slowest pixel, so each of a pixel's colours has a thread.
@compute @workgroup_size(SOLID_TILE, SOLID_TILE, COLORS)
fn refract_behind(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let tile = solids.tiles[group.x].place;
    let id = vec2u(tile & 0xffffu, tile >> 16u) * SOLID_TILE + local.xy;
    let pixel = id + vec2u(0u, lists[BAND_TOP]);
    var light = Layers();
    if in_band(id) {
        light = behind_glass(id, pixel, local.z);
    }
    if COLORS > 1u {
        let place = local.y * SOLID_TILE + local.x;
        colors[local.z][place] = light;
        workgroupBarrier();
        light = colors[0][place] + colors[COLORS / 2u][place] + colors[COLORS - 1u][place];
    }
    if in_band(id) && local.z == 0u {
        store_light(pixel, light);
    }
}

// One colour's part. Where the glass does not disperse, the first has it all. The figure for dispersion is 20 over the
// Abbe number, which is ior - 1 over the difference between the indices of blue and red.
fn behind_glass(id: vec2u, pixel: vec2u, color: u32) -> Layers {
    var f = Fragment();
    var solid = false;
    for (var node = lists[band_word(id, HEAD)]; node != 0u && !solid; node = lists[node_word(node, NEXT)] & NEXT_BITS) {
        if (lists[node_word(node, TRAITS)] & IS_GLASS) != 0u {
            f = fragment_of(node, pixel);
            solid = f.glass.thickness > 0.0 && any(f.stack.clear > vec3f());
        }
    }
    let disperses = COLORS > 1u && solid && f.glass.dispersion > 0.0;
    if color > 0u && !disperses {
        return Layers();
    }
    if !solid {
        return behind_at(pixel);
    }
    let weight = select(vec3f(1.0), vec3f(vec3u(color) == vec3u(0u, 1u, 2u)), disperses);
    return weighted(follow(f, 1.0 + (f32(color) - 1.0) * f.glass.dispersion / 40.0), weight);
}

// `bending` scales how far each index is above 1.
fn follow(f: Fragment, bending: f32) -> Layers {
    var ior = 1.0 + (f.glass.ior - 1.0) * bending;
    var direction = crossing(-f.sight.to_eye, f.surface.normal, select(1.0 / ior, ior, f.back)).direction;
    var origin = off_surface(f.sight, f.surface.normal * sign(dot(direction, f.surface.normal)));
    var absorption = select(f.glass.absorption, vec3f(), f.back);
    ior = select(ior, 1.0, f.back);
    var through = vec3f(1.0);
    // Reflections on the way are not followed. They show the light that is around the glass.
    var stray = vec3f();
    var hit: TraceHit;
    var ended = false;
    for (var i = 0u; i < MOST_CROSSINGS && !ended; i++) {
        hit = trace_first(origin, direction, TRACE_MISS);
        let glass = trace_glass(hit);
        through *= exp(-absorption * select(hit.distance, f.glass.thickness, hit.distance >= TRACE_MISS));
        ended = glass.share < 0.5;
        if !ended {
            let other = select(1.0 + (glass.ior - 1.0) * bending, 1.0, hit.behind && glass.solid);
            let own = select(ior, 1.0 + (glass.ior - 1.0) * bending, hit.behind && glass.solid);
            var met = crossing(direction, trace_shading(hit).normal, select(1.0 / other, own / other, glass.solid));
            origin += direction * hit.distance;
            if !glass.solid {
                // The rasteriser shows only the front of a one-sided sheet.
                met = Crossing(direction, select(met.reflected, 0.0, hit.back), false);
                through *= select(glass.tint, vec3f(1.0), hit.back);
            } else if !met.trapped {
                through *= select(glass.tint * glass.tint, vec3f(1.0), hit.behind);
                absorption = select(glass.absorption, vec3f(), hit.behind);
                ior = other;
            }
            stray += through * met.reflected;
            through *= 1.0 - met.reflected;
            // A smooth normal may not send the ray to the wrong side of its triangle.
            let side = select(-hit.normal, hit.normal, met.trapped);
            direction = normalize(met.direction + side * max(0.01 - dot(met.direction, side), 0.0));
            origin = trace_lift(origin, side);
        }
    }
    var light = Layers();
    if ended {
        light = weighted(seen_at(hit, origin, direction, f.sight), through);
    } else {
        stray += through;
    }
    light[0] += vec4f(pre_expose(stray * ambient(f.sight, f.sight.relative, -direction, direction)), 0.0);
    return light;
}

// `reflected` is the share that leaves the ray, which is none if all of it is trapped and turns back.
struct Crossing { direction: vec3f, reflected: f32, trapped: bool }

// The normal faces the ray, and eta is the index before the boundary over the one after it.
fn crossing(direction: vec3f, normal: vec3f, eta: f32) -> Crossing {
    let cosine = max(-dot(direction, normal), 1e-3);
    let beyond2 = 1.0 - eta * eta * (1.0 - cosine * cosine);
    if beyond2 < 0.0 {
        return Crossing(reflect(direction, normal), 0.0, true);
    }
    let beyond = sqrt(beyond2);
    let waves = vec2f(eta * cosine - beyond, cosine - eta * beyond) / vec2f(eta * cosine + beyond, cosine + eta * beyond);
    return Crossing(normalize(eta * direction + (eta * cosine - beyond) * normal), 0.5 * dot(waves, waves), false);
}

// The picture has most of what a ray meets, with all its detail. The rest is shaded as a matte surface.
fn seen_at(hit: TraceHit, origin: vec3f, direction: vec3f, sight: Sight) -> Layers {
    if hit.distance >= TRACE_MISS {
        return through_fog(sh_sky_background(direction), 0.0, sight, direction, 1e9);
    }
    let position = origin + direction * hit.distance;
    let relative = position - (view.origin - trace_origin());
    let clip = view.clip_from_relative * vec4f(relative, 1.0);
    let uv = clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
    if clip.w > 0.0 && all(uv > vec2f()) && all(uv < vec2f(1.0)) && dot(hit.normal, view_to_eye(relative)) > 0.0 {
        let pixel = floor(uv * view.size);
        let depth = gbuffer_depth_at(vec2i(pixel));
        if depth > 0.0 && abs(dot(view_unproject(pixel + 0.5, depth) - relative, hit.normal)) < 4.0 * view_pixel_width(relative) {
            var light = Layers(textureSampleLevel(radiance_behind, dfg_sampler, uv, 0.0), vec4f());
            if HAS_UNLIT {
                light[1] = textureSampleLevel(unlit_behind, dfg_sampler, uv, 0.0);
            }
            return light;
        }
    }
    let surface = trace_surface(hit);
    let noise = fract(vec2f(dot(uv * view.size, vec2f(0.7548777, 0.5698403)), dot(uv * view.size, vec2f(0.5698403, 0.7548777))) + view.jitter);
    let arriving = trace_direct(position, hit.normal, noise) / PI + ambient(sight, relative, hit.normal, -direction);
    return through_fog(surface.emission + surface.albedo * arriving, 1.0, sight, direction, hit.distance);
}

// The picture has its fog already. This gives the rest theirs: to the glass, and on from there.
fn through_fog(light: vec3f, solid: f32, sight: Sight, direction: vec3f, metres: f32) -> Layers {
    let clip = view.clip_from_relative * vec4f(sight.relative, 1.0);
    let air = fog_to((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * view.size, sight.relative);
    return Layers(vec4f(pre_expose(fog_reflected(light, sight.relative, direction, metres)) * air.through + air.light, solid), vec4f());
}

// The mean radiance over a surface that may be out of view, and so in no cluster.
fn ambient(sight: Sight, relative: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    if !NEEDS_PROBES {
        return sh_sky_irradiance(normal) / PI;
    }
    return sh_light(ShPoint(sight.origin, relative, normal, to_eye, normal)).irradiance / PI;
}
