struct Tally {
    count: u32, // of the pairs that the next digit's turn reads
    moving: u32, // of the pairs that this digit's turn reads
    starts: array<u32, DIGITS>, // where the pairs of each digit begin
}

struct Turn {
    unused: u32,
    shift: u32, // where its digit is in a key
}

@group(0) @binding(0) var<uniform> turn: Turn;
@group(0) @binding(1) var<storage, read> source: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> sorted: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> tally: Tally;
// For each block and digit: how many pairs the block has, then how many the blocks before it have.
@group(0) @binding(4) var<storage, read_write> table: array<u32>;

const LANES = 64u; // two words of bits
const BATCH = 8u;

var<workgroup> shared_count: u32;
var<workgroup> counts: array<atomic<u32>, DIGITS>;
var<workgroup> cursors: array<u32, DIGITS>;
// For each digit, a bit for each lane whose pair has it.
var<workgroup> holders: array<array<atomic<u32>, 2>, DIGITS>;

fn digit_of(key: u32) -> u32 {
    return (key >> turn.shift) % DIGITS;
}

// A count that every lane holds, in a form that may decide whether a barrier is reached.
fn agreed(lane: u32, count: u32) -> u32 {
    if lane == 0u {
        shared_count = count;
    }
    return workgroupUniformLoad(&shared_count);
}

@compute @workgroup_size(LANES)
fn count(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let first = block.x * BLOCK;
    let end = min(first + BLOCK, agreed(lane, tally.count));
    if first >= end {
        return;
    }
    for (var digit = lane; digit < DIGITS; digit += LANES) {
        atomicStore(&counts[digit], 0u);
    }
    workgroupBarrier();
    for (var i = first + lane; i < end; i += LANES) {
        let key = source[i].x;
        if key != RADIX_DROP {
            atomicAdd(&counts[digit_of(key)], 1u);
        }
    }
    workgroupBarrier();
    for (var digit = lane; digit < DIGITS; digit += LANES) {
        table[block.x * DIGITS + digit] = atomicLoad(&counts[digit]);
    }
}

@compute @workgroup_size(DIGITS)
fn scan(@builtin(local_invocation_index) digit: u32) {
    let moving = agreed(digit, tally.count);
    let blocks = (moving + BLOCK - 1u) / BLOCK;
    var total = 0u;
    for (var first = 0u; first < blocks; first += BATCH) {
        // Loads that come before any store are in flight together. The table has whole batches.
        let at = first * DIGITS + digit;
        var batch = array(
            table[at], table[at + DIGITS], table[at + 2u * DIGITS], table[at + 3u * DIGITS],
            table[at + 4u * DIGITS], table[at + 5u * DIGITS], table[at + 6u * DIGITS], table[at + 7u * DIGITS]);
        for (var i = 0u; i < BATCH; i++) {
            table[at + i * DIGITS] = total;
            total += select(0u, batch[i], first + i < blocks);
        }
    }
    var through = total;
    for (var reach = 1u; reach < DIGITS; reach *= 2u) {
        cursors[digit] = through;
        workgroupBarrier();
        if digit >= reach {
            through += cursors[digit - reach];
        }
        workgroupBarrier();
    }
    tally.starts[digit] = through - total;
    if digit == DIGITS - 1u {
        tally.moving = moving;
        tally.count = through;
    }
}

@compute @workgroup_size(LANES)
fn scatter(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let first = block.x * BLOCK;
    let end = min(first + BLOCK, agreed(lane, tally.moving));
    if first >= end {
        return;
    }
    for (var digit = lane; digit < DIGITS; digit += LANES) {
        cursors[digit] = tally.starts[digit] + table[block.x * DIGITS + digit];
        atomicStore(&holders[digit][0], 0u);
        atomicStore(&holders[digit][1], 0u);
    }
    let bit = 1u << (lane % 32u);
    let earlier = select(vec2u(bit - 1u, 0u), vec2u(~0u, bit - 1u), lane >= 32u);
    for (var row = first; row < end; row += LANES) {
        let pair = source[min(row + lane, end - 1u)];
        let kept = row + lane < end && pair.x != RADIX_DROP;
        let digit = digit_of(pair.x);
        workgroupBarrier();
        if kept {
            atomicOr(&holders[digit][lane / 32u], bit);
        }
        workgroupBarrier();
        let peers = vec2u(atomicLoad(&holders[digit][0]), atomicLoad(&holders[digit][1]));
        let cursor = cursors[digit];
        workgroupBarrier();
        if kept {
            let rank = ones(peers & earlier);
            sorted[cursor + rank] = pair;
            if rank == 0u {
                cursors[digit] = cursor + ones(peers);
                atomicStore(&holders[digit][0], 0u);
                atomicStore(&holders[digit][1], 0u);
            }
        }
    }
}

fn ones(bits: vec2u) -> u32 {
    return countOneBits(bits.x) + countOneBits(bits.y);
}
