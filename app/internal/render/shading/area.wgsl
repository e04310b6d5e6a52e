// The light of balls, discs and rectangles, with no shadow.
//
// Diffuse light is exact. For the highlight, GGX's distribution is a cosine lobe once the half vectors are
// stretched by 1 / alpha, so its integral over a light is the form factor of the outline's half vectors.
// That is the idea of linearly transformed cosines (Heitz et al., 2016), but needs no fitted table, and
// tends to the very BRDF of a point light. Fresnel's term and masking are taken at the mean half vector.

// A light as a surface sees it. Lengths may have any unit, as long as it is the same.
struct Outline {
    centre: vec3f,
    half_x: vec3f,
    half_y: vec3f,
    round: bool, // a disc that faces the surface, else a rectangle
}

// A light counts as a point while its radius is less than this share of the highlight's own blur.
const POINT_LIKE = 0.15;

// An edge's part of a vector form factor, times 2 pi. Its ends have unit length.
fn edge_flux(a: vec3f, b: vec3f) -> vec3f {
    let normal = cross(a, b - a);
    let sine = max(length(normal), 1e-20);
    let cosine = dot(a, b);
    // The series keeps the digits of a short edge, which a GPU's atan2 may not.
    let s2 = sine * sine;
    let series = 1.0 + s2 * (1.0 / 6.0 + s2 * (3.0 / 40.0 + s2 * (15.0 / 336.0)));
    return normal * select(atan2(sine, cosine) / sine, series, cosine > 0.97);
}

// What a ball gives a surface, as a share of what it gives one that faces it. sine is that of its angular radius.
fn ball_cosine(n_dot_l: f32, sine: f32) -> f32 {
    if abs(n_dot_l) >= sine {
        return max(n_dot_l, 0.0);
    }
    // The horizon cuts it (Snyder, "Area Light Sources for Real-Time Graphics", 1996).
    let cotangent = sqrt(1.0 - sine * sine) / sine;
    let n_cross_l = sqrt(1.0 - n_dot_l * n_dot_l);
    let cut = clamp(-cotangent * n_dot_l / n_cross_l, -1.0, 1.0);
    let t = n_cross_l * sqrt(1.0 - cut * cut) / cotangent;
    let shortfall = select(atan(t) - t, t * t * t * (t * t / 5.0 - 1.0 / 3.0), t < 0.2);
    return max(n_dot_l * acos(cut) + t + shortfall / (sine * sine), 0.0) / PI;
}

// The outline of a ball in a direction. sine is that of its angular radius.
fn ball_outline(b: Brdf, to_light: vec3f, sine: f32) -> Outline {
    // The first axis points to the mirror direction, where the highlight's edge is.
    let side = cross(to_light, reflect(-b.to_eye, b.normal));
    let any_side = cross(to_light, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(to_light.x) > 0.5));
    let half_y = normalize(select(side, any_side, dot(side, side) < 1e-10)) * sine;
    return Outline(to_light * sqrt(1.0 - sine * sine), cross(half_y, to_light), half_y, true);
}

// A disc is an octagon of the same area, turned so that it crosses the circle on the first axis.
const OCTAGON_START = vec2f(1.03979, -0.17190);
const OCTAGON_TURN = mat2x2f(0.7071068, 0.7071068, -0.7071068, 0.7071068);

// Vector form factors, in a space whose z is the normal.
struct Flux {
    light: vec3f,
    halves: vec3f, // of the stretched half vectors
}

fn stretched_half(to_light: vec3f, to_eye: vec3f, stretch: vec3f) -> vec3f {
    return normalize((normalize(to_light) + to_eye) * stretch);
}

// A straight edge's half vectors lie on a curve, which takes several chords. They are short where the edge
// is nearest the mirror direction, so that a mirror shows it straight.
fn edge_halves(a: vec3f, b: vec3f, to_eye: vec3f, stretch: vec3f, chords: f32) -> vec3f {
    let mirror = vec3f(-to_eye.xy, to_eye.z);
    let cosine = dot(a, b);
    let shares = max(vec2f(dot(mirror, a - b * cosine), dot(mirror, b - a * cosine)), vec2f(1e-12));
    let nearest = normalize(a * shares.x + b * shares.y);
    var sum = vec3f();
    var last = stretched_half(a, to_eye, stretch);
    for (var i = 1.0; i <= chords; i += 1.0) {
        let along = 2.0 * i / chords - 1.0;
        let next = stretched_half(mix(nearest, select(a, b, along > 0.0), abs(along) * (0.5 + 0.5 * abs(along))), to_eye, stretch);
        sum += edge_flux(last, next);
        last = next;
    }
    return sum;
}

