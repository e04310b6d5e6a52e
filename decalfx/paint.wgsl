// Lays the visible decals at a point over its surface. It needs no decal buffer, and works in any stage.
fn decal_paint(point: DecalPoint, before: DecalSurface) -> DecalSurface {
    const PAINTS = 16u;
    var surface = before;
    var list = decal_leaf(point);
    for (var row = decal_next(&list, PAINTS); row != 0u; row = decal_next(&list, PAINTS)) {
        let hit = decal_hit(row, point);
        let mask = hit.decal.mask;
        if mask == 0.0 {
            continue;
        }
        if (decal_table[row + DECAL_CENTRE].w & DECAL_PAINTS_COLOR) != 0u {
            surface.color = mix(surface.color, hit.decal.value, mask);
            surface.metallic *= 1.0 - mask;
        }
        let roughness = decal_row(row + DECAL_AXIS).w;
        if roughness > 0.0 {
            surface.roughness = mix(surface.roughness, roughness, mask);
        }
        let map = decal_table[row + DECAL_EXTRAS].z >> 16u;
        if map != DECAL_NONE {
            let region = decal_row(row + DECAL_REGION);
            let bend = decal_region_image(map, region, hit).xyz * 2.0 - 1.0;
            let slope = bend.xy * sign(region.zw - region.xy) / max(bend.z, 0.05);
            let right = decal_along(decal_row(row + DECAL_X).xyz, surface.normal);
            let up = decal_along(decal_row(row + DECAL_Y).xyz, surface.normal);
            surface.normal = normalize(surface.normal + (right * slope.x + up * slope.y) * mask);
        }
    }
    return surface;
}

// The nearest direction that lies in a surface.
fn decal_along(direction: vec3f, normal: vec3f) -> vec3f {
    return decal_unit(direction - normal * dot(direction, normal), vec3f());
}
