// What the passes of reflections share.

// Below this roughness a reflection shows detail.
const SHARP = 0.15;
// From this one on, it is blurred enough to hide its noise, and its mean is long.
const BLURRED = 0.3;
// A reflection that is less than this share of its pixel's colour is hard to see.
const HIDDEN_SHARE = 0.12;

// Whether a reflection rests when the diffuse light does.
fn gloss_may_rest(here: Pixel) -> bool {
    return (here.roughness >= BLURRED) | (here.share < HIDDEN_SHARE);
}

// Whether it is so wide for its share that every other cell's ray will do.
fn gloss_is_sparse(here: Pixel) -> bool {
    return (here.roughness >= BLURRED) & (here.share < min(2.0 * here.roughness * here.roughness, 0.9));
}

// On a layer, or below this share, the host's mean over jittered frames makes up for the rays that a mirror goes without.
const FAINT_SHARE = 0.5;

// A mirror has a ray for every pixel. Where the lobe is several cells wide, one pixel of each cell has a ray, by turns.
fn is_mirror(here: Pixel, layer: u32) -> bool {
    let sharp = here.roughness < clamp(sqrt(3.0 * f32(gather_view.stride) * gather_view.pixel_angle), 0.08, SHARP);
    return sharp & ((gather_view.jittered == 0u) | ((layer == 0u) & (here.share > FAINT_SHARE)));
}

// The pixel of a cell that has a turn. Turn 0 is the one that is always traced.
fn pixel_in_turn(cell: vec2u, turn: u32) -> vec2u {
    let stride = gather_view.stride;
    // Every cell's count of pixels divides this.
    const PERIOD = 144u;
    let index = (cell.x + 3u * cell.y + gather_view.age + turn) % PERIOD;
    let counts = vec2u(index, over_stride(vec2u(index)).x);
    return cell * stride + counts - over_stride(counts) * stride;
}

// How far around a pixel, in pixels, others see nearly the same: a part of its lobe's width in the picture.
// On a ball that is only a few, and taps beyond them would be wasted. `bend` is from bend_at.
fn blur_radius(here: Pixel, reach: f32, bend: f32) -> f32 {
    let footprint = gather_footprint(here.position);
    let width = here.roughness * here.roughness / (footprint / reach + gather_view.pixel_angle + max(bend, 0.0));
    return min(0.5 * width, 2.0 + 0.02 * f32(gather_view.size.y));
}

// Radians from one pixel's normal to the next, on whichever side has less, so that the edge of a flat mirror is flat.
// It is negative on a bump, where the two sides turn opposite ways.
fn bend_at(pixel: vec2u, here: Pixel) -> f32 {
    let last = gather_view.size - 1u;
    let before = normalize(textureLoad(normals, min(pixel - 1u, last), 0).xyz + 1e-9) - here.normal;
    let after = here.normal - normalize(textureLoad(normals, min(pixel + 1u, last), 0).xyz + 1e-9);
    return sqrt(min(dot(before, before), dot(after, after))) / select(-1.5, 1.5, dot(before, after) > 0.0);
}

// A reflection that is faint for its blur shows little noise, and has a long mean. So it is filtered with fewer taps.
fn taps_for(here: Pixel) -> u32 {
    return select(8u, 4u, (gather_view.stride > 1u) & (gather_view.layer == 0u) & (here.roughness >= SHARP) & ((here.share < HIDDEN_SHARE) | gloss_is_sparse(here)));
}

// A point of a spiral that fills the unit disc, turned by a random fraction.
fn tap_offset(i: u32, taps: u32, turn: f32) -> vec2f {
    let angle = 2.0 * PI * (turn + 0.381966 * f32(i));
    return vec2f(cos(angle), sin(angle)) * sqrt((f32(i) + 0.5) / f32(taps));
}

// How well another pixel's reflection stands for this one's.
fn likeness(here: Pixel, other: Pixel) -> f32 {
    let alpha = here.roughness * here.roughness;
    let turn = here.normal - other.normal;
    let weight = gather_on_plane(here.normal, 0.5 * (other.position - here.position), gather_footprint(here.position)) *
        exp2(-dot(turn, turn) / (0.25 * alpha * alpha + 1e-4)) * saturate(1.0 - 5.0 * abs(here.roughness - other.roughness));
    return select(0.0, weight, other.reflects);
}
