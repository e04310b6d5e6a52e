// decal_time itself does not follow decal_moment, so that a surface hook may branch on it around dpdx.
fn FX_decal_time() -> f32 {
    return bitcast<f32>(decal_table[decal_moment].x);
}
