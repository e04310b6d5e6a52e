package stage

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
)

// glow gives off the decal's red times its mask, and adds the time if asked to.
const glow = `struct Params { clock: f32, // = 0
	}
	fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.emissive = vec3f(in.decal.mask * (in.decal.value.r + params.clock * decal_time()));
		return after;
	}`

const glowing = wall + "effects = [{ shader = 'glow.wgsl' }]\n"

func TestAProjectorFollowsItsParentAndFades(t *testing.T) {
	th := newTheatre(t, openFiles(t, map[string]string{"glow.wgsl": glow}, glowing+`
		[[group]]
		name = "arm"
		position = [-0.5, 0, -2]
		keyframes = [{ time = 1, position = [0.5, 0, -2] }]
		repeat = "once"
		[[projector]]
		parent = "arm"
		size = [0.8, 2, 2]
		keyframes = [{ time = 1, opacity = 0.5, color = [0.5, 0, 0] }]
		repeat = "once"`))
	assert.InDeltaSlice(t, []float32{1, 0}, th.after(0), 0.005)
	assert.InDeltaSlice(t, []float32{0, 0.625 * 0.625}, th.after(750*time.Millisecond), 0.005, "between two ticks")
	th.options.Disable = engine.FeatureDecalfx
	assert.InDeltaSlice(t, []float32{0, 0}, th.after(250*time.Millisecond), 0.005)
}

func TestEffectsAreToldTheScenesTime(t *testing.T) {
	th := newTheatre(t, openFiles(t, map[string]string{"glow.wgsl": glow}, wall+`effects = [{ shader = "glow.wgsl", params.clock = 1 }]
		[[projector]]
		size = 9
		color = [0, 0, 0]`))
	th.start = 5
	assert.InEpsilonSlice(t, []float32{5, 5}, th.after(0), 0.005)
	assert.InEpsilonSlice(t, []float32{5.25, 5.25}, th.after(250*time.Millisecond), 0.005)
}

func TestDecalsPaintInTheirOrder(t *testing.T) {
	th := newTheatre(t, openText(t, wall+`
		[[light]]
		type = "directional"
		intensity = 3.14159
		[[decal]]
		position = [-0.5, 0, -2]
		color = [0.1, 0, 0]
		opacity = 0.5
		order = 1
		[[decal]]
		size = 9
		color = [0.9, 0, 0]`))
	assert.InEpsilonSlice(t, []float32{0.5, 0.9}, th.after(0), 0.02)
}
