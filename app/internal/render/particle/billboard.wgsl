@group(DEPTH_GROUP) @binding(0) var opaque_depth: texture_2d<f32>;
@group(DEPTH_GROUP) @binding(1) var stops: texture_2d_array<u32>;
@group(DEPTH_GROUP) @binding(2) var fog_grid: texture_3d<f32>;
@group(DEPTH_GROUP) @binding(3) var fog_sampler: sampler;

// Returns what a billboard blends over a pixel whose opaque surface has some depth.
fn shade_billboard(b: ParticlesBillboard, own: vec4f, depth: f32) -> Lit {
    var color = own;
    if depth > 0.0 {
        color.a *= particles_billboard_fade(b, view_distance(view_unproject(b.clip.xy, depth) - b.relative));
    }
    if color.a <= 0.0 {
        return Lit();
    }
    var radiance = pre_expose(color.rgb);
    if ANY_LIT && particles_billboard_lit(b) {
        radiance = min(color.rgb * light_on(b), vec3f(65000.0));
    }
    var blended = particles_billboard_blend(b, radiance, color.a);
    var air = CLEAR_AIR;
    if FOGGY {
        air = fog_at(fog_grid, fog_sampler, b.clip.xy, b.relative);
    }
    if HAZY && length(b.relative) > HAZE_START {
        air = with_haze(air, b.relative, radiance);
    }
    blended = vec4f(blended.rgb * air.through + air.light * blended.a, blended.a);
    let stop = stop_before(b.clip);
    if stop.x == 0u {
        return Lit(blended, vec4f(0.0, 0.0, 0.0, blended.a));
    }
    // Blending hides the transparent surfaces in front as well, so their light is put back.
    return Lit(
        vec4f(blended.rgb * unpack_shared_exponent(stop.w) + unpack_shared_exponent(stop.y) * blended.a, blended.a),
        vec4f(unpack_shared_exponent(stop.z), 1.0) * blended.a,
    );
}

// The stop of the farthest transparent surface that is in front of a fragment, or zero. See frame.Lit.Stops.
fn stop_before(fragment: vec4f) -> vec4u {
    var found = vec4u();
    for (var i = 0u; i < STOPS; i++) {
        let stop = textureLoad(stops, vec2u(fragment.xy), i, 0);
        if bitcast<f32>(stop.x) <= fragment.z {
            break;
        }
        found = stop;
    }
    return found;
}
