// One step of an edge-avoiding a-trous filter, guided by variance (Schied and others, 2017). It blurs away only
// differences that noise explains, so what many frames agree on stays sharp. Two cells of the same age weigh each
// other alike, which keeps the light's sum.

@group(1) @binding(0) var guides: texture_2d<u32>;
@group(1) @binding(1) var source: texture_2d<u32>;
@group(1) @binding(2) var filtered: texture_storage_2d<rgba32uint, write>;

// Noise of this share of the light is too faint to be worth more blur.
const FAINT = 0.01;
// The sum of a cell's weights where nothing stops the blur.
const ALL_WEIGHTS = 5.8;
// After the first steps neighbours share samples, so a full step leaves this many times the variance that it would otherwise.
const OVERLAP = 2.0;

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
    let footprint = gather_footprint(guide.position);
    let own = estimate_at(id.xy);
    // A difference of this many deviations halves a neighbour's weight.
    let tolerance = mix(2.0, 1.0, gather_strictness());
    var sum = own;
    var total = 1.0;
    for (var i = 0u; i < 8u; i++) {
        let step = vec2u((i + i / 4u) % 3u, (i + i / 4u) / 3u) - 1u;
        let cell = min(id.xy + step * STEP, gather_view.cells - 1u);
        let other = gather_guide(textureLoad(guides, cell, 0));
        if other.present & all(cell == id.xy + step * STEP) {
            let tap = estimate_at(cell);
            let noise = tap.variance + own.variance + 1e-37;
            let surprise = mean_square(tap.light - own.light) / (tolerance * tolerance * noise);
            let need = noise / (noise + FAINT * FAINT * mean_square(tap.light + own.light));
            let elder = 2.0 * tap.frames / (tap.frames + own.frames);
            let weight = select(0.5, 0.7, any(step == vec2u())) * need * elder / (1.0 + surprise * surprise) *
                gather_on_plane(guide.plane, other.position - guide.position, footprint) * gather_alike(guide.normal, other.normal);
            sum = Estimate(sum.light + weight * tap.light, sum.variance + weight * weight * tap.variance, sum.gradient + weight * tap.gradient, sum.frames + weight * tap.frames);
            total += weight;
        }
    }
    let overlap = mix(1.0, OVERLAP, select(0.0, saturate((total - 1.0) / (ALL_WEIGHTS - 1.0)) * (1.0 - gather_strictness()), STEP > 2u));
    textureStore(filtered, id.xy, vec4u(
        pack(vec4f(sum.light, sqrt(sum.variance * overlap * sum.frames / total)) / total, hash_at(id.xy, gather_view.age + STEP)),
        pack(vec4f(sum.gradient, sum.frames) / total, NEAREST),
    ));
}

struct Estimate { light: vec3f, variance: f32, gradient: vec3f, frames: f32 }

fn estimate_at(cell: vec2u) -> Estimate {
    let texel = textureLoad(source, cell, 0);
    let light = gather_unpack(texel.xy);
    let gradient = gather_unpack(texel.zw);
    return Estimate(light.rgb, light.a * light.a / gradient.w, gradient.xyz, gradient.w);
}
