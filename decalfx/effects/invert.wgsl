// Turns the picture into its negative.

struct Params {
    amount: f32,   // = 1: from 0, no change, to 1
    keep_hue: f32, // = 0: from 0, opposite colours, to 1, where only light and dark change places
    contrast: f32, // = 0.35: how much deeper the negative's shadows are made, from 0 to 1
}

fn post(in: DecalPixel) -> vec3f {
    // The square root of light is about what the eye sees, so mid grey stays mid grey.
    let seen = sqrt(saturate(in.color));
    let lightness = max(seen.r, max(seen.g, seen.b)) + min(seen.r, min(seen.g, seen.b));
    let negative = mix(1.0 - seen, seen + 1.0 - lightness, params.keep_hue);
    let printed = mix(negative, negative * negative, params.contrast);
    return mix(in.color, printed * printed, params.amount);
}
