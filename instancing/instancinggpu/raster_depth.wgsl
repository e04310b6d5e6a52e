// A pixel is its closeness alone. Compare raster_hits.wgsl.
@group(INSTANCING_GROUP) @binding(5) var<storage, read_write> instancing_pixels: array<atomic<u32>>;

const INSTANCING_HITS = false;

fn instancing_may_show(at: u32, closeness: u32) -> bool {
    return closeness > atomicLoad(&instancing_pixels[at]);
}

fn instancing_plot(at: u32, closeness: u32, number: u32) {
    atomicMax(&instancing_pixels[at], closeness);
}
