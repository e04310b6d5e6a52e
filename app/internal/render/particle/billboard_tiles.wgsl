// Takes the place of billboard_hardware.wgsl, and blends as frame.BlendOver does.

@group(PICTURE_GROUP) @binding(PICTURE_BINDING) var radiance_behind: texture_2d<f32>;
@group(PICTURE_GROUP) @binding(PICTURE_BINDING + 1u) var unlit_behind: texture_2d<f32>;
@group(PICTURE_GROUP) @binding(PICTURE_BINDING + 2u) var radiance_blended: texture_storage_2d<rgba16float, write>;
@group(PICTURE_GROUP) @binding(PICTURE_BINDING + 3u) var unlit_blended: texture_storage_2d<rgba16float, write>;

var<private> surface_depth: f32;
var<private> so_far: Lit;

@compute @workgroup_size(PARTICLES_TILE, PARTICLES_TILE)
fn draw(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = min(id.xy, vec2u(view.size) - 1u);
    let within = all(pixel == id.xy);
    // Outside the picture, nothing passes the depth test.
    surface_depth = select(2.0, textureLoad(opaque_depth, pixel, 0).x, within);
    so_far.radiance = textureLoad(radiance_behind, pixel, 0);
    if HAS_UNLIT {
        so_far.unlit = textureLoad(unlit_behind, pixel, 0);
    }
    particles_draw_tile(tile.xy, lane);
    if within {
        textureStore(radiance_blended, pixel, min(so_far.radiance, vec4f(HALF_MAX)));
        if HAS_UNLIT {
            textureStore(unlit_blended, pixel, min(so_far.unlit, vec4f(HALF_MAX)));
        }
    }
}

fn particles_fragment(given: ParticlesBillboard, color: vec4f, index: u32) {
    if given.clip.z >= surface_depth {
        var b = given;
        b.key = grid_of(index);
        let light = shade_billboard(b, color, surface_depth);
        so_far = Lit(light.radiance + so_far.radiance * (1.0 - light.radiance.a), vec4f(light.unlit.rgb, 0.0) + so_far.unlit * (1.0 - light.unlit.a));
    }
}
