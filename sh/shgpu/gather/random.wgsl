var<private> seed: u32;

fn random() -> f32 {
    seed = hash(seed);
    return fraction(seed);
}

// Numbers for a path's first choices, which are spread evenly over each block of 8x8 pixels and over time.
struct Strata { direction: vec2f, emitter: vec3f }

// In 32-bit fixed point. A block's pixels, in Morton order, are a lattice, which time shifts along Roberts's R2 and R3.
fn strata_at(pixel: vec2u, turn: u32) -> Strata {
    let spread = (pixel & vec2u(1u)) | ((pixel & vec2u(2u)) << vec2u(1u)) | ((pixel & vec2u(4u)) << vec2u(2u));
    let index = spread.x + 2u * spread.y;
    let lattice = vec3u(reverseBits(index), index * 2654435769u, index * 1779033704u);
    let shift = hash_at(pixel / 8u, 1u);
    let two = lattice.xy + turn * vec2u(3242174889u, 2447445414u) + vec2u(shift, hash(shift));
    let three = lattice + turn * vec3u(3518319155u, 2882110345u, 2360945575u) + vec3u(hash(shift + 1u), hash(shift + 2u), hash(shift + 3u));
    return Strata(vec2f(fraction(two.x), fraction(two.y)), vec3f(fraction(three.x), fraction(three.y), fraction(three.z)));
}

fn no_strata() -> Strata {
    return Strata(vec2f(random(), random()), vec3f(random(), random(), random()));
}

fn on_sphere(turn: f32, z: f32) -> vec3f {
    return vec3f(vec2f(cos(2.0 * PI * turn), sin(2.0 * PI * turn)) * sqrt(saturate(1.0 - z * z)), z);
}
