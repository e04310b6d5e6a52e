// The fog, for a kernel that has its grid.

@group(1) @binding(FOG_BINDING) var fog_grid: texture_3d<f32>;

fn fog_to(pixel: vec2f, relative: vec3f) -> Air {
    return fog_at(fog_grid, dfg_sampler, pixel, relative);
}

// Returns the radiance that a reflected ray brings through the fog, which is taken from the grid at a few points
// of the way. Outside the view, the nearest part of the grid lends its light.
fn fog_reflected(radiance: vec3f, start: vec3f, direction: vec3f, metres: f32) -> vec3f {
    const STEPS = 6.0;
    let reach = min(metres, view.fog.far);
    var air = CLEAR_AIR;
    var source = vec3f();
    for (var i = 0.0; i < STEPS; i += 1.0) {
        // The steps grow, as the nearest fog hides the rest.
        let ends = reach * vec2f(i * i, (i + 1.0) * (i + 1.0)) / (STEPS * STEPS);
        let point = start + direction * (0.5 * (ends.x + ends.y));
        let clip = view.clip_from_relative * vec4f(point, 1.0);
        let uv = clip.xy / max(abs(clip.w), 1e-9) * vec2f(0.5, -0.5) + 0.5;
        let slice = clamp(fog_slice_at(view.fog, abs(view_distance(point))), 2.0, FOG_SLICES - 2.0);
        let span = vec2f(fog_slice_start(slice - 2.0), fog_slice_start(slice + 2.0));
        let before = fog_sum(fog_grid, dfg_sampler, uv, span.x);
        let after = fog_sum(fog_grid, dfg_sampler, uv, span.y);
        // Deep in the fog the sums have too few digits left to tell anything.
        let legible = after.a < 0.97;
        let depth = max(log((1.0 - before.a) / (1.0 - after.a)), 0.0);
        let added = select(after, max(after - before, vec4f()), legible);
        source = added.rgb / max(added.a, 1e-6);
        let in_view = legible && clip.w > 0.0 && all(saturate(uv) == uv);
        let density = select(
            fog_density(start.y + direction.y * ends.x, start.y + direction.y * ends.y),
            depth * -dot(view_to_eye(point), view.forward) / (span.y - span.x), in_view,
        );
        let through = exp(-density * (ends.y - ends.x));
        air = Air(air.light + air.through * (1.0 - through) * source, air.through * through);
    }
    let through = exp(-fog_density(start.y + direction.y * reach, start.y + direction.y * metres) * (metres - reach));
    return (air.light + air.through * (1.0 - through) * source) / view.pre_exposure + air.through * through * radiance;
}
