package engine

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/particles"
)

const (
	// A tick of these tests is a sixteenth of a second, which sums exactly.
	particleRate = 16
	particleTick = time.Second / particleRate
)

var (
	testSystem = particles.GUID{1}
	grey       = asset.NewMaterial(mgl32.Vec3{0.5, 0.5, 0.5}, 1)
	crate      = asset.Part{Mesh: asset.Cube(), Material: asset.NewMaterial(red, 0.6)}
)

func exactly(v float32) particles.Range { return particles.Range{Min: v, Max: v} }

// thrown bears one crate at the start, which rises along +Y.
func thrown(speed float32) particles.Emitter {
	return particles.Emitter{
		Bursts: []particles.Burst{{Count: 1}}, Shape: particles.Shape{Kind: particles.Cone},
		Lifetime: exactly(2), Speed: exactly(speed), Size: exactly(0.25), Mesh: "crate", Shadows: true,
	}
}

func register(t testing.TB, e *Engine, part asset.Part, emitters ...particles.Emitter) {
	t.Helper()
	system := &particles.System{GUID: testSystem, Emitters: emitters}
	require.NoError(t, e.AddParticles(system, ParticleAssets{Meshes: map[string]asset.Part{"crate": part}}))
}

func playing(id ID, at asset.Transform) ParticleEffect {
	return ParticleEffect{ID: id, System: testSystem, Transform: at, Playing: true, Spawning: true}
}

// backdrop fills the flat view from z = 5 with a wall at z = 0.
func backdrop(e *Engine) {
	e.Place(Still{Model: e.Add(asset.NewModel(asset.Quad(), grey)), Transform: wall(0, 0).Scaled(8, 8, 1)})
}

func radianceOf(t *testing.T, h *Headless) []mgl32.Vec3 {
	t.Helper()
	require.NoError(t, h.RenderStill(t.Context(), 1))
	radiance, err := h.Radiance()
	require.NoError(t, err)
	return radiance.Pixels
}

// differing counts the pixels that are more than a fiftieth of the brightest apart.
func differing(a, b []mgl32.Vec3) (count int) {
	var brightest float32
	for _, pixel := range a {
		brightest = max(brightest, pixel.Len())
	}
	for i := range a {
		if !(a[i].Sub(b[i]).Len() <= brightest/50) {
			count++
		}
	}
	return count
}

func aliveNow(t *testing.T, h *Headless) int {
	t.Helper()
	require.NoError(t, h.Render())
	h.Wait()
	return h.Stats().ParticlesAlive
}
