// Picks each cell's guide, and finds its mean in the last frame's history. That texel is as in diffuse_mean.wgsl, but the
// deviation is negative for a cell that needs all its rays: it has too few others on its surface, or it is young in a noisy region.

@group(1) @binding(0) var old_guides: texture_2d<u32>;
@group(1) @binding(1) var old_history: texture_2d<u32>;
@group(1) @binding(2) var memories: texture_2d<u32>;
@group(1) @binding(3) var guides: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(4) var recalled: texture_storage_2d<rgba32uint, write>;

// A thing that moves takes its history into other light.
const MOVER_FRAMES = 12.0;
// Where a region is noisier than this, a cell is young until it has this many frames.
const NOISY = 0.07;
const NOISY_FRAMES = 12.0;
// Of the nine nearest cells.
const FEWEST_ALIKE = 5u;

@compute @workgroup_size(8, 8)
fn recall(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= gather_view.cells) {
        return;
    }
    let picked = pick_guide(id.xy);
    textureStore(guides, id.xy, picked);
    let guide = gather_guide(picked);
    var old = mat2x4f();
    if guide.present & (gather_view.continues != 0u) {
        old = reprojected(id.xy, guide);
    }
    let rounding = hash_at(id.xy, ~gather_view.age);
    textureStore(recalled, id.xy, vec4u(pack(old[0], rounding), pack(old[1], rounding)));
}

fn reprojected(cell: vec2u, guide: GatherGuide) -> mat2x4f {
    let motion = motion_of(pixel_of(guide.position), guide.position);
    let mover = dot(motion.own, motion.own) > 0.1;
    let at = vec2f(cell) + motion.whole / f32(gather_view.stride);
    let footprint = gather_footprint(guide.position) * f32(gather_view.stride);
    let slack = mix(0.5, 0.15, gather_strictness());
    let least_cosine = mix(0.7, 0.9, gather_strictness());
    var sum = mat2x4f();
    var total = 0.0;
    var alike = 0u;
    // The nearest nine, so that an edge that jitter moves finds its surface in the next cell.
    for (var i = 0u; i < 9u; i++) {
        let tap = round(at) + vec2f(vec2u(i % 3u, i / 3u)) - 1.0;
        let share = saturate(1.0 - abs(tap - at));
        let index = vec2u(clamp(tap, vec2f(), vec2f(gather_view.cells - 1u)));
        let old = gather_guide(textureLoad(old_guides, index, 0));
        let offset = old.position - (guide.position + gather_view.moved);
        let in_place = (abs(dot(guide.plane, offset)) < 0.1 * length(offset) + slack * footprint) & (length(offset) < 12.0 * footprint);
        let as_far = abs(length(old.position) - length(guide.position)) < 0.05 * length(guide.position);
        if old.present & select(in_place, as_far, mover) & (dot(old.normal, guide.normal) > least_cosine) & all(abs(tap - vec2f(index)) < vec2f(1.5)) {
            let texel = textureLoad(old_history, index, 0);
            let weight = select(0.0, share.x * share.y + 1e-4, gather_unpack(texel.zw).w > 0.0);
            sum += mat2x4f(gather_unpack(texel.xy), gather_unpack(texel.zw)) * weight;
            total += weight;
            alike += u32(all(tap == vec2f(index)));
        }
    }
    if total == 0.0 {
        return sum;
    }
    sum *= 1.0 / total;
    if coasting() {
        return sum;
    }
    let region = bitcast<vec4f>(textureLoad(memories, vec2u(clamp(at, vec2f(), vec2f(gather_view.cells - 1u))) / TILE_CELLS, 0));
    sum[1].w = min(sum[1].w, min(region.x, select(MOST_FRAMES, MOVER_FRAMES, mover) - 1.0));
    sum[0].w *= select(1.0, -1.0, (alike < FEWEST_ALIKE) | ((region.w > NOISY) & (sum[1].w < NOISY_FRAMES)));
    // What has just come into the picture only borrows its neighbour's mean.
    if (gather_view.stride > 1u) & any(abs(at - clamp(at, vec2f(), vec2f(gather_view.cells - 1u))) > vec2f(0.25)) {
        sum[1].w = min(sum[1].w, 0.5 * SETTLED_FRAMES);
    }
    return sum;
}

// The pixel that the guide picked.
fn pixel_of(position: vec3f) -> vec2u {
    let clip = gather_view.clip_from_relative * vec4f(position, 1.0);
    return min(vec2u(max((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(gather_view.size), vec2f())), gather_view.size - 1u);
}
