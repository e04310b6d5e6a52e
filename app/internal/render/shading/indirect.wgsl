// A reflection is brightened by at most this to match the grids.
const MOST_REFLECTION_GAIN = 2.0;

// The radiance sent to the eye of light that comes from the sky, or has bounced.
fn indirect_light(brdf: Brdf, sight: Sight) -> vec3f {
    if !NEEDS_PROBES && sh_sky_is_black() {
        return vec3f();
    }
    let lobe = lobe_direction(brdf);
    if !NEEDS_PROBES {
        return brdf.diffuse_albedo * sh_sky_irradiance(brdf.normal) / PI + brdf.specular_albedo * sh_sky_specular(lobe, brdf.roughness);
    }
    let light = grid_light(ShPoint(sight.origin, sight.relative, brdf.normal, brdf.to_eye, lobe), sight.cell);
    var sum = brdf.diffuse_albedo * light.irradiance / PI;
    if any(brdf.specular_albedo > vec3f()) {
        sum += brdf.specular_albedo * reflected_light(light, lobe, brdf.roughness, sight);
    }
    return sum;
}

// A rough lobe leans from the mirror direction towards the normal
// (Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", 2014).
fn lobe_direction(brdf: Brdf) -> vec3f {
    let alpha = brdf.roughness * brdf.roughness;
    var normal = brdf.normal;
    if NEEDS_LAYERS {
        // Grooves mirror as a cylinder does, whose normal faces the eye as far as it can (McAuley, "Rendering the World of Far Cry 4", 2015).
        let groove = cross(normal, brdf.grain.xyz);
        let facing = brdf.to_eye - groove * dot(groove, brdf.to_eye);
        normal = normalize(normal + facing * (2.0 * (sqrt(brdf.alpha2 + brdf.grain.w) - sqrt(brdf.alpha2))));
    }
    return normalize(mix(brdf.normal, reflect(-brdf.to_eye, normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
}

fn grid_light(point: ShPoint, cell: ClusterCell) -> ShLight {
    // A capture fills the grids, and so reads them before the clusters have them.
    if CAPTURING {
        return sh_light(point);
    }
    var light: ShLight;
    var grids = cluster_begin(cell, CLUSTER_PROBE_GRID);
    while cluster_next(&grids) {
        sh_light_add(&light, grids.index, point);
    }
    sh_light_finish(&light, point);
    return light;
}

fn reflected_light(light: ShLight, lobe: vec3f, roughness: f32, sight: Sight) -> vec3f {
    var seen: ShReflection;
    if !CAPTURING {
        var probes = cluster_begin(sight.cell, CLUSTER_REFLECTION_PROBE);
        while cluster_next(&probes) {
            sh_reflection_add(&seen, probes.index - FIRST_REFLECTION, sight.origin, sight.relative, lobe, roughness);
        }
    }
    sh_reflection_finish(&seen, lobe, roughness);
    // Cubes know the detail, but were taken elsewhere; grids know how much light there is here. So the
    // one is scaled to the other (Lazarov, "Getting More Physical in Call of Duty: Black Ops II", 2013).
    // What a cube is too dark to give comes from the grids alone.
    let here = light.aside / PI;
    let tinted = min(here / max(seen.broad, vec3f(1e-30)), vec3f(MOST_REFLECTION_GAIN));
    let rough = seen.sharp * tinted + max(here - seen.broad * tinted, vec3f());
    // A mirror keeps the colours of what it shows, unless it is captured: then it shows only the sky.
    let sharp = seen.sharp * min(dot(here, vec3f(1.0)) / max(dot(seen.broad, vec3f(1.0)), 1e-30), MOST_REFLECTION_GAIN);
    return seen.sharp * (1.0 - light.covered) + mix(sharp, rough, select(roughness, 1.0, CAPTURING)) * light.covered;
}
