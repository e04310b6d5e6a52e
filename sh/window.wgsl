// Blurs irradiance just enough to stop its ringing; see window.go. It searches, so call it where
// coefficients are made and not at each pixel.
fn sh_windowed(irradiance: ShCoefficients) -> ShCoefficients {
    var s = 1.0;
    for (var channel = 0u; channel < 3u; channel++) {
        s = min(s, sh_channel_sharpness(irradiance, channel));
    }
    return sh_blurred(irradiance, s);
}

fn sh_blurred(irradiance: ShCoefficients, s: f32) -> ShCoefficients {
    return sh_scale_bands(irradiance, vec3f(1.0, s, s * s * s));
}

fn sh_channel_sharpness(irradiance: ShCoefficients, channel: u32) -> f32 {
    let q = sh_quadric(irradiance, channel);
    if !(q.mean > 0.0) {
        return 1.0;
    }
    return sh_sharpness(ShQuadric(1.0, q.linear / q.mean, q.square * (1.0 / q.mean)));
}

// The greatest factor for band 1 that keeps q, whose mean is 1, above its floor.
fn sh_sharpness(q: ShQuadric) -> f32 {
    let least = sh_quadric_minimum(q);
    let lowest = max(0.0, (1.0 - SH_RING_TOLERANCE) * (least + SH_RING_DEPTH * sh_point_source(q)));
    if least >= lowest - SH_ROUNDING_SLACK {
        return 1.0;
    }
    var low = 0.0;
    var high = 1.0;
    for (var i = 0u; i < SH_BISECTIONS; i++) {
        let s = (low + high) / 2.0;
        if sh_quadric_minimum(ShQuadric(1.0, q.linear * s, q.square * (s * s * s))) >= lowest {
            low = s;
        } else {
            high = s;
        }
    }
    return low;
}

// How much of the mean comes from one point.
fn sh_point_source(q: ShQuadric) -> f32 {
    let size = length(q.linear);
    if size == 0.0 {
        return 0.0;
    }
    let axis = q.linear / size;
    return max(0.0, min(size / 2.0, dot(axis, q.square * axis) * 0.8));
}
