// What lay in direction d comes to lie in rotation * d.
fn sh_rotated(c: ShCoefficients, rotation: mat3x3f) -> ShCoefficients {
    var turned = c;
    for (var channel = 0u; channel < 3u; channel++) {
        let q = sh_quadric(c, channel);
        let linear = rotation * q.linear / SH_NORM_LINEAR;
        let square = rotation * q.square * transpose(rotation);
        turned[1][channel] = linear.y;
        turned[2][channel] = linear.z;
        turned[3][channel] = linear.x;
        turned[4][channel] = 2.0 * square[0].y / SH_NORM_PRODUCT;
        turned[5][channel] = 2.0 * square[1].z / SH_NORM_PRODUCT;
        turned[6][channel] = square[2].z / (2.0 * SH_NORM_ZONAL);
        turned[7][channel] = 2.0 * square[0].z / SH_NORM_PRODUCT;
        turned[8][channel] = (square[0].x - square[1].y) / (2.0 * SH_NORM_SQUARES);
    }
    return turned;
}
