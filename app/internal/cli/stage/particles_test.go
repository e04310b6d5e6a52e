package stage

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
)

const particleHeader = "version = 1\nguid = '0d9a7c41-52e8-4f36-8b0a-c17e94d3a625'\n[[emitter]]\n"

// openEffect opens a black scene with one emitter in front of the camera.
func openEffect(t *testing.T, emitter, more string) *Scene {
	return openFiles(t, map[string]string{"effect.toml": particleHeader + emitter}, `sky.color = [0, 0, 0]
		camera = [{ height = 1, position = [0, 0, 2] }]
		[[particles]]
		file = "effect.toml"
		`+more)
}

// stopwatch is one particle that fills the picture, and whose red is its age.
const stopwatch = `bursts = [{ count = 1 }]
	lifetime = 10
	size = 1000
	color_over_life = [{ life = 0, color = [0, 0, 0] }, { life = 1, color = [10, 0, 0] }]
`

func TestParticlesKeepTheScenesTime(t *testing.T) {
	const tick = 100 * time.Millisecond
	th := newTheatre(t, openEffect(t, stopwatch, "start = 1"))
	age := func(wait time.Duration) float32 { return th.after(wait)[0] }
	assert.Zero(t, age(5*tick), "before its start")
	assert.InDelta(t, 0.5, age(10*tick), 0.01)
	th.start -= 0.1
	assert.InDelta(t, 0.5, age(tick), 0.01, "paused")
	th.start += 4
	assert.InDelta(t, 4.7, age(2*tick), 0.03, "after a jump")

	old := th.player
	th.player = openEffect(t, stopwatch, "start = 3").Mount(th.engine, th.options)
	old.Unmount()
	assert.InDelta(t, 2.8, age(tick), 0.02, "reloaded")
	th.options.Disable = engine.FeatureParticles
	assert.Zero(t, age(tick))
}

func TestSeekingShowsTheSameParticlesAsPlaying(t *testing.T) {
	const fountain = `rate = 200
		speed = [0.2, 0.6]
		size = 0.4
		gravity = [0, -2, 0]
		turbulence.strength = 1
		collision = { colliders = true, bounce = 0.5 }
		billboard.blend = "additive"
	`
	const floor = "[[collider]]\ntype = 'plane'\nposition = [0, -0.1, 0]"
	th := newTheatre(t, openEffect(t, fountain, floor))
	for range 2 {
		th.after(500 * time.Millisecond)
	}
	played := th.after(500 * time.Millisecond)
	require.Positive(t, min(played[0], played[1]))

	remount := func(more string) []float32 {
		th.player.Unmount()
		th.player, th.start = openEffect(t, fountain, more).Mount(th.engine, th.options), th.start-0.1
		return th.after(100 * time.Millisecond)
	}
	assert.InEpsilonSlice(t, played, remount(floor), 0.005)
	assert.Less(t, remount("")[0], 0.8*played[0], "without the floor they fall out of the picture")
}
