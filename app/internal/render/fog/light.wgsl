// Lights each cell. It gets the radiance that it would have if it were opaque, pre-exposed, and its optical depth.
// The radiance is negative if the cell is empty, or no pixel sees it.

@group(OWN_GROUP) @binding(1) var columns: texture_2d_array<u32>;
@group(OWN_GROUP) @binding(2) var lit_cells: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn light(@builtin(global_invocation_id) id: vec3u) {
    if any(id >= textureDimensions(lit_cells)) {
        return;
    }
    let width = view.size / vec2f(textureDimensions(lit_cells).xy);
    let span = vec2f(fog_slice_start(f32(id.z)), fog_slice_start(f32(id.z) + 1.0));
    let middle = ray_through((vec2f(id.xy) + 0.5) * width);
    let matter = matter_in(middle, span, textureLoad(columns, id.xy, VOLUMES, 0));
    let column = textureLoad(columns, id.xy, REACH, 0);
    let seen = vec2f(span.x, min(span.y, 0.998 * bitcast<f32>(column.x)));
    var sum = vec3f();
    let lit = seen.x < seen.y && (matter.density > 0.0 || view.fog.density > 0.0);
    if lit {
        // Roberts's R3 in 32-bit fixed point, over the samples, and shifted from cell to cell.
        const STRIDES = vec3u(3518319155u, 2882110345u, 2360945575u);
        let shift = id.x * STRIDES.yzx + id.y * STRIDES.zxy + id.z * vec3u(2654435769u, 1779033704u, 3144134277u) + medium.turn * STRIDES;
        for (var i = 0u; i < medium.samples; i++) {
            let place = vec3f((shift + i * vec3u(STRIDES.xy, 0xffffffffu / medium.samples)) >> vec3u(8u)) / 16777216.0;
            let distance = mix(seen.x, seen.y, place.z);
            var pixel = min(floor((vec2f(id.xy) + place.xy) * width), view.size - 1.0) + 0.5;
            let depth = gbuffer_depth_at(vec2i(pixel));
            if depth > 0.0 && 0.998 * view_distance(view_unproject(pixel, depth)) < distance {
                pixel = vec2f(column.yz) + 0.5;
            }
            sum += scattered(ray_through(pixel), pixel, distance, seen, width.y, matter, (((id.x ^ id.y) & 1u) | (id.x << 1u)) + medium.turn);
        }
    }
    let radiance = pre_expose(sum * matter.color / f32(medium.samples));
    textureStore(lit_cells, id, vec4f(select(vec3f(-1.0), radiance, lit), min(matter.density * (span.y - span.x) * length(middle.step), 100.0)));
}

struct Matter {
    color: vec3f,
    density: f32,
    // The volume that adds most to that, and what it adds.
    volume: u32,
    volume_density: f32,
}

fn matter_in(ray: Ray, span: vec2f, volumes: vec4u) -> Matter {
    var patches = 0.0;
    if medium.noise > 0.0 || any(volumes != vec4u()) {
        patches = noise_at(ray.origin + ray.step * (0.5 * (span.x + span.y)), (span.y - span.x) * length(ray.step));
    }
    var m = Matter(vec3f(), fog_density(ray.origin.y + ray.step.y * span.x, ray.origin.y + ray.step.y * span.y) * (1.0 + medium.noise * patches), 0u, 0.0);
    m.color = medium.color * m.density;
    var words = volumes;
    for (var first = 0u; any(words != vec4u()); first += 32u) {
        for (var bits = words.x; bits != 0u; bits &= bits - 1u) {
            let volume = medium.volumes[first + firstTrailingBit(bits)];
            let inside = clamp(volume_span(volume, ray), span.xx, span.yy);
            let local = abs(vec4f(ray.origin + ray.step * (0.5 * (inside.x + inside.y)), 1.0) * volume.rows);
            let fades = smoothstep(vec3f(), vec3f(1.0), (1.0 - select(local, vec3f(length(local), 0.0, 0.0), volume.ball != 0u)) / max(volume.edge_fade, 1e-6));
            let density = volume.density * fades.x * fades.y * fades.z * (1.0 + volume.noise * patches) * max(inside.y - inside.x, 0.0) / (span.y - span.x);
            m = Matter(m.color + volume.color * density, m.density + density, select(m.volume, first + firstTrailingBit(bits), density > m.volume_density), max(m.volume_density, density));
        }
        words = vec4u(words.yzw, 0u);
    }
    m.color = select(medium.color, m.color / m.density, m.density > 1e-30);
    return m;
}