// Of the part of an outline that is above the horizon. With a stretch of 0 it leaves the halves out.
fn outline_flux(o: Outline, to_eye: vec3f, stretch: vec3f) -> Flux {
    let corners = select(4u, 8u, o.round);
    var place = select(vec2f(1.0), OCTAGON_START, o.round);
    var corner = o.centre + o.half_x * place.x + o.half_y * place.y;
    var sets = vec3f();
    var rises = vec3f();
    var flux: Flux;
    // One more edge than corners: the last runs along the horizon, if that cuts the outline.
    for (var i = 0u; i <= corners; i++) {
        var a = sets;
        var b = rises;
        if i < corners {
            place = select(vec2f(-place.y, place.x), OCTAGON_TURN * place, o.round);
            a = corner;
            corner = o.centre + o.half_x * place.x + o.half_y * place.y;
            b = corner;
            if (a.z > 0.0) != (b.z > 0.0) {
                let crossing = vec3f(mix(a.xy, b.xy, a.z / (a.z - b.z)), 0.0);
                if a.z > 0.0 {
                    sets = crossing;
                    b = crossing;
                } else {
                    rises = crossing;
                    a = crossing;
                }
            }
        }
        if max(a.z, b.z) < 0.0 || min(dot(a, a), dot(b, b)) == 0.0 {
            continue;
        }
        a = normalize(a);
        b = normalize(b);
        flux.light += edge_flux(a, b);
        if stretch.z > 0.0 {
            flux.halves += edge_halves(a, b, to_eye, stretch, select(select(4.0, 8.0, dot(a, b) < 0.5), 1.0, o.round && dot(a, b) > 0.98));
        }
    }
    // The outline may run either way round.
    let turn = select(1.0, -1.0, dot(cross(o.half_x, o.half_y), o.centre) < 0.0) / (2.0 * PI);
    return Flux(flux.light * turn, flux.halves * turn);
}

// The radiance sent to the eye, times pi, by a light whose own is 1 / pi.
fn outline_reflect(b: Brdf, o: Outline) -> vec3f {
    let radius = max(length(o.half_x), length(o.half_y));
    let centre = normalize(o.centre);
    // How fast the highlight changes with the light's direction: by GGX's width, or in its tail by the way to its peak.
    let half = centre + b.to_eye;
    let along = dot(half, b.normal);
    let blur = 0.5 * sqrt(max(dot(half, half) - along * along * (1.0 - b.alpha2), 0.0));
    let sine = radius * inverseSqrt(dot(o.centre, o.centre) + select(0.0, radius * radius, o.round));
    var wide = saturate(2.0 * sine / (POINT_LIKE * blur) - 2.0);
    if all(b.specular_albedo == vec3f()) {
        wide = 0.0;
    }

    var lux = sine * sine * ball_cosine(dot(b.normal, centre), sine);
    var to_light = centre;
    var highlight = vec3f();
    if wide > 0.0 || !o.round {
        let grained = NEEDS_LAYERS && b.grain.w > 0.0;
        let x = select(normalize(cross(b.normal, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(b.normal.z) > 0.7))), b.grain.xyz, grained);
        let axes = mat3x3f(x, cross(b.normal, x), b.normal);
        let to_eye = vec3f((b.to_eye * axes).xy, b.n_dot_v);
        let alpha = sqrt(b.alpha2);
        let alphas = vec3f(select(alpha, sqrt(b.alpha2 + b.grain.w), grained), alpha, 1.0);
        let flux = outline_flux(Outline(o.centre * axes, o.half_x * axes, o.half_y * axes, o.round), to_eye, alpha / alphas * sign(wide));
        if !o.round {
            lux = flux.light.z;
            to_light = axes * flux.light * inverseSqrt(max(dot(flux.light, flux.light), 1e-36));
        }
        if flux.halves.z > 0.0 {
            highlight = brdf_reflect_halves(b, flux.halves.z, normalize(flux.halves / flux.halves.z * alphas), to_eye);
        }
    }
    if !(lux > 0.0) {
        return vec3f();
    }
    // What is above the horizon comes from above it, wherever the centre is.
    let n_dot_l = max(dot(b.normal, to_light), max(select(0.0, lux / (sine * sine), o.round), 1e-4));
    to_light = normalize(to_light + b.normal * (n_dot_l - dot(b.normal, to_light)));
    var narrow = b;
    narrow.specular_f0 *= 1.0 - wide;
    narrow.specular_rise *= 1.0 - wide;
    return brdf_reflect(narrow, lux / n_dot_l, to_light, n_dot_l) + highlight * wide;
}
