// The blocks of large triangles wait here for a workgroup each. One entry may stand for a bundle of
// them, or a triangle that covers the screen would keep its thread writing for longer than all else takes.

struct Block {
    triangle: u32,
    piece: u32, // of a clipped triangle, from 1
    index: u32, // in its box, row by row
}

struct Queue {
    counts: array<atomic<u32>, 2>,
    // Bundles in the first eighth, and single blocks in the rest.
    entries: array<vec2u>,
}

@group(0) @binding(7) var<storage, read_write> queue: Queue;

const BUNDLE = 32u;
const BUNDLES = 0u;
const SINGLES = 1u;
const PIECE_SHIFT = 28u;

fn queue_room() -> vec2u {
    let all = arrayLength(&queue.entries);
    return vec2u(all / 8u, all - all / 8u);
}

// Reports whether all fitted. Those that did are drawn either way, which does no harm.
fn enqueue(first: Block, count: u32) -> bool {
    let rest = Block(first.triangle, first.piece, count / BUNDLE * BUNDLE);
    return append(BUNDLES, first, count / BUNDLE) && append(SINGLES, rest, count % BUNDLE);
}

fn append(kind: u32, first: Block, count: u32) -> bool {
    let room = queue_room()[kind];
    // Looking first keeps the count from wrapping.
    if count == 0u || atomicLoad(&queue.counts[kind]) >= room {
        return count == 0u;
    }
    let place = min(atomicAdd(&queue.counts[kind], count), room);
    let start = select(0u, queue_room()[BUNDLES], kind == SINGLES) + place;
    let fitting = min(count, room - place);
    for (var i = 0u; i < fitting; i++) {
        queue.entries[start + i] = vec2u(first.triangle, (first.piece << PIECE_SHIFT) | (first.index + i * select(BUNDLE, 1u, kind == SINGLES)));
    }
    return fitting == count;
}

// In blocks.
struct Queued {
    bundled: u32,
    single: u32,
}

fn queue_counts() -> Queued {
    let entries = min(vec2u(atomicLoad(&queue.counts[BUNDLES]), atomicLoad(&queue.counts[SINGLES])), queue_room());
    return Queued(entries[BUNDLES] * BUNDLE, entries[SINGLES]);
}

fn queued_block(queued: Queued, i: u32) -> Block {
    let bundled = i < queued.bundled;
    let entry = queue.entries[select(queue_room()[BUNDLES] + i - queued.bundled, i / BUNDLE, bundled)];
    return Block(entry.x, entry.y >> PIECE_SHIFT, (entry.y & ((1u << PIECE_SHIFT) - 1u)) + select(0u, i % BUNDLE, bundled));
}
