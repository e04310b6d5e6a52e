// For a kernel that stores its own results. Compare raster_depth.wgsl.

const INSTANCING_HITS = false;

fn instancing_may_show(at: u32, closeness: u32) -> bool {
    return true;
}

fn instancing_plot(at: u32, closeness: u32, number: u32) {}
