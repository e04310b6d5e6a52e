// Repaints the picture in oils. A Kuwahara filter flattens it into patches with crisp edges, and coats of
// strokes go over those, along the picture's contours. Their ridges catch a light from the top left.

struct Params {
    brush: f32,   // = 6: the length of a stroke, in hundredths of the picture's height
    relief: f32,  // = 1: how thick the paint is
    vivid: f32,   // = 1.25: a multiplier on saturation
    variety: f32, // = 1: how much strokes differ in colour
}

const COATS = 14;

// Paint mixes evenly to the eye in the square root of light.
fn pigment(pixel: vec2f) -> vec3f {
    return sqrt(max(decal_picture(pixel), vec3f()));
}

// The mean of eight overlapping sectors, of which the most even count the most (Papari, Petkov and
// Campisi, "Artistic Edge and Corner Enhancing Smoothing", 2007).
fn kuwahara(pixel: vec2f, radius: f32) -> vec3f {
    let centre = pigment(pixel);
    var sum = vec4f();
    var last = vec4f();
    for (var i = 0; i <= 8; i++) {
        let angle = 0.7853982 * f32(i);
        let near = pigment(pixel + 0.5 * radius * vec2f(cos(angle + 0.39), sin(angle + 0.39)));
        let far = pigment(pixel + radius * vec2f(cos(angle), sin(angle)));
        let spoke = vec4f(near + far, dot(near, near) + dot(far, far));
        let moments = (spoke + last + vec4f(centre, dot(centre, centre))) / 5.0;
        let variance = abs(moments.w - dot(moments.rgb, moments.rgb)) + 2e-4;
        sum += vec4f(moments.rgb, 1.0) * f32(i > 0) / (variance * variance);
        last = spoke;
    }
    return sum.rgb / sum.w;
}

fn post(in: DecalPixel) -> vec3f {
    let brush = max(params.brush, 0.1) * in.size.y / 100.0;
    let ground = kuwahara(in.pixel, 0.16 * brush);
    var paint = ground;
    var shine = 0.0;
    // A coat is a grid with one stroke in each cell. Later coats are finer.
    for (var i = 0; i < COATS; i++) {
        let side = brush * (1.35 - 0.65 * f32(i) / COATS);
        let at = (in.pixel - in.size / 2.0) / side + f32(i) * vec2f(0.7548777, 0.5698403);
        let luck = decal_hash(vec3f(at, f32(i)));
        let arm = fract(at) - 0.5 - 0.16 * (luck.xy - 0.5);
        let middle = in.pixel - arm * side;
        let a = pigment(middle + 0.1 * side * vec2f(0.0, -1.0));
        let b = pigment(middle + 0.1 * side * vec2f(0.866, 0.5));
        let c = pigment(middle + 0.1 * side * vec2f(-0.866, 0.5));
        let gradient = vec2f(0.866 * dot(b - c, vec3f(1.0)), dot(0.5 * (b + c) - a, vec3f(1.0)));
        // Where the picture is flat, strokes follow slow swirls.
        let swirl = 1.0 + 0.7 * sin(0.9 * middle.x / brush + 1.5 * sin(0.7 * middle.y / brush)) + 0.5 * luck.z;
        let idle = vec2f(cos(swirl), sin(swirl));
        let across = normalize(gradient * select(-1.0, 1.0, dot(gradient, idle) > 0.0) + 0.05 * idle);

        let along = dot(arm, vec2f(across.y, -across.x)) / 0.42;
        let aside = dot(arm, across) / 0.125 + (luck.x - 0.5) * along * along;
        let phase = 5.0 * aside + 40.0 * luck.y;
        let fine = smoothstep(12.0, 40.0, side);
        let bristles = 0.6 * sin(phase) + 0.4 * fine * sin(2.3 * phase);
        let ends = abs(along) * (1.08 + 0.08 * bristles);
        let inside = 1.0 - aside * aside * (1.0 + 0.35 * along) - ends * ends * ends * ends;
        // A stroke stops where the picture turns to another colour.
        let color = (a + b + c) / 3.0;
        let belongs = 1.0 - smoothstep(0.1, 0.24, distance(color, ground));
        let cover = saturate(inside * side / 14.0) * belongs;

        let stray = (luck.z - 0.5) * 0.32 + (luck.x - 0.5) * vec3f(0.26, 0.03, -0.26) + (luck.y - 0.5) * vec3f(-0.06, 0.1, -0.03);
        paint = mix(paint, color + params.variety * stray * min(1.2 * color, vec3f(0.45)), cover);
        let slope = 0.55 * bristles + aside * aside * aside;
        shine = mix(shine, slope * dot(across, vec2f(-0.6, -0.8)) + 0.25 * bristles * along, cover);
    }
    paint = mix(vec3f(dot(paint, vec3f(0.3, 0.55, 0.15))), paint, params.vivid);
    let lit = max(paint * (1.0 + 0.2 * params.relief * shine) + 0.13 * params.relief * smoothstep(0.35, 1.1, shine), vec3f());
    return lit * lit;
}
