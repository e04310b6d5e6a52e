@group(SHADOWATLAS_DRAW_GROUP) @binding(1) var<storage, read_write> shadowatlas_canvas: array<atomic<u32>>;

struct ShadowatlasFragment {
    at: u32,
    depth: f32,
}

fn shadowatlas_fragment(position: vec4f) -> ShadowatlasFragment {
    let depth = position.z + SHADOWATLAS_SLOPE_BIAS * max(abs(dpdx(position.z)), abs(dpdy(position.z)));
    return ShadowatlasFragment(shadowatlas_draw.first + u32(position.y) * shadowatlas_draw.pitch + u32(position.x), depth);
}

// Positive floats are in the order of their bits.
fn shadowatlas_cast(fragment: ShadowatlasFragment) {
    atomicMax(&shadowatlas_canvas[fragment.at], u32(max(bitcast<i32>(fragment.depth), 0)));
}
