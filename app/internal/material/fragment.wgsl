// An opaque material is blended where an effect takes its alpha below this.
const SOLID_ALPHA = 0.998;

// Evaluates the material, and discards the fragment where a mask or an effect cuts it away.
fn material_surface(in: Varyings, front_facing: bool, to_eye: vec3f) -> Surface {
    let color = material_color(in);
    var s = Surface(
        color.rgb, color.a, material_normal(in, front_facing), material.metallic,
        material.emissive, material.roughness, material.reflectance, material.specular, 1.0,
    );
    if HAS_METALLIC_ROUGHNESS_MAP {
        let texel = textureSample(metallic_roughness_map, metallic_roughness_sampler, map_uv(METALLIC_ROUGHNESS_MAP, in.uvs));
        s.roughness *= texel.g;
        s.metallic *= texel.b;
    }
    if HAS_OCCLUSION_MAP {
        let texel = textureSample(occlusion_map, occlusion_sampler, map_uv(OCCLUSION_MAP, in.uvs));
        s.occlusion = mix(1.0, texel.r, material.occlusion_strength);
    }
    if HAS_EMISSIVE_MAP {
        s.emissive *= textureSample(emissive_map, emissive_sampler, map_uv(EMISSIVE_MAP, in.uvs)).rgb;
    }
    if HAS_SPECULAR_MAP {
        s.specular *= textureSample(specular_map, specular_sampler, map_uv(SPECULAR_MAP, in.uvs)).a;
    }
    if HAS_SPECULAR_COLOR_MAP {
        s.reflectance *= textureSample(specular_color_map, specular_color_sampler, map_uv(SPECULAR_COLOR_MAP, in.uvs)).rgb;
    }
    s.reflectance = min(s.reflectance, vec3f(1.0));
    if SMOOTH {
        s.roughness = widen_by_curvature(s.roughness, s.normal);
    }
    if UNLIT {
        s.emissive = vec3f();
        // Lines and points may have no normal.
        s.normal = select(vec3f(0.0, 1.0, 0.0), s.normal, TRIANGLES);
    }
    s = hook_surface(in, front_facing, to_eye, s);
    if UNLIT {
        s = Surface(vec3f(), s.alpha, s.normal, 0.0, s.base_color + s.emissive, 1.0, vec3f(), 0.0, 1.0);
    }
    material_mask(color);
    return s;
}

fn material_mask(color: vec4f) {
    if MASKED && color.a < material.alpha_cutoff {
        discard;
    }
}

fn material_color(in: Varyings) -> vec4f {
    var color = material.base_color;
    if HAS_COLORS {
        color *= in.color;
    }
    if HAS_BASE_COLOR_MAP {
        color *= textureSample(base_color_map, base_color_sampler, map_uv(BASE_COLOR_MAP, in.uvs));
    }
    return color;
}

fn material_normal(in: Varyings, front_facing: bool) -> vec3f {
    let side = select(1.0, -1.0, DOUBLE_SIDED && !front_facing);
    var normal = in.normal;
    if !SMOOTH {
        // Window y runs down, so this order faces the camera.
        normal = cross(normalize(dpdy(in.relative)), normalize(dpdx(in.relative))) * side;
    }
    normal = normalize(normal);
    if HAS_NORMAL_MAP {
        let uv = map_uv(NORMAL_MAP, in.uvs);
        let texel = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
        var tangent = in.tangent;
        if !HAS_TANGENTS {
            tangent = tangent_from_uv(in.relative, uv, normal);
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
fn tangent_from_uv(position: vec3f, uv: vec2f, normal: vec3f) -> vec4f {
    let uv_x = dpdx(uv);
    let uv_y = dpdy(uv);
    let step_x = dpdx(position);
    let step_y = dpdy(position);
    let orientation = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    let along_u = (step_x * uv_y.y - step_y * uv_x.y) * orientation;
    return vec4f(along_u, -orientation * dot(cross(step_x, step_y), normal));
}

// A highlight smaller than a pixel sparkles, so spread it over the normals that the pixel covers
// (Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019).
fn widen_by_curvature(roughness: f32, normal: vec3f) -> f32 {
    let dx = dpdx(normal);
    let dy = dpdy(normal);
    let spread = min(0.3 * (dot(dx, dx) + dot(dy, dy)), 0.18);
    let alpha = roughness * roughness;
    return sqrt(sqrt(saturate(alpha * alpha + spread)));
}
