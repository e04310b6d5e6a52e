// Turns marks into lists of slots and draws. A marked member's place in its row's list is its rank:
// the number of marks before it. A batch's members adjoin, so two ranks give its draw.

const SCAN_THREADS = 64u;
// The start of a row that did not fit in the list.
const OVERFLOWED = 0u;

// Counts the marks of each block.
@compute @workgroup_size(WORKGROUP_SIZE)
fn count(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.rows * params.row_blocks {
        return;
    }
    var sum = 0u;
    for (var i = 0u; i < BLOCK_WORDS; i++) {
        sum += countOneBits(marks.words[id.x * BLOCK_WORDS + i]);
    }
    marks.words[block_count_at(id.x)] = sum;
}

var<workgroup> thread_sums: array<u32, SCAN_THREADS>;

// Replaces each block's count with the sum of those before it in its row. A workgroup takes a row.
@compute @workgroup_size(SCAN_THREADS)
fn scan(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = group.y;
    let each = (params.row_blocks + SCAN_THREADS - 1u) / SCAN_THREADS;
    let row_first = block_count_at(row * params.row_blocks);
    let first = row_first + thread * each;
    let end = min(first + each, row_first + params.row_blocks);
    var own = 0u;
    for (var i = first; i < end; i++) {
        own += marks.words[i];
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
        let in_block = marks.words[i];
        marks.words[i] = sum;
        sum += in_block;
    }
    if end == row_first + params.row_blocks {
        place_row(row, sum);
    }
}

// Takes room in the list. The order of the rows there varies, but no picture depends on it.
fn place_row(row: u32, marked: u32) {
    let sharers = views[row].sharers;
    var start = 1u + params.rows + atomicAdd(&marks.totals.listed, marked);
    if marked > 0u && start + marked > params.list_length {
        start = OVERFLOWED;
        atomicAdd(&marks.totals.overflowed, sharers);
    }
    marks.words[row_start_at(row)] = start;
    atomicAdd(&marks.totals.drawn_low, sharers * (marked % (1u << DRAWN_LOW_BITS)));
    atomicAdd(&marks.totals.drawn_high, sharers * (marked >> DRAWN_LOW_BITS));
    list[1u + row] = views[row].layers;
    if row == 0u {
        list[0] = params.members;
    }
}

fn rank(row: u32, member: u32) -> u32 {
    let word = row * row_words() + member / 32u;
    let block = word / BLOCK_WORDS;
    var sum = marks.words[block_count_at(block)] + countOneBits(marks.words[word] & ((1u << (member % 32u)) - 1u));
    for (var i = block * BLOCK_WORDS; i < word; i++) {
        sum += countOneBits(marks.words[i]);
    }
    return sum;
}

// Lists the slots of each word's marks.
@compute @workgroup_size(WORKGROUP_SIZE)
fn compact(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x / row_words();
    if row >= params.rows {
        return;
    }
    var bits = marks.words[id.x];
    let start = marks.words[row_start_at(row)];
    if bits == 0u || start == OVERFLOWED {
        return;
    }
    let first_member = (id.x - row * row_words()) * 32u;
    for (var place = start + rank(row, first_member); bits != 0u; place++) {
        list[place] = instancing_members[first_member + firstTrailingBit(bits)];
        bits &= bits - 1u;
    }
}

// Writes the draw of each row and batch.
@compute @workgroup_size(WORKGROUP_SIZE)
fn encode(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x / params.batches;
    if row >= params.rows {
        return;
    }
    let batch = batches[id.x - row * params.batches];
    let start = marks.words[row_start_at(row)];
    let before = rank(row, batch.first_member);
    var instances = rank(row, batch.first_member + batch.member_count) - before;
    var first_instance = INSTANCING_LISTED + start + before;
    if start == OVERFLOWED {
        instances = select(0u, batch.member_count, instances > 0u);
        first_instance = INSTANCING_UNLISTED + row * params.members + batch.first_member;
    }
    draws[id.x] = Draw(batch.index_count, instances, batch.first_index, batch.base_vertex, first_instance);
}
