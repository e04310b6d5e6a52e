struct Exposure {
    unused: u32,
    // What shading multiplies radiance by, to keep it inside half floats. Always a power of two.
    pre: f32,
    // The pre-exposure to use instead if the next frame is a camera cut, whose light may be of any brightness.
    pre_after_cut: f32,
    // The automatic exposure before compensation: picture = radiance * 2^ev.
    ev: f32,
    // What that would be without the view's bounds. Local exposure works from it, so as not to undo them.
    unbounded_ev: f32,
    // 0 while the exposure jumps: from a cut until time passes in a frame that the meter could read well.
    adapts: u32,
    // Whether the frame that was metered fitted well into half floats.
    fitted: u32,
}
