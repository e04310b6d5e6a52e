// Finds what blocks each texel's hemisphere, in slices around the line of sight (Jimenez et al.,
// "Practical Real-Time Strategies for Accurate Indirect Occlusion", 2016). A slice is 32 sectors, each
// blocked once, so light passes behind thin things (Therrien et al., "Screen Space Indirect Lighting
// with Visibility Bitmask", 2023). Here the sectors have equal shares of the irradiance.

const SLICES = 3;
const STEPS = 5; // each way
// Texels turn their slices and shift their steps in a square of this side.
const PERIOD = 3;
// In cells of the grid.
const REACH = 1.0;
// Of the view's longer side. Beyond it the steps would be too far apart.
const MOST_REACH = 0.12;
// How deep a thing is taken to be behind what is seen of it, over the reach.
const THICKNESS = 0.25;
// The sine of the elevation below which a surface would block itself by rounding.
const LEAST_RISE = 0.04;
// A blocker that is more times brighter than the light here is left to the grids, or it would sparkle.
const MOST_CONTRAST = 2.0;
// Irradiance keeps two thirds of how radiance slopes with direction.
const SLOPE_GAIN = 1.5;

struct Receiver {
    texel: vec2i,
    relative: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    reach: f32,
    radiance: vec3f,
    brightest: f32,
}

// Sums over the blocked directions, each by its share of the irradiance.
struct Blocked {
    share: f32,
    radiance: vec3f,
    direction: vec3f,
}

// The cell of the grids that light a point, which shrinks to 0 as they fade out.
fn cell_at(sight: Sight) -> f32 {
    var cell = 0.0;
    var left = 1.0;
    var grids = cluster_begin(sight.cell, CLUSTER_PROBE_GRID);
    while cluster_next(&grids) {
        let own = sh_cell(grids.index, sight.origin, sight.relative);
        let share = left * own.share;
        cell += share * own.side;
        left -= share;
    }
    return cell;
}

// The irradiance from the line of sight out to a direction, in one half of a slice. Both that and the
// normal's shadow on the slice are given as (across, towards the eye).
fn swept(direction: vec2f, normal: vec2f) -> f32 {
    // Within 0.005 of the arc cosine.
    let acute = sqrt(saturate(1.0 - abs(direction.y))) * (0.5 * PI - 0.1683 * abs(direction.y));
    let angle = select(acute, PI - acute, direction.y < 0.0);
    return 0.5 * (normal.y * direction.x * direction.x + normal.x * (angle - direction.x * direction.y));
}

// Walks across the screen from a receiver, along the half slice that holds the direction `across`.
fn march(blocked: ptr<function, Blocked>, r: Receiver, across: vec3f, shift: f32) -> f32 {
    let clip = view.clip_from_relative * vec4f(r.relative, 1.0);
    let turn = view.clip_from_relative * vec4f(across, 0.0);
    let stride = (turn.xy - clip.xy * (turn.w / clip.w)) * view.size * vec2f(0.25, -0.25) * (r.reach / clip.w);
    let first = normalize(stride);
    let normal = vec2f(dot(r.normal, across), max(dot(r.normal, r.to_eye), 1e-3));
    let whole = max(swept(normalize(vec2f(normal.y, -normal.x)), normal), 1e-6);
    var taken = 0u;
    var before = vec3f(); // the last step's place in the slice, and its sector
    before.z = 32.0;
    for (var i = 0; i < STEPS; i++) {
        let t = (f32(i) + shift) / f32(STEPS);
        let at = r.texel + vec2i(round(first + stride * (t * t)));
        if any(at < vec2i()) || any(at > ssao_last()) {
            break;
        }
        let other = ssao_load(at);
        if other.depth == 0.0 {
            before.y = -1e30;
            continue;
        }
        let offset = ssao_position(at, other.depth) - r.relative;
        let place = vec2f(abs(dot(offset, across)), dot(offset, r.to_eye));
        let away = length(offset);
        var front = 32.0;
        if dot(offset, r.normal) > LEAST_RISE * away {
            front = 32.0 * saturate(swept(normalize(place), normal) / whole);
            let back = place - vec2f(0.0, THICKNESS * r.reach);
            var end = select(32.0, 32.0 * swept(normalize(back), normal) / whole, dot(back, normal) > 0.0);
            // Two steps on one surface block all between them.
            if abs(place.y - before.y) < THICKNESS * r.reach + 2.0 * abs(place.x - before.x) {
                end = max(end, before.z);
            }
            let sectors = sectors_from(front + shift) & ~sectors_from(end + shift) & ~taken;
            let near = saturate(2.0 - 2.0 * away / r.reach);
            if near > 0.0 && sectors != 0u {
                taken |= sectors;
                // A side that the camera cannot see is lit by little but the receiver.
                let light = select(min(other.light, r.radiance), other.light, dot(other.normal, offset) < 0.0);
                let share = f32(countOneBits(sectors)) * (whole / 32.0) * near * min(r.brightest / max(largest(light), 1e-20), 1.0);
                (*blocked).share += share;
                (*blocked).radiance += share * light;
                (*blocked).direction += offset * (share / away);
            }
        }
        before = vec3f(place, front);
    }
    return whole;
}

