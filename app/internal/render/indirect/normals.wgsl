@group(1) @binding(3) var normals: texture_storage_2d<rgba16float, write>;
@group(1) @binding(4) var anisotropies: texture_storage_2d<rgba16float, write>;

// A non-metal that is rougher than this has a faint, wide reflection, for which the diffuse light can stand.
const ROUGHEST_TRACED = 0.55;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn write_normals(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    var s = gbuffer_surface(id.xy);
    if ANISOTROPIC {
        let l = gbuffer_layering(id.xy);
        let alphas = layering_alphas(l, max(s.roughness, 0.045));
        s.roughness = select(s.roughness, sqrt(sqrt(alphas.x * alphas.y)), l.anisotropy > 0.0);
        textureStore(anisotropies, id.xy, vec4f(l.tangent, select(0.0, sqrt(alphas.x / alphas.y) - 1.0, l.anisotropy > 0.0)));
    }
    let dark = all(s.base_color < vec3f(0.1));
    let reflects = s.metallic > 0.1 || (s.specular > 0.0 && (s.roughness < ROUGHEST_TRACED || dark));
    textureStore(normals, id.xy, vec4f(s.normal * select(reflected_share(s, id.xy), 0.0, s.unlit), select(-1.0, s.roughness, reflects)));
}

// About how much of all that a surface reflects is its specular lobe's.
fn reflected_share(s: Surface, pixel: vec2u) -> f32 {
    let graze = 1.0 - saturate(dot(s.normal, view_to_eye(view_unproject(vec2f(pixel) + 0.5, 0.5))));
    let fresnel = mix(0.04, 1.0, (graze * graze) * (graze * graze) * graze);
    return mix(fresnel / mix(peak_of(s.base_color), 1.0, fresnel), 1.0, s.metallic);
}
