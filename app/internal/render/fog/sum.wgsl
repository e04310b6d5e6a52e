// Blends each cell with its history, and adds the cells up along each column.

@group(OWN_GROUP) @binding(1) var lit_cells: texture_3d<f32>;
@group(OWN_GROUP) @binding(2) var old_history: texture_3d<f32>;
@group(OWN_GROUP) @binding(3) var trilinear: sampler;
@group(OWN_GROUP) @binding(4) var history: texture_storage_3d<rgba16float, write>;
@group(OWN_GROUP) @binding(5) var summed: texture_storage_3d<rgba16float, write>;

// The share of a cell's light that is this frame's.
const NEWEST = 0.15;

// A thread for each column would leave a large GPU nearly idle. So several slices are steadied at once, and then each of
// their threads adds them all up.
const SLICES_AT_ONCE = 8u;

var<workgroup> cells: array<array<vec4f, SLICES_AT_ONCE>, SUM_TILE * SUM_TILE>;

@compute @workgroup_size(SUM_TILE, SUM_TILE, SLICES_AT_ONCE)
fn sum(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let count = textureDimensions(lit_cells);
    let column = local.y * SUM_TILE + local.x;
    let within = all(id.xy < count.xy);
    let ray = ray_through((vec2f(id.xy) + 0.5) * view.size / vec2f(count.xy) - view.jitter);
    var total = vec4f();
    var source = vec3f();
    for (var first = 0u; first < u32(FOG_SLICES); first += SLICES_AT_ONCE) {
        let cell = vec3u(min(id.xy, count.xy - 1u), first + id.z);
        var own = textureLoad(lit_cells, cell, 0);
        if own.r >= 0.0 {
            own = vec4f(max(steadied(cell, own.rgb, ray.origin + ray.step * fog_slice_start(f32(cell.z) + 0.5)), vec3f()), own.a);
        }
        own.a = select(1.0 - exp(-own.a), own.a * (1.0 - 0.5 * own.a), own.a < 0.01); // from optical depth to opacity
        workgroupBarrier();
        cells[column][id.z] = own;
        workgroupBarrier();
        var before = vec4f();
        for (var i = 0u; i < SLICES_AT_ONCE; i++) {
            let next = cells[column][i];
            // Through cells that were not lit, the last light goes on.
            source = select(source, next.rgb, next.r >= 0.0);
            if i == id.z {
                own = vec4f(source, log2(view.pre_exposure));
                before = total;
            }
            total += vec4f(source, 1.0) * ((1.0 - total.a) * next.a);
        }
        if within {
            textureStore(history, cell, own);
            textureStore(summed, cell, before);
        }
    }
    if within && id.z == 0u {
        textureStore(summed, vec3u(id.xy, count.z), total);
        textureStore(summed, vec3u(id.xy, count.z + 1u), vec4f(source, 0.0));
    }
}

// One sample is noisy, so it is blurred with its neighbours' and blended with the history. That is kept within
// a deviation of their light, so a beam that has moved on leaves no trail.
fn steadied(cell: vec3u, latest: vec3f, position: vec3f) -> vec3f {
    let clip = view.previous_from_relative * vec4f(position, 1.0);
    let distance = select(clip.w, view_distance(position), view.orthographic != 0u);
    let place = vec3f(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, fog_slice_at(medium.before, distance) / FOG_SLICES);
    if medium.before.far == 0.0 {
        return latest;
    }
    var sum = vec4f();
    var squares = vec3f();
    let last = vec3i(textureDimensions(lit_cells)) - 1;
    for (var i = 0; i < 9; i++) {
        let step = vec2i(i % 3, i / 3) - 1;
        let other = textureLoad(lit_cells, clamp(vec3i(cell) + vec3i(step, 0), vec3i(), last), 0);
        let weight = select(0.0, exp2(-f32(dot(step, step))), other.r >= 0.0);
        sum += vec4f(other.rgb, 1.0) * weight;
        squares += other.rgb * other.rgb * weight;
    }
    let mean = sum.rgb / sum.a;
    let deviation = sqrt(max(squares / sum.a - mean * mean, vec3f()));
    if !(clip.w > 0.0) || any(saturate(place) != place) {
        return mean;
    }
    let old = textureSampleLevel(old_history, trilinear, place, 0.0);
    return mix(clamp(old.rgb * (view.pre_exposure * exp2(-round(old.a))), mean - deviation, mean + deviation), mean, NEWEST);
}