// From -1 to 1, and 0 on average. Patches that are smaller than a cell fade.
fn noise_at(relative: vec3f, cell_length: f32) -> f32 {
    let place = medium.noise_origin + relative * medium.noise_scale;
    let shown = saturate(1.5 - cell_length * medium.noise_scale * vec2f(1.0, 3.0));
    return clamp(1.8 * shown.x * value_noise(place) + 0.8 * shown.y * value_noise(3.0 * place.zxy + 0.5), -1.0, 1.0);
}

fn value_noise(place: vec3f) -> f32 {
    let low = bitcast<vec3u>(vec3i(floor(place)));
    let t = smoothstep(vec3f(), vec3f(1.0), fract(place));
    let square = ((low.x + vec4u(0u, 1u, 0u, 1u)) & vec4u(255u)) | (((low.y + vec4u(0u, 0u, 1u, 1u)) & vec4u(255u)) << vec4u(8u));
    let corners = mix(corner_values(square, low.z), corner_values(square, low.z + 1u), t.z);
    let pair = mix(corners.xy, corners.zw, t.y);
    return mix(pair.x, pair.y, t.x);
}

fn corner_values(square: vec4u, z: u32) -> vec4f {
    var h = (square | vec4u((z & 255u) << 16u)) * 0x9e3779b1u;
    h = (h ^ (h >> vec4u(15u))) * 0x2c1b3c6du;
    return vec4f(((h ^ (h >> vec4u(13u))) * 0x297a2d39u) >> vec4u(8u)) / 8388608.0 - 1.0;
}

// Henyey and Greenstein's phase function, of the cosine between the eye's ray and the way to the light.
fn phase(cosine: f32) -> f32 {
    let g = medium.anisotropy;
    let base = 1.0 + g * g - 2.0 * g * cosine;
    let root = inverseSqrt(base);
    return (1.0 - g * g) / (4.0 * PI) * (root * root * root);
}

// The normal of the surface that a pixel sees, and a point's height over it.
fn wall_behind(pixel: vec2f, relative: vec3f) -> vec4f {
    let depth = gbuffer_depth_at(vec2i(pixel));
    let normal = unpack_normal(textureLoad(gbuffer_core, vec2u(pixel), 0).y);
    return vec4f(normal, select(abs(dot(normal, relative - view_unproject(pixel, depth))), 1e30, depth == 0.0));
}

// Fog has no normal, so this gives the normal offset for its shadow lookups. It moves the point some texels away
// from the light, to undo the bias that surfaces need, and away from a wall within the margin, which the filter
// would reach past.
fn shadow_lift(wall: vec4f, to_light: vec3f, margin: f32) -> vec3f {
    return 5.0 * saturate(2.0 - wall.w / margin) * wall.xyz - 4.0 * to_light;
}

// Where more lamps than this reach a cell, two or four neighbours share them out. The blur in sum.wgsl weighs
// the four cells of a square alike, and so puts them together again.
const MOST_LAMPS = 24u;

fn lamp_parts(cell: ClusterCell) -> u32 {
    let blurred = medium.before.far != 0.0;
    let lamps = cluster_count(cell, CLUSTER_POINT_LIGHT) + cluster_count(cell, CLUSTER_SPOT_LIGHT);
    return select(1u, select(2u, 4u, lamps > 2u * MOST_LAMPS), blurred & (lamps > MOST_LAMPS));
}

// At a distance along a ray, which stands for a span of it that is some pixels wide. `part` is the cell's, of shared lamps.
fn scattered(ray: Ray, pixel: vec2f, distance: f32, span: vec2f, pixels: f32, matter: Matter, part: u32) -> vec3f {
    let sight = view_sight(ray.origin + ray.step * distance, pixel);
    let wall = wall_behind(pixel, sight.relative);
    var sum = ambient(sight);
    for (var i = 0u; i < view.sun_count; i++) {
        let to_light = suns[i].back.xyz;
        var lux = suns[i].intensity;
        if NEEDS_SUN_SHADOWS {
            lux *= shadowatlas_sun(i, sight.origin, sight.relative, shadow_lift(wall, to_light, 0.02 * distance));
        }
        if NEEDS_GLASS && any(lux > vec3f()) && shadowatlas_sun_casts(i) {
            lux *= glass_shadow(sight, to_light, to_light, 1e30);
        }
        sum += lux * phase(-dot(sight.to_eye, to_light));
    }
    let ends = (span - distance) * length(ray.step);
    let blur = 0.3 * pixels * view_pixel_width(sight.relative);
    var reaching = cluster_begin_lights(sight.cell);
    let parts = lamp_parts(sight.cell);
    cluster_thin(&reaching, parts, part);
    while cluster_next_page(&reaching) {
        while cluster_next_in_page(&reaching) {
            sum += f32(parts) * lamp_in_fog(reaching.index - FIRST_LAMP, sight, wall, ends, blur, matter);
        }
    }
    return sum;
}

