// A face's axes: along its rows, down its columns, and outwards.
fn face_axes(face: u32) -> mat3x3f {
    let side = select(1.0, -1.0, (face & 1u) == 1u);
    if face < 2u {
        return mat3x3f(0.0, 0.0, -side, 0.0, -1.0, 0.0, side, 0.0, 0.0);
    }
    if face < 4u {
        return mat3x3f(1.0, 0.0, 0.0, 0.0, 0.0, side, 0.0, side, 0.0);
    }
    return mat3x3f(side, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, side);
}
