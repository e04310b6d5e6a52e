// What a white, matte ball sends to the eye from one place on a billboard.
fn ball_light(ball: ParticlesBall, pixel: vec2f) -> vec3f {
    var matte = Surface();
    matte.base_color = vec3f(1.0);
    matte.normal = ball.normal;
    matte.roughness = 1.0;
    matte.occlusion = 1.0;
    return pre_expose(shade(matte, view_sight(ball.relative, pixel)));
}