// The mean radiance around a point, leaning the way that the fog scatters.
fn ambient(sight: Sight) -> vec3f {
    var behind = vec3f();
    var ahead = vec3f();
    if NEEDS_PROBES {
        let light = grid_light(ShPoint(sight.origin, sight.relative, sight.to_eye, vec3f(), -sight.to_eye), sight.cell);
        behind = light.irradiance;
        ahead = light.aside;
    } else {
        behind = sh_sky_irradiance(sight.to_eye);
        ahead = sh_sky_irradiance(-sight.to_eye);
    }
    return mix(behind, ahead, saturate(0.5 + 0.75 * medium.anisotropy)) / PI;
}

// `ends` are the distances along the ray, in metres, from the point to the two ends of its span.
fn lamp_in_fog(index: u32, sight: Sight, wall: vec4f, ends: vec2f, blur: f32, matter: Matter) -> vec3f {
    let lamp = lamps[index];
    let offset = (lamp.place.xyz - sight.origin) - sight.relative;
    let distance2 = max(dot(offset, offset), 1e-12);
    let reach2 = distance2 * abs(lamp.place.w);
    let to_light = offset * inverseSqrt(distance2);
    var share = 1.0 - reach2 * reach2;
    var size2 = blur * blur;
    var shape: LampShape;
    var shaded = offset;
    if NEEDS_SIZED_LAMPS {
        shape = lamp_shape(index);
        size2 += 0.25 * (shape.radius * shape.radius + dot(shape.half_x, shape.half_x) + dot(shape.half_y, shape.half_y));
    }
    if shape.kind == SHAPE_TUBE {
        share *= length(cross(normalize(shape.half_x), to_light));
    } else if shape.kind != SHAPE_NONE && shape.kind != SHAPE_BALL {
        share *= saturate(dot(lamp.back.xyz, to_light));
    } else if is_spot(lamp.place) {
        // A beam may be narrower than the span. So its cone is taken at four points, and its shadow at one of those, by their light.
        let random = -ends.x / (ends.y - ends.x);
        let metres = mix(vec4f(ends.x), vec4f(ends.y), (vec4f(0.0, 1.0, 2.0, 3.0) + fract(4.0 * random)) / 4.0);
        let lengths2 = distance2 + metres * (2.0 * dot(offset, sight.to_eye) + metres);
        let cones = saturate((dot(lamp.back.xyz, offset) + metres * dot(lamp.back.xyz, sight.to_eye)) * inverseSqrt(max(lengths2, vec4f(1e-12))) + lamp.back.w);
        let sums = (cones * cones) * mat4x4f(1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0);
        share *= sums.w / 4.0;
        shaded += sight.to_eye * (metres.x + (metres.y - metres.x) * dot(step(sums.xyz, vec3f(random * sums.w)), vec3f(1.0)));
    }
    if !(share > 0.0) {
        return vec3f();
    }
    if NEEDS_LAMP_SHADOWS && lamp.shadow != 0u {
        share *= shadowatlas_lamp(lamp.shadow, -shaded, shadow_lift(wall, to_light, 0.06 * length(offset)), -lamp.back.xyz);
    }
    let along = -dot(offset, sight.to_eye);
    let falloff = mean_inverse_square(ends - along, max(distance2 - along * along, 0.0) + size2);
    var left = fog_dimming(sight.relative, distance2 * inverseSqrt(distance2), offset.y);
    if matter.volume_density > 0.0 {
        left *= exp(-matter.volume_density * length(offset) * saturate(volume_span(medium.volumes[matter.volume], Ray(sight.relative, offset)).y));
    }
    return lamp.intensity * (share * falloff * left * phase(along * inverseSqrt(distance2)));
}

// Over a span of a line, whose ends are measured from its nearest point to a lamp. One sample would make a cell beside
// the lamp flicker. It is the angle that the span fills over that angle's sine, over the distances to the two ends.
fn mean_inverse_square(ends: vec2f, aside2: f32) -> f32 {
    let inverse = inverseSqrt(ends * ends + aside2);
    let product = inverse.x * inverse.y;
    let half_cosine2 = max(0.5 + 0.5 * (aside2 + ends.x * ends.y) * product, 1e-7);
    let half_secant = inverseSqrt(half_cosine2);
    let versine = 1.0 - half_cosine2 * half_secant;
    // The polynomial is half the angle over its sine, to within 0.2%.
    return (1.0 + versine * (0.3459 + versine * (0.0627 + versine * 0.1597))) * half_secant * product;
}
