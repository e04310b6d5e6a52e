@fragment
fn on_canvas(in: Varyings, @builtin(front_facing) front_facing: bool) {
    let fragment = shadowatlas_fragment(in.clip);
    cut_holes(in, front_facing);
    shadowatlas_cast(fragment);
}
