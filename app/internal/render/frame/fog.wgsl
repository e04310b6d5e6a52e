// Reads a view's fog. Its grid's slices lie across the view's axis, and grow thicker with distance. A texel has the light
// that is scattered towards the eye up to a slice's start, pre-exposed, and the opacity. After the last
// slice's end comes one more texel, with the light of the fog that goes on from there.

struct Fog {
    density: f32, // up to a height,
    height: f32, // which is measured from the camera,
    thinning: f32, // and above that falls by this exponent a metre
    nearness: f32, // slices are about even up to the distance that is 1 over this
    slices_per_doubling: f32,
    far: f32, // the grid's end, or 0 if there is none
    roofed: f32, // metres of the air in view that lie under a roof, and so have no haze
}

// A point is seen as its light times `through`, plus `light`, which is pre-exposed.
struct Air { light: vec3f, through: vec3f }

const CLEAR_AIR = Air(vec3f(), vec3f(1.0));

fn fog_slice_at(fog: Fog, distance: f32) -> f32 {
    return log2(1.0 + max(distance, 0.0) * fog.nearness) * fog.slices_per_doubling;
}

fn fog_slice_start(slice: f32) -> f32 {
    return (exp2(slice / view.fog.slices_per_doubling) - 1.0) / view.fog.nearness;
}

// The mean between two heights, without noise or volumes. A loop over lamps keeps the first, and pays for only one exponential.
fn fog_density(a: f32, b: f32) -> f32 {
    let ends = (vec2f(a, b) - view.fog.height) * view.fog.thinning;
    let shares = exp(-max(ends, vec2f()));
    let sums = min(ends, vec2f()) - shares;
    let mean = select((sums.y - sums.x) / (ends.y - ends.x), 0.5 * (shares.x + shares.y), abs(ends.y - ends.x) < 0.02);
    return view.fog.density * mean;
}

// What the fog leaves of a lamp's light, at a point from which the lamp is some metres away, and some higher.
fn fog_dimming(relative: vec3f, metres: f32, rise: f32) -> f32 {
    return exp(-fog_density(relative.y, relative.y + rise) * metres);
}

// The scattered light and the opacity up to a distance along the view's axis, within the grid.
fn fog_sum(grid: texture_3d<f32>, trilinear: sampler, uv: vec2f, distance: f32) -> vec4f {
    let slice = min(floor(fog_slice_at(view.fog, distance)), FOG_SLICES - 1.0);
    let start = fog_slice_start(slice);
    let within = saturate((distance - start) / (fog_slice_start(slice + 1.0) - start));
    return textureSampleLevel(grid, trilinear, vec3f(uv, (slice + within + 0.5) / (FOG_SLICES + 2.0)), 0.0);
}

// Adds what lies between the grid's end and a point.
fn fog_finish(grid: texture_3d<f32>, trilinear: sampler, uv: vec2f, relative: vec3f, sum: vec4f) -> Air {
    var air = Air(sum.rgb, vec3f(saturate(1.0 - sum.a)));
    let beyond = view_distance(relative) - view.fog.far;
    if beyond > 0.0 {
        let to_eye = view_to_eye(relative);
        let metres = beyond / -dot(to_eye, view.forward);
        let start = select(-to_eye.y * view.fog.far / -dot(to_eye, view.forward), relative.y + to_eye.y * metres, view.orthographic != 0u);
        let through = exp(-fog_density(start, relative.y) * metres);
        air = Air(air.light + air.through * (1.0 - through) * textureSampleLevel(grid, trilinear, vec3f(uv, 1.0), 0.0).rgb, air.through * through);
    }
    return air;
}

fn fog_at(grid: texture_3d<f32>, trilinear: sampler, pixel: vec2f, relative: vec3f) -> Air {
    return fog_finish(grid, trilinear, pixel / view.size, relative, fog_sum(grid, trilinear, pixel / view.size, view_distance(relative)));
}
