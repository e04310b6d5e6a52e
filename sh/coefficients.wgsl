// An RGB function on the sphere, in three bands.
alias ShCoefficients = array<vec3f, 9>;

const SH_PI = 3.14159265358979;

fn sh_basis(d: vec3f) -> array<f32, 9> {
    return array(
        SH_NORM_CONSTANT,
        SH_NORM_LINEAR * d.y, SH_NORM_LINEAR * d.z, SH_NORM_LINEAR * d.x,
        SH_NORM_PRODUCT * d.x * d.y, SH_NORM_PRODUCT * d.y * d.z, SH_NORM_ZONAL * (3.0 * d.z * d.z - 1.0),
        SH_NORM_PRODUCT * d.x * d.z, SH_NORM_SQUARES * (d.x * d.x - d.y * d.y),
    );
}

// One sample's share of a projection.
fn sh_project(direction: vec3f, radiance: vec3f, solid_angle: f32) -> ShCoefficients {
    let b = sh_basis(direction);
    let e = radiance * solid_angle;
    return array(e * b[0], e * b[1], e * b[2], e * b[3], e * b[4], e * b[5], e * b[6], e * b[7], e * b[8]);
}

fn sh_add(a: ShCoefficients, b: ShCoefficients) -> ShCoefficients {
    return array(
        a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4],
        a[5] + b[5], a[6] + b[6], a[7] + b[7], a[8] + b[8],
    );
}

fn sh_evaluate(c: ShCoefficients, direction: vec3f) -> vec3f {
    let b = sh_basis(direction);
    return c[0] * b[0] + c[1] * b[1] + c[2] * b[2] + c[3] * b[3] + c[4] * b[4]
        + c[5] * b[5] + c[6] * b[6] + c[7] * b[7] + c[8] * b[8];
}

// Convolves with the clamped cosine.
fn sh_irradiance(radiance: ShCoefficients) -> ShCoefficients {
    return sh_scale_bands(radiance, SH_PI * vec3f(1.0, 2.0 / 3.0, 0.25));
}

fn sh_scale_bands(c: ShCoefficients, by: vec3f) -> ShCoefficients {
    return array(
        c[0] * by.x,
        c[1] * by.y, c[2] * by.y, c[3] * by.y,
        c[4] * by.z, c[5] * by.z, c[6] * by.z, c[7] * by.z, c[8] * by.z,
    );
}
