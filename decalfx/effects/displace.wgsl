// Moves vertices: it swells, ripples, twists and parts a mesh, which needs vertices close enough to
// show that. No move depends on the normal, so hard edges do not crack.

struct Params {
    swell: f32,  // = 0.15: how far vertices move away from the projector's centre, in projector radii
    ripple: f32, // = 0.05: the height of ripples that spread from the centre, in radii
    rings: f32,  // = 3: the number of ripples per radius
    speed: f32,  // = 0.5: ripples per second
    twist: f32,  // = 0: the rotation about the projector's Z axis, in degrees
    part: f32,   // = 0: how far its two halves move apart along Z, in radii
}

fn vertex(in: DecalVertex) -> vec3f {
    let arm = (in.position - in.centre) / in.radius;
    let along = dot(arm, in.axis);

    let wave = sin(6.2831853 * (length(arm) * params.rings - decal_time() * params.speed));
    // The direction shrinks to nothing at the centre, where it would flip.
    let outward = arm * inverseSqrt(dot(arm, arm) + 0.01) * (params.swell + params.ripple * wave);
    let apart = in.axis * sign(along) * params.part;

    let angle = radians(params.twist) * in.decal.mask;
    let around = cross(in.axis, arm) * sin(angle) + (arm - in.axis * along) * (cos(angle) - 1.0);
    return in.radius * ((outward + apart) * in.decal.mask + around);
}
