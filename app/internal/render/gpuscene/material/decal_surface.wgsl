// Between a Surface and the part of it that decals can change.

fn as_decal_surface(s: Surface) -> DecalSurface {
    return DecalSurface(s.base_color, s.alpha, s.normal, s.roughness, s.emissive, s.metallic);
}

fn surface_after(before: Surface, after: DecalSurface) -> Surface {
    // A hook need not keep the normal's length. One that it left alone stays exact.
    let square = dot(after.normal, after.normal);
    let normal = select(before.normal, after.normal * inverseSqrt(square), square > 1e-30 && any(after.normal != before.normal));
    return Surface(
        max(after.color, vec3f()), after.alpha, normal, saturate(after.metallic),
        max(after.emissive, vec3f()), saturate(after.roughness), before.reflectance, before.specular, before.occlusion, before.unlit,
    );
}
