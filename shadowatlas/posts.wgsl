// A fence that is finer than the texels aliases. But a lamp's texels slant across upright posts, so the texels along
// a post each meet it at another place. Their mean is the true shadow, at no loss of detail from post to post.

// Returns that mean, and how surely the point is under such a fence, from 0 to 1. step is a texel along the posts.
fn shadowatlas_along_posts(window: ShadowatlasWindow, step: vec2f) -> vec2f {
    var found = vec2f();
    // Two taps each way tell a plain edge. Only what is not one gets five.
    for (var reach = 2.0; reach < 2.0 * window.side; reach += 3.0) {
        var sum = 0.0;
        var range = vec2f(1.0, 0.0);
        var last = 0.0;
        var last_change = 0.0;
        var variation = 0.0;
        var turns = 0.0;
        for (var i = -reach; i <= reach; i += 1.0) {
            let lit = shadowatlas_look(window, step * i);
            let change = select(lit - last, 0.0, i == -reach);
            sum += lit * (1.0 + cos(i * 3.1415927 / (reach + 1.0)));
            range = vec2f(min(range.x, lit), max(range.y, lit));
            variation += abs(change);
            turns += sqrt(max(-change * last_change, 0.0));
            last = lit;
            last_change = change;
        }
        // A rail that is a texel thin turns once from one tap to the next, and thicker things never. Aliasing
        // does so again and again. With two posts to a texel it turns more slowly, but crosses at least four times.
        let contrast = range.y - range.x + 1e-3;
        found = vec2f(sum / (2.0 * reach + 2.0), max(smoothstep(1.0, 1.4, turns / contrast), smoothstep(3.3, 4.0, variation / contrast)));
        if variation < contrast {
            break;
        }
    }
    return found;
}
