fn HOST_decal_previous_offset(listener: u32, point: DecalPoint) -> vec3f {
    var at = decal_listener(listener);
    let index = decal_table[DECAL_PREVIOUS].y;
    // A listener that is new has no settings in the previous frame.
    if index != 0u && decal_word(index, listener) != 0u {
        at = decal_word(index, listener);
        decal_moment = DECAL_PREVIOUS;
    }
    let settings = decal_settings(at);
    let here = decal_vertex_at(settings, point, vec3f());
    var offset = vec3f();
    if here.decal.mask != 0.0 {
        FX_decal_load(at);
        offset = decal_limit(FX_vertex(here), settings.max_move);
    }
    decal_moment = 0u;
    return offset;
}