fn sectors_from(first: f32) -> u32 {
    return select(0u, 0xffffffffu << u32(first), first < 32.0);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if any(texel > ssao_last()) {
        return;
    }
    let here = ssao_load(texel);
    var change = vec3f();
    if here.depth > 0.0 {
        change = ssao_change(texel, here);
    }
    ssao_store(texel, SsaoTexel(here.depth, here.normal, change));
}

fn ssao_change(texel: vec2i, here: SsaoTexel) -> vec3f {
    let sight = view_sight(ssao_position(texel, here.depth), vec2f(2 * texel) + 0.5);
    let width = pixel_width(sight.relative);
    let reach = min(REACH * cell_at(sight), MOST_REACH * max(view.size.x, view.size.y) * width);
    if reach < 2.0 * width {
        return vec3f();
    }
    let albedo = gbuffer_unpack_core(textureLoad(gbuffer_core, 2 * texel, 0).xy).base_color;
    let receiver = Receiver(texel, sight.relative, here.normal, sight.to_eye, reach, here.light, MOST_CONTRAST * largest(here.light) / max(largest(albedo), 0.04));

    // Two Latin squares, so that every row and column has a fair spread of turns and shifts.
    let a = (texel.x + texel.y) % PERIOD;
    let b = (texel.x + 2 * texel.y) % PERIOD;
    let turn = (f32(a * PERIOD + b) + 0.5) / f32(PERIOD * PERIOD);
    let shift = (f32(b * PERIOD + a) + 0.5) / f32(PERIOD * PERIOD);
    let right = normalize(cross(view.relative_from_clip[1].xyz, sight.to_eye));
    let up = cross(sight.to_eye, right);
    var blocked: Blocked;
    var whole = 0.0;
    for (var i = 0; i < 2 * SLICES; i++) {
        let angle = (f32(i) + turn) * (PI / f32(SLICES));
        whole += march(&blocked, receiver, right * cos(angle) + up * sin(angle), fract(shift + f32(i) * 0.618034));
    }
    if blocked.share <= 0.0 {
        return vec3f();
    }
    let aside = normalize(blocked.direction + here.normal * 1e-9);
    let light = grid_light(ShPoint(sight.origin, sight.relative, here.normal, sight.to_eye, aside), sight.cell);
    // What the probes give from the blocked side, not their mean: a wall that they see must not count twice.
    let replaced = pre_expose(mix(light.irradiance, light.aside, SLOPE_GAIN) / PI);
    let change = (blocked.radiance - blocked.share * replaced) * (light.covered / whole);
    // It at most doubles the light, even beside something that glows.
    return change * min(largest(pre_expose(light.irradiance / PI)) / max(largest(change), 1e-20), 1.0);
}
