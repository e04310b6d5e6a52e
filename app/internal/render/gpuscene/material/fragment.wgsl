// An opaque material is blended where an effect takes its alpha below this.
const SOLID_ALPHA = 0.998;

// Evaluates the material, and discards the fragment where a mask or an effect cuts it away.
fn material_surface(in: Varyings, front_facing: bool, to_eye: vec3f) -> Surface {
    let color = material_color(in);
    let factors = material_factors();
    var s = Surface(
        color.rgb, select(1.0, color.a, BLENDED), material_normal(in, front_facing), factors.metallic,
        factors.emissive * in.tint.rgb, factors.roughness, factors.reflectance, material.specular, 1.0, false,
    );
    if HAS_METALLIC_ROUGHNESS_MAP {
        let texel = map_sample(metallic_roughness_map, metallic_roughness_sampler, METALLIC_ROUGHNESS_MAP, in.uvs);
        s.roughness *= texel.g;
        s.metallic *= texel.b;
    }
    if HAS_OCCLUSION_MAP {
        let texel = map_sample(occlusion_map, occlusion_sampler, OCCLUSION_MAP, in.uvs);
        s.occlusion = mix(1.0, texel.r, material.occlusion_strength);
    }
    if HAS_EMISSIVE_MAP {
        s.emissive *= map_sample(emissive_map, emissive_sampler, EMISSIVE_MAP, in.uvs).rgb;
    }
    if TINTED {
        s.specular *= optional_sample(specular_map, specular_sampler, SPECULAR_MAP, in.uvs).a;
        s.reflectance *= optional_sample(specular_color_map, specular_color_sampler, SPECULAR_COLOR_MAP, in.uvs).rgb;
    }
    s.reflectance = min(s.reflectance, vec3f(1.0));
    if TINTED && material.film > 0.0 {
        s = material_film(s, in, to_eye);
    }
    if SMOOTH {
        s.roughness = widen_by_curvature(s.roughness, normal_steps(in, front_facing, s.normal));
    }
    if UNLIT {
        s.emissive = vec3f();
        // Lines and points may have no normal.
        s.normal = select(vec3f(0.0, 1.0, 0.0), s.normal, TRIANGLES);
    }
    s = hook_surface(in, front_facing, to_eye, s);
    if UNLIT {
        s = Surface(vec3f(), s.alpha, s.normal, 0.0, s.base_color + s.emissive, 1.0, vec3f(), 0.0, 1.0, true);
    }
    material_mask(color);
    return s;
}

fn material_side(front_facing: bool) -> f32 {
    return select(1.0, -1.0, DOUBLE_SIDED && !front_facing);
}

fn material_normal(in: Varyings, front_facing: bool) -> vec3f {
    let side = material_side(front_facing);
    var normal = mesh_normal(in, side);
    if HAS_NORMAL_MAP {
        normal = mapped_normal(normal, mesh_tangents(in, normal, NORMAL_MAP), map_sample(normal_map, normal_sampler, NORMAL_MAP, in.uvs), material.normal_scale);
    }
    return normal * side;
}

// That of the front.
fn mesh_normal(in: Varyings, side: f32) -> vec3f {
    if SMOOTH {
        return normalize(in.normal);
    }
    // Window y runs down, so this order faces the camera.
    let steps = position_steps(in);
    return normalize(cross(normalize(steps[1]), normalize(steps[0])) * side);
}

// The directions of a map's right and top. Where UVs do not vary there are none, and both are zero.
fn mesh_tangents(in: Varyings, normal: vec3f, map: u32) -> mat2x3f {
    var tangent = in.tangent;
    if !HAS_TANGENTS {
        tangent = tangent_from_uv(position_steps(in), uv_steps(map, in.uvs), normal);
    }
    let along = tangent.xyz - normal * dot(normal, tangent.xyz);
    let t = select(vec3f(), normalize(along), dot(along, along) > 1e-30);
    return mat2x3f(t, cross(normal, t) * sign(tangent.w));
}

fn mapped_normal(normal: vec3f, tangents: mat2x3f, texel: vec4f, scale: f32) -> vec3f {
    let local = texel.xyz * 2.0 - 1.0;
    return normalize(tangents * (local.xy * scale) + normal * max(local.z, 1e-3));
}

// The direction of +U, and the handedness that turns cross(normal, tangent) towards the image's top.
fn tangent_from_uv(position: mat2x3f, uv: mat2x2f, normal: vec3f) -> vec4f {
    let orientation = sign(determinant(uv));
    let along_u = (position[0] * uv[1].y - position[1] * uv[0].y) * orientation;
    return vec4f(along_u, -orientation * dot(cross(position[0], position[1]), normal));
}

// A highlight smaller than a pixel sparkles, so spread it over the normals that the pixel covers
// (Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019). With many samples of a pixel,
// which the mip bias tells, only the gaps between those need covering.
fn widen_by_curvature(roughness: f32, steps: mat2x3f) -> f32 {
    let spread = min(0.3 * exp2(4.0 * max(material_mip_bias, -1.0)) * (dot(steps[0], steps[0]) + dot(steps[1], steps[1])), 0.18);
    let alpha = roughness * roughness;
    return sqrt(sqrt(saturate(alpha * alpha + spread)));
}
