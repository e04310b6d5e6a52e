// The blocks of large triangles wait here for 32 threads each. One entry may stand for a bundle of
// them, or a triangle that covers the screen would keep its thread writing for longer than all else takes.

struct InstancingBlock {
    triangle: u32,
    stretch: u32,
    piece: u32, // of a clipped triangle, from 1
    columns: u32,
    index: u32, // band by band
}

struct InstancingQueue {
    // Of bundles and of single blocks, for each of two turns.
    counts: array<atomic<u32>, 4>,
    // Bundles in the first eighth, and single blocks in the rest.
    entries: array<array<u32, 3>>,
}

// The same once it is filled. Plain loads are cached, where every thread's atomic one would wait its turn at one address.
struct InstancingFilled {
    counts: array<vec2u, 2>,
    entries: array<array<u32, 3>>,
}

@group(INSTANCING_GROUP) @binding(4) var<storage, read_write> instancing_queue: InstancingQueue;
@group(INSTANCING_GROUP) @binding(4) var<storage, read_write> instancing_filled: InstancingFilled;

const INSTANCING_BUNDLE = 32u;
const INSTANCING_PIECE_SHIFT = 28u;
const INSTANCING_COLUMNS_SHIFT = 21u;

fn instancing_queue_room(entries: u32) -> vec2u {
    return vec2u(entries / 8u, entries - entries / 8u);
}

// Empties the queue for the next part of the job.
fn instancing_end_turn() {
    atomicStore(&instancing_queue.counts[2u - 2u * instancing_params.turn], 0u);
    atomicStore(&instancing_queue.counts[3u - 2u * instancing_params.turn], 0u);
}

// Returns how many of a triangle's blocks fitted, from the first on.
fn instancing_enqueue(first: InstancingBlock, count: u32) -> u32 {
    var rest = first;
    rest.index = instancing_append(0u, first, count / INSTANCING_BUNDLE) * INSTANCING_BUNDLE;
    return rest.index + instancing_append(1u, rest, count - rest.index);
}

fn instancing_append(singly: u32, first: InstancingBlock, count: u32) -> u32 {
    let room = instancing_queue_room(arrayLength(&instancing_queue.entries));
    let counter = &instancing_queue.counts[2u * instancing_params.turn + singly];
    // Looking first keeps the count from wrapping.
    if count == 0u || atomicLoad(counter) >= room[singly] {
        return 0u;
    }
    let place = min(atomicAdd(counter, count), room[singly]);
    let fitting = min(count, room[singly] - place);
    for (var i = 0u; i < fitting; i++) {
        instancing_queue.entries[singly * room.x + place + i] = array(
            first.triangle, first.stretch | (first.piece << INSTANCING_PIECE_SHIFT),
            (first.index + i * select(INSTANCING_BUNDLE, 1u, singly != 0u)) | (first.columns << INSTANCING_COLUMNS_SHIFT),
        );
    }
    return fitting;
}

// The blocks in bundles, and the single ones.
fn instancing_queued() -> vec2u {
    return min(instancing_filled.counts[instancing_params.turn], instancing_queue_room(arrayLength(&instancing_filled.entries))) * vec2u(INSTANCING_BUNDLE, 1u);
}

fn instancing_dequeue(queued: vec2u, i: u32) -> InstancingBlock {
    let bundled = i < queued.x;
    let singles = instancing_queue_room(arrayLength(&instancing_filled.entries)).x;
    let entry = instancing_filled.entries[select(singles + i - queued.x, i / INSTANCING_BUNDLE, bundled)];
    return InstancingBlock(
        entry[0], entry[1] % (1u << INSTANCING_PIECE_SHIFT), entry[1] >> INSTANCING_PIECE_SHIFT,
        entry[2] >> INSTANCING_COLUMNS_SHIFT, entry[2] % (1u << INSTANCING_COLUMNS_SHIFT) + select(0u, i % INSTANCING_BUNDLE, bundled),
    );
}
