fn HOST_decal_previous_offset(listener: u32, point: DecalPoint) -> vec3f {
    return vec3f();
}
