// Thresholds from 0 to 1 for a mask's coverage, spread evenly over neighbouring pixels. Surfaces that
// lie behind each other get unrelated ones, or many leaves would hide no more than one does.

// A pass whose samples are averaged sets this, to the step from a pixel's centre to its sample.
var<private> material_jitter: vec2f;

fn dither(pixel: vec2f, uv: vec2f, steps: mat2x2f) -> f32 {
    // How many pixels go to a repeat of the map, to the nearest power of two.
    let pixels = exp2(-round(0.5 * log2(steps[0] * steps[0] + steps[1] * steps[1] + 1e-10)));
    if any(material_jitter != vec2f()) {
        return dither_on_screen(pixel, uv - steps * material_jitter, steps, pixels);
    }
    // With one sample, the pattern must stay on the surface as the camera or a shadow map moves (Wyman and McGuire,
    // "Hashed Alpha Testing", 2017). A speck has many cells all the same, or all its copies would be cut alike.
    const FEWEST_CELLS = 16.0;
    return shuffled_bayer(cell_of(uv * max(pixels, vec2f(FEWEST_CELLS))));
}

// TAA takes nine samples that lean one way for a change in the light. So this is a lattice in which any nine
// have about one threshold in each ninth, and it shifts from sample to sample.
fn dither_on_screen(pixel: vec2f, uv: vec2f, steps: mat2x2f, pixels: vec2f) -> f32 {
    // A patch of the surface is known by where its middle is on the screen, on which all its pixels agree.
    const PATCH = 32.0;
    let to_middle = (floor(uv * pixels / PATCH) + 0.5) * PATCH / pixels - uv;
    let inverse = mat2x2f(steps[1].y, -steps[0].y, -steps[1].x, steps[0].x);
    let area = determinant(steps);
    let seed = cell_hash(cell_of(pixel + 0.37 + inverse * to_middle / select(area, 1.0, area == 0.0)), 0u);
    let random = unpack4x8unorm(seed);
    let lattice = (vec2f(4.0, 3.0) / 9.0 + 0.03 * (random.xy - 0.5)) * select(vec2f(1.0), vec2f(-1.0), (vec2u(seed) & vec2u(1u, 256u)) != vec2u());
    // The jitter's x is stratified. Mixing its digits keeps that, and unties it from the side of the pixel.
    let x = u32((material_jitter.x + 0.5) * 65536.0);
    return fract(dot(select(pixel, pixel.yx, random.z > 0.5), lattice) + random.w + f32((x ^ (x << 3u)) & 0xffffu) / 65536.0);
}

// A Bayer matrix whose quarters are shuffled at random in each block, so that it never repeats
// (Ahmed and Wonka, "Screen-Space Blue-Noise Diffusion of Monte Carlo Sampling Error", 2020).
fn shuffled_bayer(cell: vec2u) -> f32 {
    let bits = vec2u(cell.x ^ cell.y, cell.y);
    let digits = vec2u(((bits.x & 1u) << 1u) | (bits.y & 1u), (bits.x & 2u) | ((bits.y >> 1u) & 1u));
    let first = digits.x ^ (cell_hash(cell >> vec2u(1u), 4u) >> 30u);
    let rest = cell_hash(cell >> vec2u(2u), first) >> 18u;
    return f32((first << 14u) | (rest ^ (digits.y << 12u))) / 65536.0;
}

fn cell_of(place: vec2f) -> vec2u {
    return bitcast<vec2u>(vec2i(floor(place)));
}

fn cell_hash(cell: vec2u, seed: u32) -> u32 {
    var h = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u + (seed + 1u) * 0xc2b2ae3du;
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    h = (h ^ (h >> 13u)) * 0x297a2d39u;
    return h ^ (h >> 16u);
}
