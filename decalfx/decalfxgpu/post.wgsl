// Runs a post hook where its mask is not zero, and gives it the picture to read.

@group(1) @binding(2) var decal_input: texture_2d<f32>;
@group(1) @binding(3) var decal_output: texture_storage_2d<rgba16float, write>;

const DECAL_LARGEST_HALF = 65504.0;
// The sky is put where squares of its position still fit a float.
const DECAL_SKY = 1e12;

@compute @workgroup_size(DECAL_TILE, DECAL_TILE)
fn decal_run(@builtin(global_invocation_id) id: vec3u) {
    let at = decal_own_pixel(id);
    if at.z == 0 {
        return;
    }
    // Hooks count the view's pixels, even on a picture that has been enlarged.
    let pixel = (vec2f(at.xy) + 0.5) * (decal_camera.size / vec2f(textureDimensions(decal_input)));
    var stored = textureLoad(decal_input, at.xy, 0);
    let decal = decal_at(pixel);
    if decal.mask > 0.0 {
        let distance = decal_receiver_distance(pixel);
        let color = decal_from_stored(stored.rgb);
        let result = decal_fx_decal_post(decal_call.listener, DecalPixel(
            decal, color, pixel, decal_camera.size, decal_eye() + decal_unproject(pixel, min(distance, DECAL_SKY)),
            decal_normal_from_depth(true, pixel, distance), decal_hidden(pixel, distance),
        ));
        // A result that is not a number would spread through the host's bloom.
        if all((bitcast<vec3u>(result) & vec3u(0x7fffffffu)) < vec3u(0x7f800000u)) {
            stored = vec4f(decal_to_stored(mix(color, max(result, vec3f()), decal.mask)), stored.a);
        }
    }
    textureStore(decal_output, at.xy, stored);
}

fn decal_hidden(pixel: vec2f, receiver_distance: f32) -> bool {
    return decal_distance(pixel) < receiver_distance - decal_slack(receiver_distance);
}

fn decal_at(pixel: vec2f) -> Decal {
    if decal_call.everywhere != 0u {
        return Decal(vec3f(pixel / decal_camera.size, 1.0), 1.0, 1.0 / decal_camera.size.y);
    }
    let texel = decal_texel(decal_call.layer, clamp(pixel, vec2f(), decal_camera.size - 1.0));
    let decal = decal_decode(texel);
    if decal.mask > 0.0 && !decal_settings(decal_listener(decal_call.listener)).show_through && decal_hidden(pixel, bitcast<f32>(texel.w)) {
        return Decal();
    }
    return decal;
}

fn decal_picture(pixel: vec2f) -> vec3f {
    return decal_from_stored(textureSampleLevel(decal_input, decal_sampler, pixel / decal_camera.size, 0.0).rgb);
}

fn decal_position(pixel: vec2f) -> vec3f {
    return decal_eye() + decal_unproject(floor(pixel) + 0.5, min(decal_distance(pixel), DECAL_SKY));
}

fn decal_normal(pixel: vec2f) -> vec3f {
    let centre = clamp(floor(pixel), vec2f(), decal_camera.size - 1.0) + 0.5;
    return decal_normal_from_depth(false, centre, decal_distance(centre));
}

fn decal_exposure() -> f32 {
    return select(1.0, decal_call.exposure, decal_call.has_exposure != 0u && decal_call.exposure > 0.0);
}

fn decal_from_stored(stored: vec3f) -> vec3f {
    if decal_call.encoded == 0u {
        return stored * decal_exposure();
    }
    return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045)) * decal_exposure();
}

fn decal_to_stored(color: vec3f) -> vec3f {
    let linear = min(color / decal_exposure(), vec3f(DECAL_LARGEST_HALF));
    if decal_call.encoded == 0u {
        return linear;
    }
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear <= vec3f(0.0031308));
}
