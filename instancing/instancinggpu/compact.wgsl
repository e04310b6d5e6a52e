// Turns marks into lists of slots and draws. A marked member's place in its row's list is its rank:
// the number of marks before it. A batch's members adjoin, so two ranks give its draw.

struct Batch {
    index_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_member: u32,
    member_count: u32,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

@group(1) @binding(0) var<storage, read> batches: array<Batch>;
@group(1) @binding(1) var<storage, read_write> draws: array<Draw>;

const SCAN_THREADS = 256u;
// The start of a row that did not fit in the list.
const OVERFLOWED = 0u;

var<workgroup> thread_sums: array<u32, SCAN_THREADS>;

// Replaces each block's count with the sum of those before it in its row. A workgroup takes a row.
@compute @workgroup_size(SCAN_THREADS)
fn scan(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = atomicLoad(&shared_list[total_at(TOTAL_ROWS_DONE)]) + group.y;
    let each = (params.row_blocks + SCAN_THREADS - 1u) / SCAN_THREADS;
    let row_end = block_count_at(row, params.row_blocks);
    let first = block_count_at(row, thread * each);
    let end = min(first + each, row_end);
    var own = 0u;
    for (var i = first; i < end; i++) {
        own += atomicLoad(&shared_list[i]);
    }
    thread_sums[thread] = own;
    workgroupBarrier();
    if first >= end {
        return;
    }
    var sum = 0u;
    for (var i = 0u; i < thread; i++) {
        sum += thread_sums[i];
    }
    for (var i = first; i < end; i++) {
        let in_block = atomicLoad(&shared_list[i]);
        atomicStore(&shared_list[i], sum);
        sum += in_block;
    }
    if end == row_end {
        place_row(row, sum);
    }
}

// Takes room in the list. The order of the rows there varies, but no picture depends on it.
fn place_row(row: u32, marked: u32) {
    let sharers = views[row].sharers;
    var start = LIST_HEADER + atomicAdd(&shared_list[total_at(TOTAL_LISTED)], marked);
    if marked > 0u && start + marked > params.marks_at {
        start = OVERFLOWED;
        atomicAdd(&shared_list[total_at(TOTAL_OVERFLOWED)], sharers);
    }
    atomicStore(&shared_list[row_start_at(row)], start);
    atomicAdd(&shared_list[total_at(TOTAL_DRAWN_LOW)], sharers * (marked % (1u << DRAWN_LOW_BITS)));
    atomicAdd(&shared_list[total_at(TOTAL_DRAWN_HIGH)], sharers * (marked >> DRAWN_LOW_BITS));
    if row == 0u {
        atomicStore(&shared_list[0], 32u * row_words());
        atomicStore(&shared_list[1], params.marks_at);
    }
}

fn rank(row: u32, member: u32) -> u32 {
    let word = mark_word_at(row, member);
    var sum = list[block_count_at(row, member / (32u * BLOCK_WORDS))] + countOneBits(list[word] & (bit_of(member) - 1u));
    for (var i = word - member / 32u % BLOCK_WORDS; i < word; i++) {
        sum += countOneBits(list[i]);
    }
    return sum;
}

// A row has a thread for each word of marks, and then one for each batch.
@compute @workgroup_size(WORKGROUP_SIZE)
fn compact(@builtin(global_invocation_id) id: vec3u) {
    let threads = row_words() + params.batches;
    if id.x >= params.rows_at_once * threads {
        return;
    }
    let row = list[total_at(TOTAL_ROWS_DONE)] + id.x / threads;
    let thread = id.x % threads;
    if thread < row_words() {
        list_slots(row, 32u * thread);
    } else {
        write_draw(row, thread - row_words());
    }
}

fn list_slots(row: u32, first_member: u32) {
    var bits = list[mark_word_at(row, first_member)];
    let start = list[row_start_at(row)];
    if bits == 0u || start == OVERFLOWED {
        return;
    }
    for (var place = start + rank(row, first_member); bits != 0u; place++) {
        list[place] = instancing_members[first_member + firstTrailingBit(bits)] % INSTANCING_SLOTS;
        bits &= bits - 1u;
    }
}

fn write_draw(row: u32, index: u32) {
    let batch = batches[index];
    let start = list[row_start_at(row)];
    let before = rank(row, batch.first_member);
    var instances = rank(row, batch.first_member + batch.member_count) - before;
    var first_instance = INSTANCING_LISTED + start + before;
    if start == OVERFLOWED {
        instances = select(0u, batch.member_count, instances > 0u);
        first_instance = INSTANCING_UNLISTED + 32u * row * row_words() + batch.first_member;
    }
    draws[row * params.batches + index] = Draw(batch.index_count, instances, batch.first_index, batch.base_vertex, first_instance);
}
