@group(1) @binding(0) var photo: texture_storage_2d<rgba16float, write>;

var<private> blended: vec4f;

@compute @workgroup_size(PARTICLES_TILE, PARTICLES_TILE)
fn draw(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
    particles_draw_tile(tile.xy, lane);
    textureStore(photo, id.xy, blended);
}

// As color in billboard_host.wgsl.
fn particles_fragment(b: ParticlesBillboard, color: vec4f, index: u32) {
    let own = particles_billboard_blend(b, color.rgb, color.a * particles_billboard_fade(b, 10.0 + b.relative.z));
    blended = own + blended * (1.0 - own.a);
}
