// Direct light from lights that have a size.

// A light's outline is at least this share of its distance wide, or its form factor would be lost in rounding.
const THINNEST = 5e-4;

// The radiance sent to the eye, times pi, by a lamp whose centre is at an offset from the surface.
fn sized_lamp_light(brdf: Brdf, sight: Sight, index: u32, shape: LampShape, offset: vec3f) -> vec3f {
    let lamp = lamps[index];
    let distance2 = max(dot(offset, offset), 1e-12);
    let inverse_distance = inverseSqrt(distance2);
    let to_light = offset * inverse_distance;
    let reach2 = distance2 * abs(lamp.place.w);
    // In units of the distance. The outline's luminance, times pi, is the gain times the lamp's candela.
    var outline = Outline(to_light, shape.half_x * inverse_distance, shape.half_y * inverse_distance, false);
    var gain = (1.0 - reach2 * reach2) / distance2;
    if NEEDS_FOG {
        gain *= fog_dimming(sight.relative, length(offset), offset.y);
    }
    var shadow_shape: ShadowatlasShape;
    if shape.kind == SHAPE_BALL {
        let sine = clamp(shape.radius * inverse_distance, 1e-5, 0.999);
        if is_spot(lamp.place) {
            let cone = saturate(dot(lamp.back.xyz, to_light) + lamp.back.w);
            gain *= cone * cone;
        }
        // Inside the ball it gets no brighter.
        gain *= select(0.0, 1.0, dot(brdf.normal, to_light) > -sine) / max(sine * sine, shape.radius * shape.radius / distance2);
        outline = ball_outline(brdf, to_light, sine);
        shadow_shape = shadowatlas_ball(-offset, shape.radius);
    } else {
        let axis = normalize(shape.half_x);
        outline.half_x = axis * max(length(outline.half_x), THINNEST);
        var half_height = max(length(outline.half_y), THINNEST);
        if shape.kind == SHAPE_TUBE {
            // A cylinder looks like a strip that faces the surface, at the mean depth of its near side.
            half_height = max(shape.radius * inverse_distance, THINNEST);
            let to_axis = to_light - axis * dot(axis, to_light);
            let sine = min(half_height * inverseSqrt(max(dot(to_axis, to_axis), 1e-12)), 0.999);
            let nearer = sine * PI / 4.0;
            outline.centre -= to_axis * nearer;
            outline.half_y = cross(axis, to_axis) * ((1.0 - nearer) * sine * inverseSqrt(1.0 - sine * sine));
        } else {
            outline.half_y = normalize(shape.half_y) * half_height;
            gain *= select(0.0, 1.0, dot(lamp.back.xyz, to_light) > 0.0);
        }
        gain *= PI / (4.0 * length(outline.half_x) * half_height);
        shadow_shape = ShadowatlasShape(outline.half_x / inverse_distance, outline.half_y / inverse_distance, false);
    }
    if gain <= 0.0 {
        return vec3f();
    }
    let light = lamp.intensity * outline_reflect(brdf, outline) * gain;
    if !NEEDS_LAMP_SHADOWS || largest(light) <= 0.0 {
        return light;
    }
    let lit = shadowatlas_soft_lamp(lamp.shadow, -offset, brdf.normal, -lamp.back.xyz, shadow_shape, shadow_pixel(brdf, sight));
    if NEEDS_GLASS && lamp.shadow != 0u && lit > 0.0 {
        return light * lit * glass_shadow(sight, brdf.normal, to_light, 1.0 / inverse_distance);
    }
    return light * lit;
}
