struct ShReflection {
    sharp: vec3f,
    broad: vec3f,
    covered: f32,
    // Private: how much sky the probes see, under the sharp lobe and the broad one.
    open: vec2f,
}

struct ShReflectionProbe {
    unused: vec4u,
    world_from_box: mat3x3f,
    centre: vec3f,
    // From texels to radiance; 0 until the probe is filtered.
    scale: f32,
    half_size: vec3f,
    fade: f32,
    // Of the capture, in the box.
    position: vec3f,
    last_level: f32,
}

@group(SH_REFLECTION_GROUP) @binding(SH_REFLECTION_BINDING) var<uniform> sh_reflection_probes: array<ShReflectionProbe, SH_MAX_REFLECTIONS>;
// The light of surfaces, and in alpha the share of sky. The sky itself is looked up apart: it is
// finer than these cubes, and too far away for parallax.
@group(SH_REFLECTION_GROUP) @binding(SH_REFLECTION_BINDING + 1) var sh_reflection_cubes: texture_cube_array<f32>;

// A wall that lies on a box's side is inside, however it is rounded.
const SH_REFLECTION_SLACK = 1.0005;

// Each probe takes its weight of what those before it left, so the shares always add up to 1.
fn sh_reflection_add(sum: ptr<function, ShReflection>, index: u32, origin: vec3f, relative: vec3f, direction: vec3f, perceptual_roughness: f32) {
    let probe = sh_reflection_probes[index];
    let point = ((origin - probe.centre) + relative) * probe.world_from_box;
    let within = 1.0 - saturate((abs(point) - probe.half_size * SH_REFLECTION_SLACK) / max(probe.fade, 1e-20));
    let eased = within * within * (3.0 - 2.0 * within);
    let share = eased.x * eased.y * eased.z * (1.0 - (*sum).covered);
    if !(share > 0.0 && probe.scale > 0.0) {
        return;
    }
    // A wide lobe meets too much of the box for one point on it to stand for all.
    let alpha = saturate(perceptual_roughness * perceptual_roughness);
    let lookup = mix(sh_reflection_parallax(probe, point, direction), direction, alpha);
    let level = sh_roughness_level(perceptual_roughness, probe.last_level);
    let sharp = textureSampleLevel(sh_reflection_cubes, sh_sky_sampler, lookup, index, level);
    let broad = textureSampleLevel(sh_reflection_cubes, sh_sky_sampler, direction, index, probe.last_level);
    (*sum).sharp += sharp.rgb * (probe.scale * share);
    (*sum).broad += broad.rgb * (probe.scale * share);
    (*sum).open += vec2f(sharp.a, broad.a) * share;
    (*sum).covered += share;
}

// The direction in which the probe saw the point where a ray leaves its box
// (Lagarde and Zanuttini, "Local Image-based Lighting with Parallax-corrected Cubemaps", 2012).
fn sh_reflection_parallax(probe: ShReflectionProbe, point: vec3f, direction: vec3f) -> vec3f {
    let start = clamp(point, -probe.half_size, probe.half_size);
    let ray = direction * probe.world_from_box;
    let reach = (probe.half_size - start * sign(ray)) / max(abs(ray), vec3f(1e-12));
    // The least step keeps a direction where the ray starts at the probe, on a side.
    let distance = max(min(reach.x, min(reach.y, reach.z)), 1e-6 * probe.half_size.x);
    return probe.world_from_box * normalize((start - probe.position) + ray * distance);
}

// Adds the sky that the probes see, and gives it the share that they left.
fn sh_reflection_finish(sum: ptr<function, ShReflection>, direction: vec3f, perceptual_roughness: f32) {
    let open = (*sum).open + max(1.0 - (*sum).covered, 0.0);
    (*sum).sharp += open.x * sh_sky_specular(direction, perceptual_roughness);
    (*sum).broad += open.y * sh_sky_specular(direction, 1.0);
}
