// Path guiding. A room that a patch of sun or a small window lights is noisy, as few rays find those by chance. So each
// large patch of surface keeps a histogram of the light by direction, and sends more rays where it is bright. They
// count for less, so a wrong histogram can add noise but no error.

// The bins divide the square of the two numbers that pick a direction.
const BINS_ACROSS = 8u;
const BINS = BINS_ACROSS * BINS_ACROSS;

struct Histogram {
    // Running sums up to 1: of the rows, and of the bins within each.
    rows: mat2x4f,
    columns: array<mat2x4f, BINS_ACROSS>,
    light: array<mat2x4f, BINS_ACROSS>, // 0 where it is not known
    // The bits of this frame's brightest samples. Unlike a sum of whole numbers, they need no unit.
    peaks: array<atomic<u32>, BINS>,
    owner: u32, // a patch's tag, or 0
    guided: f32, // the share of rays that go by it
    seen: f32, // how many peaks it has learnt from lately
    claim: atomic<u32>, // a random priority and a tag, from a patch that has no histogram
}

const TAG_BITS = 0xfffffu;
// Only this share of rays make a claim, so patches that few rays leave seldom take a histogram.
const CLAIMING = 1.0 / 16.0;
// A histogram that has lately seen fewer peaks than this goes to any patch that claims it.
const IDLE = 32.0;

@group(BUFFER_GROUP) @binding(4) var<storage, read_write> histograms: array<Histogram>;

// A histogram's patch is this share of its distance from the camera.
const GUIDED_SHARE = 1.0 / 10.0;

struct Guided { numbers: vec2f, weight: f32, bin: u32 }

// Moves two even numbers toward the bright bins. Numbers that were spread evenly stay so.
fn guide_ray(origin: vec3f, normal: vec3f, distance: f32, numbers: vec2f) -> Guided {
    let slot = find_histogram(cache_key(origin, 2.0 * normal, GUIDED_SHARE * distance, SHARED));
    if slot == NO_SLOT {
        return Guided(numbers, 1.0, NO_SLOT);
    }
    if histograms[slot].guided == 0.0 {
        return Guided(numbers, 1.0, slot * BINS + dot(vec2u(numbers * f32(BINS_ACROSS)), vec2u(1u, BINS_ACROSS)));
    }
    let row = pick_bin(histograms[slot].rows, numbers.y);
    let column = pick_bin(histograms[slot].columns[row.index], numbers.x);
    return Guided(vec2f(column.number, row.number), row.weight * column.weight, slot * BINS + row.index * BINS_ACROSS + column.index);
}

// A patch may have either of two histograms. Claims are settled between frames, so the order of paths does not matter.
fn find_histogram(key: vec2u) -> u32 {
    let slots = vec2u(key.x, key.x >> 16u) & vec2u(arrayLength(&histograms) - 1u);
    let tag = (key.y >> 12u) | 1u;
    if histograms[slots.x].owner == tag {
        return slots.x;
    }
    if histograms[slots.y].owner == tag {
        return slots.y;
    }
    if random() < CLAIMING {
        atomicMax(&histograms[select(slots.x, slots.y, histograms[slots.y].seen < histograms[slots.x].seen)].claim, (hash(seed) & ~TAG_BITS) | tag);
    }
    return NO_SLOT;
}

struct Picked { index: u32, number: f32, weight: f32 }

fn pick_bin(sums: mat2x4f, number: f32) -> Picked {
    let passed = mat2x4f(step(sums[0], vec4f(number)), step(sums[1], vec4f(number)));
    let index = dot(passed[0] + passed[1], vec4f(1.0));
    let below = max(sums[0] * passed[0], sums[1] * passed[1]);
    let above = min(sums[0] + passed[0], sums[1] + passed[1]);
    let low = max(max(below.x, below.y), max(below.z, below.w));
    let width = min(min(above.x, above.y), min(above.z, above.w)) - low;
    return Picked(u32(index), (index + (number - low) / width) / f32(BINS_ACROSS), 1.0 / (f32(BINS_ACROSS) * width));
}

// A first frame knows no bounced light, and would teach that every surface in shadow is black.
fn histogram_add(bin: u32, light: vec3f) {
    if (bin != NO_SLOT) & (gather_view.continues != 0u) {
        atomicMax(&histograms[bin / BINS].peaks[bin % BINS], bitcast<u32>(max(gather_luminance(finite(light)), 1e-30)));
    }
}
