// Turns the picture into its negative.

struct Params {
    amount: f32, // = 1: from 0, no change, to 1
}

fn post(in: DecalPixel) -> vec3f {
    let negative = 1.0 - sqrt(saturate(in.color));
    return mix(in.color, negative * negative, params.amount);
}
