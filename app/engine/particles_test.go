package engine

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/particles"
)

// The effect spawns in one tick alone, which some renderers never see and others see many times.
func TestABurstIsNeitherLostNorDoubled(t *testing.T) {
	var pictures [][]mgl32.Vec3
	for _, frame := range []time.Duration{particleTick / 4, particleTick, 8 * particleTick} {
		e := quiet(particleRate)
		burst := thrown(0.5)
		burst.Bursts[0].Count, burst.Shape, burst.Size = 50, particles.Shape{}, exactly(0.1)
		register(t, e, glowing(green).Nodes[0].Parts[0], burst)
		h := start(t, e, 32, 32, func(t *Tick) error {
			effect := playing(1, asset.At(0, 0, -2))
			effect.Spawning = t.Index == 3
			t.Particles(effect)
			t.View(plain(1, asset.At(0, 0, 0)))
			return nil
		})
		for now := time.Duration(0); now < time.Second; now += frame {
			want := 0
			if now > 2*particleTick {
				want = 50
			}
			assert.Equal(t, want, aliveNow(t, h), "at %v", now)
			assert.Equal(t, want, aliveNow(t, h), "again at %v", now)
			require.NoError(t, h.Advance(frame))
		}
		pictures = append(pictures, radianceOf(t, h))
		assert.Zero(t, differing(pictures[0], pictures[len(pictures)-1]), "frames of %v", frame)
		require.NoError(t, h.Advance(2*time.Second))
		assert.Zero(t, aliveNow(t, h))
	}
	assert.Greater(t, differing(pictures[0], make([]mgl32.Vec3, 32*32)), 50)
}

func TestAnEmitterLeavesATrailUnlessItsParentTeleports(t *testing.T) {
	for teleport, between := range map[bool]mgl32.Vec3{false: green, true: {}} {
		e := quiet(particleRate)
		steady := thrown(0)
		steady.Bursts, steady.Rate = nil, 200
		register(t, e, glowing(green).Nodes[0].Parts[0], steady)
		h := start(t, e, 32, 32, func(t *Tick) error {
			t.Draw(Draw{ID: 1, Transform: asset.At(1.5*float32(t.Index)-0.75, 0, 0), Teleport: teleport})
			effect := playing(1, asset.At(0, 0, -1))
			effect.Parent = 1
			t.Particles(effect)
			t.View(plain(1, asset.At(0, 0, 0)))
			return nil
		})
		assert.Equal(t, []mgl32.Vec3{green, {}, {}}, seen(t, h, 4, 16, 27))
		require.NoError(t, h.Advance(particleTick))
		assert.Equal(t, []mgl32.Vec3{green, between, between, green}, seen(t, h, 4, 10, 16, 27))
	}
}

// A local particle rises along its effect's +Y, which the parent turns to -X.
func TestAnEffectIsBlendedBetweenTicksInItsParentsSpace(t *testing.T) {
	e := quiet(1)
	rising := thrown(0.25)
	rising.Local = true
	register(t, e, glowing(green).Nodes[0].Parts[0], rising)
	h := start(t, e, 32, 32, func(t *Tick) error {
		parent := asset.At(0.5, 0, -1).Scaled(2, 2, 2)
		parent.Rotation = mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 0, 1})
		t.Draw(Draw{ID: 1, Transform: parent})
		effect := playing(1, asset.At(0, float32(t.Index)/2, 0))
		effect.Parent = 1
		t.Particles(effect)
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	require.NoError(t, h.Advance(time.Second/2))
	// The centre is at 0.5 - 2*0.25 - 1.5*0.25, between the pixels 9 and 10.
	assert.Equal(t, []mgl32.Vec3{{}, green, green, {}}, seen(t, h, 7, 8, 11, 12))
}

func TestParticlesAreSimulatedOnceAMoment(t *testing.T) {
	e := quiet(particleRate)
	register(t, e, crate, thrown(1))
	h := start(t, e, 8, 8, func(t *Tick) error {
		t.Particles(playing(1, asset.At(0, 0, -1)))
		t.View(plain(1, asset.At(0, 0, 0)))
		t.View(plain(2, asset.At(0, 0, 1)))
		t.TimePasses = true
		return nil
	})
	simulations := func() (count int) {
		h.Wait()
		for _, pass := range h.Stats().Passes {
			if pass.Name == "particles" {
				count++
			}
		}
		return count
	}
	require.NoError(t, h.Render())
	assert.Equal(t, 1, simulations())
	require.NoError(t, h.RenderStill(t.Context(), 4))
	assert.Zero(t, simulations())
}

