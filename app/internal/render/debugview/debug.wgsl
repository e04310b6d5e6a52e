@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn debug(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > view.size) {
        return;
    }
    let depth = gbuffer_depth_at(vec2i(id.xy));
    var color = vec4f();
    if view.debug == DEBUG_ATLAS {
        color = vec4f(atlas_color(pixel), 1.0);
    } else if view.debug == DEBUG_PROBES || view.debug == DEBUG_INDIRECT {
        color = debug_light(pixel, depth, gbuffer_surface(id.xy).normal);
    } else if depth > 0.0 {
        color = vec4f(debug_color(gbuffer_surface(id.xy), view_unproject(pixel, depth), pixel), 1.0);
    }
    textureStore(radiance, id.xy, color);
}

fn debug_color(surface: Surface, relative: vec3f, pixel: vec2f) -> vec3f {
    let distance = view_distance(relative);
    let cell = cluster_cell(pixel, distance);
    // Enough shading to tell shapes apart under a flat colour.
    let form = 0.4 + 0.6 * abs(dot(surface.normal, view_to_eye(relative)));
    switch view.debug {
        case DEBUG_DEPTH: {
            // White at 1 cm and black at 1 km, by even steps of ratio.
            return linear_from_srgb(vec3f(saturate(0.6 - 0.2 * log2(max(distance, 1e-6)) / log2(10.0))));
        }
        case DEBUG_NORMAL: {
            return surface.normal * 0.5 + 0.5;
        }
        case DEBUG_CLUSTERS: {
            return heat(cluster_count(cell, CLUSTER_POINT_LIGHT) + cluster_count(cell, CLUSTER_SPOT_LIGHT)) * form;
        }
        case DEBUG_SLICES: {
            return hue(f32(cell.slice) * 0.381966) * form;
        }
        case DEBUG_DECALS: {
            return debug_decals(surface, pixel) * form;
        }
        default: {
            return surface.base_color;
        }
    }
}

// Grey for no light, then from blue for one to red for 64 and more.
fn heat(count: u32) -> vec3f {
    if count == 0u {
        return vec3f(0.03);
    }
    return hue((1.0 - saturate(log2(f32(count)) / 6.0)) * (2.0 / 3.0));
}

fn hue(turns: f32) -> vec3f {
    let wave = 0.5 + 0.5 * cos(2.0 * PI * (turns - vec3f(0.0, 1.0, 2.0) / 3.0));
    return wave * wave;
}

// The static half over the dynamic one, in the middle of the view. Nearer a light is brighter.
fn atlas_color(pixel: vec2f) -> vec3f {
    let uv = (pixel - 0.5 * view.size) / min(view.size.x, view.size.y) + 0.5;
    if any(uv != saturate(uv)) {
        return vec3f();
    }
    let depth = shadowatlas_peek(uv);
    // A lamp's depth is a millimetre over the distance; a cascade's is linear.
    let nearness = select(saturate(0.9 + log2(depth * 1000.0) / 6.0), depth, depth > 0.02);
    return select(vec3f(0.55, 0.75, 1.0), vec3f(1.0, 0.75, 0.45), uv.y >= 0.5) * (nearness * nearness + 0.01);
}
