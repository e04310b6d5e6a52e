// The glossy rays of a path.

const MOST_REFLECTIONS = 6u;
// The pass waits for its longest path. In a warm view, one that is blurred already ends at this many.
const MOST_BLURRED_REFLECTIONS = 2u;
// There a reflection in a reflection also takes only this share of its lobe. Nothing would blur the sparkle of the lobe's tail.
const LOBE_SHARE = 0.9;
// A patch in a mirror is wide enough for about this many rays a frame, and at least this share of its distance.
const PATCH_RAYS = 100.0;
const PATCH_SHARE = 1.0 / 40.0;
// A wide patch's side, in those of the others.
const WIDE_SIDES = 4.0;
// A reflection that is more than this share of its pixel's colour is plain to see.
const PLAIN_SHARE = 0.25;
// What stands for the sky's distance, in units of the pixel's own.
const SKY_REACH = 1000.0;

struct GlossyRay {
    origin: vec3f,
    direction: vec3f,
    through: vec3f,
    roughness: f32, // the most on the way
    travelled: f32,
    share: f32, // of its pixel's colour
    bounces: u32,
    live: bool,
}

fn first_reflection(here: Pixel, grain: vec4f, numbers: vec2f) -> GlossyRay {
    let direction = sample_lobe(here.normal, to_eye(here.position), here.roughness, grain, numbers);
    return GlossyRay(leave_pixel(here.position, here.normal), direction, vec3f(1.0), here.roughness, view_span(here.position), here.share, 0u, true);
}

fn see(ray: GlossyRay, hit: TraceHit) -> SeenSurface {
    let shading = trace_shading(hit);
    return SeenSurface(shading.normal, -ray.direction, shading.roughness, ray.roughness, lobes_of(shading, -ray.direction));
}

// A reflection in a reflection is followed only where it would be seen.
fn next_reflection(ray: GlossyRay, seen: SeenSurface, hit: TraceHit, position: vec3f, arriving: vec3f) -> GlossyRay {
    let through = arriving * seen.lobes.specular;
    let warm = gather_view.warm_steps != 0u;
    let most = select(MOST_REFLECTIONS, MOST_BLURRED_REFLECTIONS, warm & (ray.roughness >= SHARP));
    let live = (ray.roughness < 0.45) & (ray.bounces + 1u < most) & (ray.share * largest(through) > select(0.25, 0.02, seen.roughness < 0.35));
    var direction = ray.direction;
    if live {
        direction = sample_lobe(seen.normal, seen.to_eye, seen.roughness, vec4f(), vec2f(random(), random() * select(1.0, LOBE_SHARE, warm)));
        direction -= 2.0 * min(dot(direction, hit.normal), 0.0) * hit.normal;
    }
    return GlossyRay(trace_lift(position, hit.normal), direction, through, max(ray.roughness, seen.roughness), ray.travelled + hit.distance, ray.share, ray.bounces + 1u, live);
}

// Where no reflection goes on, the specular lobe takes the diffuse light.
fn glossy_bounce(next: GlossyRay, seen: SeenSurface, emission: vec3f, hit: TraceHit, position: vec3f, coarse: f32) -> Bounce {
    let pixels = sqrt(PATCH_RAYS / f32(specular_rays()));
    let fine = max(PATCH_SHARE * next.travelled, pixels * (gather_view.pixel_side + gather_view.pixel_angle * next.travelled));
    let albedo = seen.lobes.diffuse + select(seen.lobes.specular, vec3f(), next.live);
    // A mirror would show the patches' squares, so each ray reads one nearby.
    let shake = vec3f(random(), random(), random()) - 0.5;
    let side = mix(fine, coarse, saturate(2.5 * seen.path_roughness)) * exp2(random() - 0.5);
    let offset = side * (shake - hit.normal * dot(shake, hit.normal));
    let key = cache_key(position + offset, 2.0 * seen.normal + 0.9 * shake.yzx, side, SHARED);
    var wide_key = vec2u();
    if (seen.path_roughness < BLURRED) & (gather_strictness() < 1.0) & (largest(albedo) > 0.0) {
        wide_key = cache_key(position + WIDE_SIDES * offset, seen.normal + 0.9 * shake.yzx, WIDE_SIDES * side, select(WIDE, WIDE_MOVING, hit.moving));
    }
    return Bounce(emission, Unshadowed(), Unshadowed(), albedo, seen.normal, key, wide_key);
}

// A rough lobe reads a sky that is blurred by a part of its width, or a sun in it would be a rare, bright sample.
fn sky_seen(direction: vec3f, roughness: f32) -> vec3f {
    if roughness < SHARP {
        return sh_sky_background(direction);
    }
    return sh_sky_specular(direction, 0.5 * roughness);
}
