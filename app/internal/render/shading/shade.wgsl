@group(SHADING_GROUP) @binding(SHADING_BINDING) var dfg_table: texture_2d<f32>;
@group(SHADING_GROUP) @binding(SHADING_BINDING + 1) var dfg_sampler: sampler;

// Where a surface is, at origin + relative, and whence it is seen.
struct Sight {
    origin: vec3f,
    relative: vec3f,
    to_eye: vec3f,
    cell: ClusterCell,
}

// Of a surface in the view. `relative` is its position less the camera's.
fn view_sight(relative: vec3f, pixel: vec2f) -> Sight {
    return Sight(view.origin, relative, view_to_eye(relative), cluster_cell(pixel, view_distance(relative)));
}

// The radiance that leaves a surface towards the eye. Every pass that shades calls this.
fn shade(surface: Surface, sight: Sight) -> vec3f {
    return shade_stack(stack_of(surface, Layering(), 0.0, sight.to_eye), surface.occlusion, sight);
}

fn shade_stack(stack: Stack, occlusion: f32, sight: Sight) -> vec3f {
    var sum = stack.emissive;
    for (var lobe = BASE_LOBE; lobe < LOBES; lobe++) {
        let brdf = stack_lobe(stack, lobe);
        if reflects(brdf) {
            // Indirect light comes first, so that what only it needs takes no registers in the loop over lamps.
            sum += indirect_light(brdf, sight) * occlusion;
            sum += direct_light(brdf, sight);
        }
    }
    return sum;
}

fn reflects(brdf: Brdf) -> bool {
    return any(brdf.specular_albedo + brdf.diffuse + brdf.sheen.rgb > vec3f());
}

fn direct_light(brdf: Brdf, sight: Sight) -> vec3f {
    return (sun_light(brdf, sight) + lamp_light(brdf, sight)) / PI;
}
