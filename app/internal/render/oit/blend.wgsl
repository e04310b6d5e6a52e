// Shades each pixel's fragments, and blends them from near to far.

@group(OWN_GROUP) @binding(7) var frost: texture_storage_2d_array<rgba16float, write>;
@group(OWN_GROUP) @binding(8) var stops: texture_storage_2d_array<rgba32uint, write>;

// The light of some surfaces, and what they leave of all that is behind them.
struct Front { light: Layers, through: vec3f }

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn blend(@builtin(global_invocation_id) id: vec3u) {
    if !in_band(id.xy) {
        return;
    }
    let pixel = id.xy + vec2u(0u, lists[BAND_TOP]);
    var front = Front(Layers(), vec3f(1.0));
    // As it was at the first rough glass, and how far all such glass blurs, squared.
    var before_frost = Front();
    var blur2 = 0.0;
    // Past the first solid glass, the refracted ray has met all other glass for itself.
    var solid = false;
    var mean = Layers();
    var stop = 0u;
    var depth = 0.0;
    for (var node = lists[band_word(id.xy, HEAD)]; node != 0u; node = lists[node_word(node, NEXT)] & NEXT_BITS) {
        if solid && (lists[node_word(node, TRAITS)] & IS_GLASS) != 0u {
            continue;
        }
        if largest(front.through) < 1e-3 {
            front.through = vec3f();
            break;
        }
        let f = fragment_of(node, pixel);
        var light = Layers(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(f.surface.emissive, 1.0));
        if !f.surface.unlit {
            light = Layers(vec4f(pre_expose(shade_stack(f.stack, f.surface.occlusion, f.sight)), 1.0), vec4f());
        }
        // What is behind has all the air in front of it, so this puts back the part that the surface hides.
        let air = with_haze(fog_to(vec2f(pixel) + 0.5, f.sight.relative), f.sight.relative, light[0].rgb);
        light = Layers(vec4f(light[0].rgb * air.through + air.light * (1.0 - f.stack.clear), 1.0), light[1] * air.through.rgbg) * f.surface.alpha;
        mean += light;
        front = Front(front.light + weighted(light, front.through), front.through * mix(vec3f(1.0), f.stack.clear, f.surface.alpha));
        if any(f.stack.clear > vec3f()) {
            solid = f.glass.thickness > 0.0;
            if HAS_FROST {
                let radius = f.surface.alpha * blur_radius(f, pixel);
                if blur2 == 0.0 && radius > 0.5 {
                    before_frost = front;
                }
                blur2 += select(0.0, radius * radius, radius > 0.5);
            }
        }
        if HAS_STOPS && stop < STOPS {
            depth = f.depth;
            if stop + 1u < STOPS {
                store_stop(pixel, stop, depth, front);
            }
            stop++;
        }
    }
    // The fragments that were not kept are taken to be like those that were.
    let tail = exp2(-f32(lists[band_word(id.xy, TAIL)]) / TAIL_STEPS);
    front = Front(front.light + weighted(mean, front.through * ((1.0 - tail) / max(mean[0].a, 1e-6))), front.through * tail);
    if HAS_STOPS {
        store_stop(pixel, min(stop, STOPS - 1u), select(0.0, depth, stop == STOPS), front);
    }

    var light = front.light + weighted(behind_at(pixel), front.through);
    if HAS_FROST {
        var blurred = Layers();
        if blur2 > 0.0 {
            blurred = weighted(light - before_frost.light, 1.0 / max(before_frost.through, vec3f(1e-4)));
            light = Layers(vec4f(before_frost.light[0].rgb, light[0].a), before_frost.light[1]);
        }
        textureStore(frost, pixel, 0, vec4f(sanitize(blurred[0].rgb), f32(blur2 > 0.0)));
        textureStore(frost, pixel, 1, vec4f(before_frost.through, sqrt(blur2)));
        textureStore(frost, pixel, 2, vec4f(sanitize(blurred[1].rgb), saturate(blurred[1].a)));
    }
    store_light(pixel, light);
}

fn store_stop(pixel: vec2u, stop: u32, depth: f32, front: Front) {
    textureStore(stops, pixel, stop, vec4u(
        bitcast<u32>(depth), pack_shared_exponent(min(front.light[0].rgb, vec3f(65000.0))), pack_shared_exponent(min(front.light[1].rgb, vec3f(65000.0))),
        pack_shared_exponent(front.through),
    ));
}

// How far rough glass spreads the opaque surface behind it, in pixels. Its facets turn a ray by their slope
// times 1 - 1 / ior, at each of two sides.
fn blur_radius(f: Fragment, pixel: vec2u) -> f32 {
    let angle = f.surface.roughness * f.surface.roughness * min(2.8 * (1.0 - 1.0 / f.glass.ior), 1.0);
    let behind = view_unproject(vec2f(pixel) + 0.5, max(gbuffer_depth_at(vec2i(pixel)), 1e-4 * f.depth));
    return min(angle * distance(behind, f.sight.relative) / view_pixel_width(behind), 0.25 * view.size.y);
}
