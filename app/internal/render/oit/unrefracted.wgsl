// What takes the place of refract.wgsl where there is no glass.
fn refracted(f: Fragment) -> Layers {
    return Layers();
}
