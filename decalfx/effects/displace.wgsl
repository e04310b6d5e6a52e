// Moves vertices: it swells, ripples, twists and parts a mesh, which needs vertices close enough to
// show that. No move depends on the normal, so hard edges do not crack.

struct Params {
    swell: f32,  // = 0.15: the move away from the projector's centre, in its radii
    ripple: f32, // = 0.05: the height of rings that run out from there, in radii
    rings: f32,  // = 3: how many there are in a radius
    speed: f32,  // = 0.5: how many pass in a second
    twist: f32,  // = 0: the turn about the projector's Z axis, in degrees
    part: f32,   // = 0: the move of its two halves apart along that axis, in radii, which opens a seam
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
