// Copies a post hook's result back. Half floats hold either format of picture exactly enough that
// pixels outside the mask keep their bits.

@group(1) @binding(2) var result: texture_2d<f32>;
@group(1) @binding(3) var picture: Output;

@compute @workgroup_size(DECAL_TILE, DECAL_TILE)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    let at = decal_own_pixel(id);
    if at.z != 0 {
        textureStore(picture, at.xy, textureLoad(result, at.xy, 0));
    }
}
