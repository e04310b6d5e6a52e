// A pixel is two words: its closeness, and the complement of its triangle's number. So of two at one depth
// the first drawn stays.
@group(INSTANCING_GROUP) @binding(5) var<storage, read_write> instancing_pixels: array<atomic<u64>>;

const INSTANCING_HITS = true;

// Such an atomic cannot be read.
fn instancing_may_show(at: u32, closeness: u32) -> bool {
    return true;
}

fn instancing_plot(at: u32, closeness: u32, number: u32) {
    atomicMax(&instancing_pixels[at], (u64(closeness) << 32u) | u64(~number));
}
