// Traces all of a frame's paths. An invocation takes the next job as soon as its path ends, so a short path does not
// wait for a long one beside it (path regeneration: Novak, Havran and Dachsbacher, 2010).

@group(1) @binding(0) var guides: texture_2d<u32>;
@group(1) @binding(1) var recalled: texture_2d<u32>;
@group(1) @binding(2) var verdict: texture_2d<u32>;
// The rays of a cell lie below each other, a picture apart.
@group(1) @binding(3) var diffuse_samples: texture_storage_2d<rgba32uint, write>;

// An invocation that has done its share takes no job after this many steps, as lavapipe cuts long ones short.
const MOST_STEPS = 24u;
const MOST_SPECULAR_RAYS = 4u;

struct Job {
    cell: vec2u,
    specular: bool,
    layer: u32,
    turn: u32, // which of the cell's pixels reflects
    ray: u32,
    sum: vec3f, // of the rays before
    found: bool,
}

@compute @workgroup_size(TRACERS_AT_A_TIME)
fn trace() {
    var job: Job;
    var path: Path;
    var taken = 0u;
    let warm = (gather_view.warm_steps != 0u) & (bitcast<f32>(textureLoad(verdict, vec2u(), 0).x) > 0.5);
    for (var steps = 0u; ; steps++) {
        while !job.found & ((taken < gather_view.fewest_jobs) | (steps < MOST_STEPS)) {
            let index = atomicAdd(&jobs.taken, 1u);
            let ends = list_ends();
            if index >= ends.w {
                break;
            }
            job = job_at(index, ends);
            taken++;
        }
        if !job.found {
            break;
        }
        if !path_lives(path) {
            path = first_ray(job);
        }
        path_step(&path, job.cell, warm);
        if !path_lives(path) {
            job = finish(job, path);
        }
    }
}

// How many jobs there are up to the end of each list.
fn list_ends() -> vec4u {
    let each = vec4u(atomicLoad(&jobs.lengths[0]), atomicLoad(&jobs.lengths[1]), atomicLoad(&jobs.lengths[2]), atomicLoad(&jobs.lengths[3])) * jobs_in_a_cell();
    return each.x + vec4u(0u, each.y, each.y + each.z, each.y + each.z + each.w);
}

fn job_at(index: u32, ends: vec4u) -> Job {
    let passed = vec3u(vec3u(index) >= ends.xyz);
    let list = passed.x + passed.y + passed.z;
    let within = index - dot(passed, ends.xyz - vec3u(0u, ends.xy));
    let each = dot(vec4u(vec4u(list) == vec4u(MIRRORS, TRAINERS, GLOSSES, MATTES)), jobs_in_a_cell());
    let word = jobs.cells[list_place(list, within / each)];
    let cell = vec2u(word & 0xffffu, extractBits(word, 16u, LAYER_SHIFT - 16u));
    let part = within % each;
    if !GLOSSY || is_matte(list) {
        return Job(cell, false, 0u, 0u, part, vec3f(), true);
    }
    let pixel = pixel_in_turn(cell, part);
    let layer = word >> LAYER_SHIFT;
    let here = layer_pixel(layer, min(pixel, gather_view.size - 1u));
    return Job(cell, true, layer, part, 0u, vec3f(), all(pixel < gather_view.size) & here.reflects & ((part == 0u) | is_mirror(here, layer)));
}

fn specular_rays() -> u32 {
    return min(gather_view.rays, MOST_SPECULAR_RAYS);
}

fn first_ray(job: Job) -> Path {
    seed = hash_at(job.cell, hash(gather_view.age) + job.ray + 64u * (job.turn + u32(job.specular)));
    let before = textureLoad(recalled, job.cell, 0);
    let light = gather_unpack(before.xy).rgb;
    let may_rest = (job.layer == 0u) & settled(before);
    if GLOSSY && job.specular {
        let pixel = pixel_in_turn(job.cell, job.turn);
        let here = layer_pixel(job.layer, pixel);
        var grain = vec4f();
        if (gather_view.has_grain != 0u) & (job.layer == 0u) {
            grain = textureLoad(grains, pixel, 0);
        }
        var path = new_path(here.position, light, random() * f32(gather_view.stride * gather_view.stride) / select(GLOSS_TRAINING, 1.0, here.roughness < SHARP));
        let sample = first_sample(job.cell, specular_rays(), may_rest & gloss_may_rest(here)) + job.ray + (job.turn << 16u);
        path.glossy = first_reflection(here, grain, strata_at(job.cell, sample).direction);
        return path;
    }
    let guide = gather_guide(textureLoad(guides, job.cell, 0));
    var path = new_path(guide.position, light, matte_training(job.cell, job.ray));
    let strata = strata_at(job.cell, first_sample(job.cell, gather_view.rays, may_rest) + job.ray);
    path.matte = MatteRay(leave_pixel(guide.position, guide.normal), guide.normal, strata, 0u, true);
    return path;
}

// Stores a path's sample, and returns what is left of its job.
fn finish(job: Job, path: Path) -> Job {
    let light = finite(path.light);
    if GLOSSY && job.specular {
        let sum = job.sum + light / f32(specular_rays());
        layer_store(job.layer, pixel_in_turn(job.cell, job.turn), vec4u(pack(vec4f(sum, path.reach), hash(seed)), 0u, 0u));
        return Job(job.cell, true, job.layer, job.turn, job.ray + 1u, sum, job.ray + 1u < specular_rays());
    }
    let gradient = path.glow_gradient + gather_luminance(light) * path.slope;
    textureStore(diffuse_samples, job.cell + vec2u(0u, job.ray * gather_view.cells.y), vec4u(
        pack(vec4f(light, f32(path.reach < 0.0)), hash(seed)), pack(vec4f(gradient, 0.0), NEAREST),
    ));
    return Job();
}
