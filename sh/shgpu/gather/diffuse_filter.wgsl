// One step of an edge-avoiding a-trous filter, guided by variance (Schied and others, 2017). It blurs away only
// differences that noise explains, so what many frames agree on stays sharp.

@group(1) @binding(0) var guides: texture_2d<u32>;
@group(1) @binding(1) var source: texture_2d<u32>;
@group(1) @binding(2) var filtered: texture_storage_2d<rgba32uint, write>;

// Noise of this share of the light is too faint to be worth more blur.
const FAINT = 0.01;

@compute @workgroup_size(8, 8)
fn diffuse_filter(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= gather_view.cells) {
        return;
    }
    let guide = gather_guide(textureLoad(guides, id.xy, 0));
    if !guide.present {
        textureStore(filtered, id.xy, vec4u());
        return;
    }
    var own = estimate_at(id.xy);
    var sum = own;
    var total = 1.0;
    // A cell that has come into a coasting view has no light yet, and takes any that is on its surface.
    if own.frames == 0.0 {
        own.variance = 1e30;
        total = 1e-9;
    }
    for (var i = 0u; i < 4u; i++) {
        let step = vec2u(i % 3u, i / 3u) - 1u;
        let a = tap_at(id.xy + step * STEP, guide, own);
        let b = tap_at(id.xy - step * STEP, guide, own);
        // Two opposite cells agree with the one between them on an even slope too. Judged apart, they would leave it mottled.
        let together = min(a.weight, b.weight) * (1.0 - gather_strictness()) *
            agreement(own, 0.5 * (a.estimate.light + b.estimate.light), 0.25 * (a.estimate.variance + b.estimate.variance));
        let apart = vec2f(a.weight * agreement(own, a.estimate.light, a.estimate.variance), b.weight * agreement(own, b.estimate.light, b.estimate.variance));
        let weights = select(0.5, 0.7, any(step == vec2u())) * max(apart, vec2f(together));
        sum = added(added(sum, a.estimate, weights.x), b.estimate, weights.y);
        total += weights.x + weights.y;
    }
    textureStore(filtered, id.xy, vec4u(
        pack(vec4f(sum.light, sqrt(sum.variance * sum.frames / total)) / total, hash_at(id.xy, gather_view.age + STEP)),
        pack(vec4f(sum.gradient, sum.frames) / total, NEAREST),
    ));
}

struct Estimate { light: vec3f, variance: f32, gradient: vec3f, frames: f32 }

fn estimate_at(cell: vec2u) -> Estimate {
    let texel = textureLoad(source, cell, 0);
    let light = gather_unpack(texel.xy);
    let gradient = gather_unpack(texel.zw);
    return Estimate(light.rgb, light.a * light.a / max(gradient.w, 1e-9), gradient.xyz, gradient.w);
}

fn added(sum: Estimate, tap: Estimate, weight: f32) -> Estimate {
    return Estimate(sum.light + weight * tap.light, sum.variance + weight * weight * tap.variance, sum.gradient + weight * tap.gradient, sum.frames + weight * tap.frames);
}

// The weight says how well a cell's surface stands for the guide's, and how much its light is needed.
struct Tap { estimate: Estimate, weight: f32 }

fn tap_at(cell: vec2u, guide: GatherGuide, own: Estimate) -> Tap {
    let within = min(cell, gather_view.cells - 1u);
    let other = gather_guide(textureLoad(guides, within, 0));
    let tap = estimate_at(within);
    if !other.present | any(cell != within) | (tap.frames == 0.0) {
        return Tap();
    }
    let noise = tap.variance + own.variance + 1e-37;
    let need = noise / (noise + FAINT * FAINT * mean_square(tap.light + own.light));
    let elder = 2.0 * tap.frames / (tap.frames + own.frames);
    let alike = gather_on_plane(guide.plane, other.position - guide.position, gather_footprint(guide.position)) * gather_alike(guide.normal, other.normal);
    return Tap(tap, need * elder * alike);
}

// From 1 for a light that differs by no more than noise explains, down to 0.
fn agreement(own: Estimate, light: vec3f, variance: f32) -> f32 {
    // A difference of this many deviations halves it.
    let tolerance = mix(2.0, 1.0, gather_strictness());
    let surprise = mean_square(light - own.light) / (tolerance * tolerance * (variance + own.variance + 1e-37));
    return 1.0 / (1.0 + surprise * surprise);
}
