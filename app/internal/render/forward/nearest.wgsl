@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, view.origin, view.clip_from_relative);
}

// The normal is zero where no reflection is to be traced.
struct Layer {
    @location(0) normal: vec4f,
    @location(1) weight: vec4f,
}

// What is fainter than this hides nothing, and shows no reflection worth a ray.
const FAINTEST = 0.02;
// With no history, a wider lobe than this would be noisier than probes are wrong.
const ROUGHEST = 0.4;

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> Layer {
    material_mip_bias = view.mip_bias;
    let to_eye = view_to_eye(in.relative);
    let surface = material_surface(in, front_facing, to_eye);
    if (FADING && surface.alpha >= SOLID_ALPHA) || surface.alpha < FAINTEST {
        discard;
    }
    let weight = brdf_of(surface, to_eye).specular_albedo * (saturate(surface.alpha) * surface.occlusion);
    if UNLIT || surface.roughness > ROUGHEST || all(weight == vec3f()) {
        return Layer();
    }
    return Layer(vec4f(surface.normal, surface.roughness), vec4f(weight, 0.0));
}