func TestAFullPoolWarnsOnceAndHarmsNoOther(t *testing.T) {
	var warnings []string
	e := New(Config{TickRate: particleRate, Particles: particles.Config{Slots: 128}, Warn: func(w string) { warnings = append(warnings, w) }})
	crowd := thrown(0)
	crowd.Bursts[0].Count = 100
	register(t, e, crate, crowd)
	ids := []ID{1, 2}
	h := start(t, e, 8, 8, func(t *Tick) error {
		for _, id := range ids {
			t.Particles(playing(id, asset.At(0, 0, 0)))
		}
		return nil
	})
	warnings = nil // of the adapter
	for range 3 {
		assert.Equal(t, 100, aliveNow(t, h))
		require.NoError(t, h.Advance(particleTick))
		ids = []ID{2}
	}
	assert.Equal(t, 100, aliveNow(t, h), "the second has taken the first one's room")
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "effect 2: the pool is full")

	e.UnloadParticles(testSystem)
	require.NoError(t, h.Advance(particleTick))
	assert.Zero(t, aliveNow(t, h))
	require.Len(t, warnings, 2)
	assert.Contains(t, warnings[1], "no such system")
}

func TestAReplacedSystemKeepsItsEffectsClocks(t *testing.T) {
	e := quiet(particleRate)
	steady := thrown(0)
	steady.Bursts, steady.Rate = nil, particleRate
	register(t, e, glowing(green).Nodes[0].Parts[0], steady)
	h := start(t, e, 16, 16, func(t *Tick) error {
		t.Particles(playing(1, asset.At(0, 0, -1)))
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	require.NoError(t, h.Advance(4*particleTick))
	assert.Equal(t, 5, aliveNow(t, h))
	steady.Rate *= 2
	register(t, e, glowing(red).Nodes[0].Parts[0], steady)
	require.NoError(t, h.Advance(particleTick))
	assert.Equal(t, 12, aliveNow(t, h))
	assert.Equal(t, []mgl32.Vec3{red}, seen(t, h, 8))
}

func TestBadParticlesAreRefusedByName(t *testing.T) {
	assets := ParticleAssets{Meshes: map[string]asset.Part{"crate": crate, "bare": {Mesh: crate.Mesh}}}
	for want, emitter := range map[string]particles.Emitter{
		`no mesh "rock"`:     {Rate: 1, Mesh: "rock"},
		`no material "gold"`: {Rate: 1, Mesh: "crate", Material: "gold"},
		`mesh "bare"`:        {Rate: 1, Mesh: "bare"},
		`no image "puff"`:    {Rate: 1, Billboard: particles.Billboard{Texture: "puff"}},
		"Emitters[0].Rate":   {Rate: -1},
	} {
		assert.ErrorContains(t, quiet(1).AddParticles(&particles.System{GUID: testSystem, Emitters: []particles.Emitter{emitter}}, assets), want)
	}
	for want, effects := range map[string][]ParticleEffect{
		"has no id":                          {{}},
		"two particle effects have the id 1": {{ID: 1}, {ID: 1}},
		"its parent, 2, must be drawn":       {{ID: 1, Parent: 2}},
		"its prewarm is -1":                  {{ID: 1, Prewarm: -1}},
		"collider 0: it has no shape":        nil,
	} {
		h := start(t, quiet(1), 1, 1, func(t *Tick) error {
			for _, effect := range effects {
				t.Particles(effect)
			}
			t.Collider(particles.Collider{})
			return nil
		})
		assert.ErrorContains(t, h.Advance(0), want)
	}
}

// The frame has no view, so its CPU time and upload are the emitters', but for what it takes with none. Each moves, and bears in every frame.
func BenchmarkThousandEmitters(b *testing.B) {
	for _, kind := range []struct {
		name, mesh string
		count      int
	}{{"none", "", 0}, {"billboards", "", 1000}, {"meshes with shadows", "crate", 1000}} {
		b.Run(kind.name, func(b *testing.B) {
			e := quiet(60)
			register(b, e, crate, particles.Emitter{Rate: 60, Speed: exactly(1), Mesh: kind.mesh, Shadows: kind.mesh != ""})
			h, err := e.Headless(64, 64, direct(func(t *Tick) error {
				for i := range kind.count {
					t.Particles(playing(ID(i+1), asset.At(float32(i%32), float32(t.Time), float32(i/32))))
				}
				return nil
			}))
			require.NoError(b, err)
			defer h.Release()
			var game time.Duration
			frame := func() Stats {
				began := time.Now()
				require.NoError(b, h.Advance(time.Second/60))
				game += time.Since(began)
				require.NoError(b, h.Render())
				h.Wait()
				return h.Stats()
			}
			for range 70 {
				frame()
			}
			game = 0
			var cpu []time.Duration
			var uploaded int
			for b.Loop() {
				stats := frame()
				cpu, uploaded = append(cpu, stats.CPU), uploaded+stats.BytesUploaded
			}
			slices.Sort(cpu)
			b.ReportMetric(cpu[len(cpu)/2].Seconds()*1000, "render-ms")
			b.ReportMetric(game.Seconds()*1000/float64(b.N), "tick-ms")
			b.ReportMetric(float64(uploaded)/1024/float64(b.N), "KiB-uploaded")
		})
	}
}
