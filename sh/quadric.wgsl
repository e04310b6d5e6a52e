// One channel as a polynomial of the direction d: mean + dot(linear, d) + dot(d, square * d).
struct ShQuadric {
    mean: f32,
    linear: vec3f,
    square: mat3x3f,
}

fn sh_quadric(c: ShCoefficients, channel: u32) -> ShQuadric {
    let products = vec3f(c[4][channel], c[5][channel], c[7][channel]) * (SH_NORM_PRODUCT / 2.0);
    let zonal = c[6][channel] * SH_NORM_ZONAL;
    let squares = c[8][channel] * SH_NORM_SQUARES;
    return ShQuadric(
        c[0][channel] * SH_NORM_CONSTANT,
        vec3f(c[3][channel], c[1][channel], c[2][channel]) * SH_NORM_LINEAR,
        mat3x3f(
            squares - zonal, products.x, products.z,
            products.x, -squares - zonal, products.y,
            products.z, products.y, 2.0 * zonal,
        ),
    );
}

// The least value on the sphere, by the method of quadric.go.
fn sh_quadric_minimum(q: ShQuadric) -> f32 {
    let a = q.square;
    let half = q.linear / 2.0;
    let size = sqrt(dot(a[0], a[0]) + dot(a[1], a[1]) + dot(a[2], a[2])) + length(half);
    var low = 0.0;
    var high = 2.0 * size;
    var bound = -2.0 * size;
    for (var i = 0u; i < SH_BISECTIONS; i++) {
        let shift = (low + high) / 2.0;
        // LDLᵀ: with determinants, f32 cancels where a point source makes two eigenvalues equal.
        let d0 = a[0].x + shift;
        let l = a[0].yz / d0;
        let d1 = a[1].y + shift - l.x * a[0].y;
        let m = (a[1].z - l.y * a[0].y) / d1;
        let d = vec3f(d0, d1, a[2].z + shift - l.y * a[0].z - m * m * d1);
        let y1 = half.y - l.x * half.x;
        let y = vec3f(half.x, y1, half.z - l.y * half.x - m * y1);
        var point = y / d;
        point.y -= m * point.z;
        point.x -= dot(l, point.yz);
        if all(d > vec3f()) && dot(point, point) <= 1.0 {
            high = shift;
            bound = -shift - dot(y, y / d);
        } else {
            low = shift;
        }
    }
    return q.mean + bound;
}
