// An opaque material is blended where an effect takes its alpha below this.
const SOLID_ALPHA = 0.998;

// Evaluates the material, and discards the fragment where a mask or an effect cuts it away.
fn material_surface(in: Varyings, front_facing: bool, to_eye: vec3f) -> Surface {
    let color = material_color(in);
    var s = Surface(
        color.rgb, color.a, material_normal(in, front_facing), material.metallic,
        material.emissive, material.roughness, material.reflectance, material.specular, 1.0, false,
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
    if HAS_SPECULAR_MAP {
        s.specular *= map_sample(specular_map, specular_sampler, SPECULAR_MAP, in.uvs).a;
    }
    if HAS_SPECULAR_COLOR_MAP {
        s.reflectance *= map_sample(specular_color_map, specular_color_sampler, SPECULAR_COLOR_MAP, in.uvs).rgb;
    }
    s.reflectance = min(s.reflectance, vec3f(1.0));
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

fn material_normal(in: Varyings, front_facing: bool) -> vec3f {
    let side = select(1.0, -1.0, DOUBLE_SIDED && !front_facing);
    var normal = in.normal;
    if !SMOOTH {
        // Window y runs down, so this order faces the camera.
        let steps = position_steps(in);
        normal = cross(normalize(steps[1]), normalize(steps[0])) * side;
    }
    normal = normalize(normal);
    if HAS_NORMAL_MAP {
        let texel = map_sample(normal_map, normal_sampler, NORMAL_MAP, in.uvs).xyz * 2.0 - 1.0;
        var tangent = in.tangent;
        if !HAS_TANGENTS {
            tangent = tangent_from_uv(position_steps(in), uv_steps(NORMAL_MAP, in.uvs), normal);
        }
        let along = tangent.xyz - normal * dot(normal, tangent.xyz);
        // Where UVs do not vary there is no tangent, and the map cannot apply.
        if dot(along, along) > 1e-30 {
            let t = normalize(along);
            let bent = (t * texel.x + cross(normal, t) * (texel.y * sign(tangent.w))) * material.normal_scale;
            normal = normalize(bent + normal * max(texel.z, 1e-3));
        }
    }
    return normal * side;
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
