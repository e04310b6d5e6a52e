// From pre-exposed radiance to 8-bit sRGB in one pass. A stage that the view does not use is compiled out:
// the constants in capitals are those of the Go type stages.

@group(0) @binding(0) var hdr: texture_2d<f32>;
@group(0) @binding(1) var glow: texture_2d<f32>;
@group(0) @binding(2) var local_stops: texture_3d<f32>;
@group(0) @binding(3) var lut_curves: texture_3d<f32>;
@group(0) @binding(4) var lut_cube: texture_3d<f32>;
@group(0) @binding(5) var bilinear: sampler;
@group(0) @binding(6) var unlit: texture_2d<f32>;
@group(0) @binding(7) var picture: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn tonemap(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture)) {
        var stored = sanitize(textureLoad(hdr, id.xy, 0).rgb);
        var own = vec4f(0.0); // the colour of unlit materials, and the share of the pixel that they cover
        if UNLIT {
            own = textureLoad(unlit, id.xy, 0);
        }
        if UNLIT && EFFECTS {
            // Effects have had both layers as one.
            own = vec4f(own.a * display_gain(frame, metered, call) * stored, own.a);
            stored *= 1.0 - own.a;
        }
        let lit = tone_curve(white_balanced(exposed_light(id.xy, stored, own.a)));
        store(id.xy, graded(saturate(lit + own.rgb)));
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn encode(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture)) {
        store(id.xy, srgb_from_linear(saturate(sanitize(textureLoad(hdr, id.xy, 0).rgb))));
    }
}

// Exposure, global and local, and then bloom.
fn exposed_light(pixel: vec2u, stored: vec3f, unlit_share: f32) -> vec3f {
    let center = vec2f(pixel) + 0.5;
    var light = display_gain(frame, metered, call) * stored;
    var gathered = vec3f(0.0);
    if BLOOM {
        light -= call.bloom_share * bloom_source(light);
        gathered = textureSampleLevel(glow, bilinear, center / (f32(BLOOM_CELL) * vec2f(textureDimensions(glow))), 0.0).rgb;
    }
    if LOCAL_EXPOSURE {
        let slice = local_slice(stored, frame, metered, call);
        let at = vec3f(center / vec2f(textureDimensions(hdr)), (slice + 0.5) / f32(LOCAL_SLICES));
        light *= exp2(textureSampleLevel(local_stops, bilinear, at, 0.0).r);
    }
    if BLOOM {
        // After the local gain, which would print the scene's edges on it.
        light += call.bloom_share * (1.0 - unlit_share) * gathered;
    }
    return light;
}

fn white_balanced(light: vec3f) -> vec3f {
    if WHITE_BALANCE {
        return max((call.white_balance * vec4f(light, 0.0)).rgb, vec3f(0.0));
    }
    return light;
}

fn tone_curve(light: vec3f) -> vec3f {
    if CURVE == NATURAL {
        return saturate(natural(light));
    }
    if CURVE == NEUTRAL {
        return saturate(pbr_neutral(light));
    }
    return saturate(light);
}

// Grades a displayed colour, which is linear and from 0 to 1. The result is sRGB-encoded.
fn graded(displayed: vec3f) -> vec3f {
    var color = displayed;
    if SATURATION {
        color = saturate(mix(vec3f(luminance_of(color)), color, call.saturation));
    }
    color = srgb_from_linear(color);
    if CONTRAST {
        color = contrasted(color);
    }
    if LUT_CURVES {
        color = vec3f(look_up(lut_curves, color.rrr).r, look_up(lut_curves, color.ggg).g, look_up(lut_curves, color.bbb).b);
    }
    if LUT_CUBE {
        color = look_up(lut_cube, (color - call.cube_min) * call.cube_scale);
    }
    return color;
}

// A hyperbola on each side of middle grey. Neither end clips, and the slope there is finite.
fn contrasted(encoded: vec3f) -> vec3f {
    const MIDDLE_GREY = 0.46136; // 0.18, encoded
    let end = step(vec3f(MIDDLE_GREY), encoded);
    let reach = MIDDLE_GREY - end;
    let t = (encoded - end) / reach;
    return end + reach * t / mix(vec3f(call.contrast), vec3f(1.0), t);
}

// The centres of the first and the last texel are at 0 and 1.
fn look_up(table: texture_3d<f32>, at: vec3f) -> vec3f {
    let size = vec3f(textureDimensions(table));
    return textureSampleLevel(table, bilinear, (saturate(at) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// Dithering rounds up at a threshold that is spread evenly between 0 and 1. That has no bias, and it
// leaves alone a value that needs no rounding, such as black.
fn store(pixel: vec2u, encoded: vec3f) {
    let noise = (f32((pixel.x * R2_STEPS.x + pixel.y * R2_STEPS.y) >> 24u) + 0.5) / 256.0;
    let code = floor(255.0 * encoded + select(0.5, noise, call.dither != 0u));
    textureStore(picture, pixel, vec4f(code / 255.0, 1.0));
}
