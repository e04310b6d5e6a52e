// The noise is interleaved gradient noise (Jimenez, "Next Generation Post Processing in Call of Duty", 2014), which
// any few neighbouring pixels spread evenly. The jitter moves it in each frame that will be blended with others.
fn shadow_pixel(brdf: Brdf, sight: Sight) -> ShadowatlasPixel {
    if CAPTURING {
        return ShadowatlasPixel();
    }
    let clip = view.clip_from_relative * vec4f(sight.relative, 1.0);
    let pixel = floor((clamp(clip.xy / max(clip.w, 1e-20), vec2f(-4.0), vec2f(4.0)) * vec2f(0.5, -0.5) + 0.5) * view.size);
    let width = view_pixel_width(sight.relative) / sqrt(brdf.n_dot_v);
    return ShadowatlasPixel(width, fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))) + view.jitter.x), any(view.jitter != vec2f()));
}

fn sun_light(brdf: Brdf, sight: Sight) -> vec3f {
    var sum = vec3f();
    for (var i = 0u; i < view.sun_count; i++) {
        let to_light = suns[i].back.xyz;
        let n_dot_l = dot(brdf.normal, to_light);
        var sine = 0.0; // of its angular radius
        if NEEDS_SIZED_SUNS {
            sine = suns[i].place.x;
        }
        if n_dot_l <= -sine {
            continue;
        }
        var lit = 1.0;
        if NEEDS_SUN_SHADOWS {
            lit = shadowatlas_soft_sun(i, sight.origin, sight.relative, brdf.normal, sine * inverseSqrt(1.0 - sine * sine), shadow_pixel(brdf, sight));
        }
        var lux = suns[i].intensity;
        if NEEDS_GLASS && lit > 0.0 && shadowatlas_sun_casts(i) {
            lux *= glass_shadow(sight, brdf.normal, to_light, 1e30);
        }
        if !NEEDS_SIZED_SUNS {
            sum += lux * brdf_reflect(brdf, lit, to_light, n_dot_l);
        } else if lit > 0.0 {
            sine = max(sine, 1e-5);
            sum += lux * outline_reflect(brdf, ball_outline(brdf, to_light, sine)) * (lit / (sine * sine));
        }
    }
    return sum;
}

// A lamp of no size that is partly in shadow.
struct ShadowEdge {
    light: vec3f, // with no shadow
    lit: f32,
    lamp: u32,
}

// Adds one lamp's light to a sum, and keeps the brightest edge.
fn add_lamp(sum: ptr<function, vec3f>, edge: ptr<function, ShadowEdge>, brdf: Brdf, sight: Sight, index: u32) {
    let lamp = &lamps[index];
    let place = (*lamp).place;
    let offset = (place.xyz - sight.origin) - sight.relative;
    let distance2 = dot(offset, offset);
    let reach2 = distance2 * abs(place.w);
    if NEEDS_SIZED_LAMPS && reach2 < 1.0 {
        let shape = lamp_shape(index);
        if shape.kind != SHAPE_NONE {
            *sum += sized_lamp_light(brdf, sight, index, shape, offset);
            return;
        }
    }
    let facing = dot(brdf.normal, offset);
    if !((reach2 < 1.0) & (facing > 0.0)) {
        return;
    }
    let inverse_distance = inverseSqrt(max(distance2, 1e-12));
    let to_light = offset * inverse_distance;
    var falloff = (1.0 - reach2 * reach2) * inverse_distance * inverse_distance;
    if NEEDS_FOG {
        falloff *= fog_dimming(sight.relative, distance2 * inverse_distance, offset.y);
    }
    // Loads cost the loop more than arithmetic does, and a point light can spare this one.
    var back = vec4f();
    if is_spot(place) {
        back = (*lamp).back;
        let cone = min(dot(back.xyz, to_light) + back.w, 1.0);
        if cone <= 0.0 {
            return;
        }
        falloff *= cone * cone;
    }
    var lit = 1.0;
    if NEEDS_LAMP_SHADOWS && (*lamp).shadow != 0u {
        lit = shadowatlas_lamp((*lamp).shadow, -offset, brdf.normal, -back.xyz);
    }
    var light = (*lamp).intensity * brdf_reflect(brdf, falloff, to_light, facing * inverse_distance);
    if NEEDS_GLASS && (*lamp).shadow != 0u && lit > 0.0 {
        light *= glass_shadow(sight, brdf.normal, to_light, 1.0 / inverse_distance);
    }
    *sum += light * lit;
    if NEEDS_LAMP_SHADOWS && lit > 0.0 && lit < 1.0 && largest(light) > largest((*edge).light) {
        *edge = ShadowEdge(light, lit, index);
    }
}

fn lamp_light(brdf: Brdf, sight: Sight) -> vec3f {
    var sum = vec3f();
    // Only the brightest shadow's edge is straightened, which keeps that code out of the loop.
    var edge = ShadowEdge();
    var reaching = cluster_begin_lights(sight.cell);
    // Both loops test at their ends. A CPU driver runs all that follows a test, even when every pixel has left.
    if cluster_next(&reaching) {
        loop {
            loop {
                add_lamp(&sum, &edge, brdf, sight, reaching.index - FIRST_LAMP);
                if !cluster_next_in_page(&reaching) {
                    break;
                }
            }
            if !cluster_next(&reaching) {
                break;
            }
        }
    }
    if NEEDS_LAMP_SHADOWS && !CAPTURING && edge.lit > 0.0 {
        let lamp = lamps[edge.lamp];
        let from_lamp = sight.relative - (lamp.place.xyz - sight.origin);
        let lit = shadowatlas_lamp_edge(lamp.shadow, from_lamp, brdf.normal, -lamp.back.xyz, edge.lit, shadow_pixel(brdf, sight));
        sum = max(sum + edge.light * (lit - edge.lit), vec3f());
    }
    return sum;
}
