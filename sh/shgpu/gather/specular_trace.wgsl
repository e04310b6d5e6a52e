// Reflections. A sample has the light, and how far away it was: negative for a thing that moves, and 0 for no ray.

@group(1) @binding(0) var recalled: texture_2d<u32>;
@group(1) @binding(1) var samples: texture_storage_2d<rg32uint, write>;

const MOST_RAYS = 4u;
const MOST_REFLECTIONS = 6u;
// A patch in a mirror is wide enough for about this many rays a frame, and at least this share of its distance.
const PATCH_RAYS = 100.0;
const PATCH_SHARE = 1.0 / 40.0;
// What stands for the sky's distance, in units of the pixel's own.
const SKY_REACH = 1000.0;
// From this roughness on, a reflection's mean is long enough to rest when the diffuse light does.
const BLURRED = 0.3;

// Most turns cast no ray, and an invocation that might has a stack to clear. So each takes several.
@compute @workgroup_size(8, 8)
fn specular_trace(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    for (var turn = id.z * TURNS_AT_A_TIME; turn < min((id.z + 1u) * TURNS_AT_A_TIME, gather_view.stride * gather_view.stride); turn++) {
        take_turn(id.xy, turn, group);
    }
}

fn take_turn(cell: vec2u, turn: u32, group: vec3u) {
    let pixel = pixel_in_turn(cell, turn);
    if any(pixel >= gather_view.size) {
        return;
    }
    let here = pixel_at(pixel);
    let resting = (gather_view.continues != 0u) & (here.roughness >= BLURRED) & rests(cell, textureLoad(recalled, cell, 0));
    var sample = vec4f();
    if here.reflects & ((turn == 0u) | is_mirror(here.roughness)) & !resting {
        // A mirror shows patches one by one, so they need many samples.
        begin_paths(pixel, group, 64u + turn, gather_view.stride * gather_view.stride * select(4u, 1u, here.roughness < SHARP));
        let rays = min(gather_view.rays, MOST_RAYS);
        var grain = vec4f();
        if gather_view.has_grain != 0u {
            grain = textureLoad(grains, pixel, 0);
        }
        for (var ray = 0u; ray < rays; ray++) {
            let latest = reflection(here, grain, strata_at(cell, first_sample(cell, rays) + ray + (turn << 16u)).direction);
            sample = vec4f(sample.rgb + latest.rgb / f32(rays), latest.a);
        }
    }
    textureStore(samples, pixel, vec4u(pack(sample, hash(seed)), 0u, 0u));
}

fn reflection(here: Pixel, grain: vec4f, first: vec2f) -> vec4f {
    var origin = leave_pixel(here.position, here.normal);
    var direction = sample_lobe(here.normal, to_eye(here.position), here.roughness, grain, first);
    var roughness = here.roughness; // the most on the way
    var travelled = view_span(here.position);
    var light = vec3f();
    var through = vec3f(1.0);
    var reach = SKY_REACH * travelled;
    for (var bounce = 0u; bounce < MOST_REFLECTIONS; bounce++) {
        let hit = first_hit(&origin, direction, select(0.0, BURIED * travelled, bounce == 0u));
        through *= trace_tint(origin, direction, hit.distance, false);
        if hit.distance >= TRACE_MISS {
            light += through * sky_seen(direction, roughness);
            break;
        }
        if bounce == 0u {
            reach = max(hit.distance, 1e-6 * travelled) * select(1.0, -1.0, hit.moving);
        }
        travelled += hit.distance;
        let position = origin + direction * hit.distance;
        let shading = trace_shading(hit);
        let lobes = lobes_of(shading, -direction);
        // A reflection in a reflection is followed only where it would be seen.
        let goes_on = (roughness < 0.45) & (bounce + 1u < MOST_REFLECTIONS) &
            (largest(through * lobes.specular) > select(0.25, 0.02, shading.roughness < 0.35));
        let matte = lobes.diffuse + select(lobes.specular, vec3f(), goes_on);
        var leaving = trace_surface(hit).emission + direct_light(position, hit.normal, shading, lobes, -direction, roughness);
        origin = trace_lift(position, hit.normal);
        if largest(matte) > 0.0 {
            var path = new_path(here.position);
            let coarse = patch_size(path, position, hit.distance);
            let pixels = sqrt(PATCH_RAYS / f32(min(gather_view.rays, MOST_RAYS)));
            let fine = max(PATCH_SHARE * travelled, pixels * (gather_view.pixel_side + gather_view.pixel_angle * travelled));
            let size = mix(fine, coarse, saturate(2.5 * roughness));
            if path_arrive(&path, blurred_key(position, hit.normal, shading.normal, size), hit.moving) {
                path_walk(&path, origin, shading.normal, no_strata(), 0.0);
            }
            leaving += matte * path_end(path);
        }
        light += through * leaving;
        if !goes_on {
            break;
        }
        through *= lobes.specular;
        roughness = max(roughness, shading.roughness);
        direction = sample_lobe(shading.normal, -direction, shading.roughness, vec4f(), vec2f(random(), random()));
        direction -= 2.0 * min(dot(direction, hit.normal), 0.0) * hit.normal;
    }
    return vec4f(finite(light), reach);
}

// A mirror would show the patches' squares, so each ray reads one nearby.
fn blurred_key(position: vec3f, plane: vec3f, normal: vec3f, size: f32) -> vec2u {
    let shake = vec3f(random(), random(), random()) - 0.5;
    let side = size * exp2(random() - 0.5);
    return cache_key(position + side * (shake - plane * dot(shake, plane)), 2.0 * normal + 0.9 * shake.yzx, side);
}

// A rough lobe reads a sky that is blurred by a part of its width, or a sun in it would be a rare, bright sample.
fn sky_seen(direction: vec3f, roughness: f32) -> vec3f {
    if roughness < SHARP {
        return sh_sky_background(direction);
    }
    return sh_sky_specular(direction, 0.5 * roughness);
}
