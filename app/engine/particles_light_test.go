package engine

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Both never move, so their tiles are cached. They shine on the backdrop from the right.
var stillLights = map[string]Light{
	"lamp": {ID: 1, Light: asset.Light{Kind: asset.Point, Color: mgl32.Vec3{1, 1, 1}, Intensity: 40, Range: 20}, Transform: asset.At(4, 0, 4)},
	"sun": {ID: 1, Light: asset.Light{Kind: asset.Directional, Color: mgl32.Vec3{1, 1, 1}, Intensity: 2},
		Transform: asset.Transform{Rotation: mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 1, 0}), Scale: mgl32.Vec3{1, 1, 1}}},
}

func smallAtlas() *Engine {
	return New(Config{TickRate: particleRate, Shadows: shadowatlas.Config{Size: 1024}, Warn: func(string) {}})
}

// Each frame of a flight equals that of a drawn crate, whether or not the view sees more than its shadow.
func TestAMeshParticleLooksAndCastsAsAnInstanceDoes(t *testing.T) {
	for name, light := range stillLights {
		for place, x := range map[string]float32{"in view": 0.7, "out of view": 1.6} {
			t.Run(name+" "+place, func(t *testing.T) {
				film := func(show func(*Tick, *Model)) (frames [][]mgl32.Vec3) {
					e := smallAtlas()
					backdrop(e)
					register(t, e, crate, thrown(1))
					model := e.Add(asset.NewModel(crate.Mesh, crate.Material))
					h := start(t, e, 48, 48, func(t *Tick) error {
						t.Light(light)
						t.View(plain(1, asset.At(0, 0, 5)))
						show(t, model)
						return nil
					})
					// It flies, is frozen, flies on, and dies.
					for _, ticks := range []int{2, 5, 4, 6, 24} {
						for range ticks {
							require.NoError(t, h.Advance(particleTick))
						}
						frames = append(frames, radianceOf(t, h))
					}
					return frames
				}
				frozen := func(t *Tick) bool { return t.Index > 7 && t.Index <= 11 }
				var age float32
				drawn := film(func(t *Tick, model *Model) {
					if !frozen(t) {
						age += t.Delta
					}
					if age < 2 {
						t.Draw(Draw{ID: 1, Model: model, Transform: asset.At(x, age-0.6, x).Scaled(0.25, 0.25, 0.25)})
					}
				})
				simulated := film(func(t *Tick, _ *Model) {
					effect := playing(1, asset.At(x, -0.6, x))
					effect.Playing = !frozen(t)
					t.Particles(effect)
				})
				empty := drawn[len(drawn)-1]
				for i := range drawn {
					assert.LessOrEqual(t, differing(drawn[i], simulated[i]), 2, "frame %d", i)
					if i < len(drawn)-1 {
						assert.Greater(t, differing(empty, simulated[i]), 30, "frame %d has a shadow", i)
					}
				}
			})
		}
	}
}

// The emitter is carried far out of sight, and what it left behind still casts a moving shadow.
func TestShadowsOutliveTheEmittersLeavingAndEndWithTheEffect(t *testing.T) {
	e := smallAtlas()
	backdrop(e)
	register(t, e, crate, thrown(1))
	var disable Feature
	shown := true
	h := start(t, e, 48, 48, func(t *Tick) error {
		t.Disable = disable
		t.Light(stillLights["lamp"])
		t.View(plain(1, asset.At(0, 0, 5)))
		if effect := playing(1, asset.At(1.6, -0.6, 1.6)); shown {
			if effect.Playing = disable == 0; t.Index > 0 {
				effect.Transform.Position[0] = 500
			}
			t.Particles(effect)
		}
		return nil
	})
	after := func(ticks int) []mgl32.Vec3 {
		for range ticks {
			require.NoError(t, h.Advance(particleTick))
		}
		return radianceOf(t, h)
	}
	first, later := after(0), after(8)
	disable = FeatureShadowCache
	redrawn := after(1)
	disable = 0
	after(1)
	shown = false
	gone := after(1)
	shown, disable = true, FeatureParticles|FeatureShadowCache
	empty := after(1)

	assert.Greater(t, differing(first, later), 30)
	assert.Greater(t, differing(empty, later), 30)
	assert.Zero(t, differing(redrawn, later))
	assert.Zero(t, differing(empty, gone))
}

func TestBlendedMeshParticlesAreDrawnAndLayersHideThem(t *testing.T) {
	e := quiet(particleRate)
	glass := glowing(green).Nodes[0].Parts[0]
	glass.Material.AlphaMode, glass.Material.BaseColor[3] = asset.Blend, 0.9
	register(t, e, glass, thrown(0))
	h := start(t, e, 16, 16, func(t *Tick) error {
		effect := playing(1, asset.At(0, 0, -1))
		effect.Layers = 1 << (t.Index % 2)
		t.Particles(effect)
		view := plain(1, asset.At(0, 0, 0))
		view.Layers = 1
		t.View(view)
		return nil
	})
	for _, want := range []mgl32.Vec3{green, {}, green} {
		assert.Equal(t, []mgl32.Vec3{want, {}}, seen(t, h, 8, 2))
		require.NoError(t, h.Advance(particleTick))
	}
}

func TestParticlesTakeIndirectLightAndLetProbesRest(t *testing.T) {
	for name, gi := range map[string]GI{"traced": GITraced, "captured": GICaptured} {
		t.Run(name, func(t *testing.T) {
			e := New(Config{TickRate: particleRate, ProbeCount: 108, Warn: func(string) {}})
			e.Place(Still{Model: e.Add(hut(0.1))})
			white := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
			white.Specular = 0
			big := thrown(0.05)
			big.Size = exactly(1)
			register(t, e, asset.Part{Mesh: crate.Mesh, Material: white}, big)
			h := start(t, e, 8, 8, func(t *Tick) error {
				t.GI, t.Disable = gi, FeatureContact
				t.Particles(playing(1, asset.At(0, 0, -0.5)))
				t.View(plain(1, asset.At(0, 0, 1)))
				return nil
			})
			// The room's radiance is its glow over one less its albedo, and white gives all of that back.
			assert.InDelta(t, 0.2, radianceOf(t, h)[4*8+4][1], 0.01)
			for range 4 {
				require.NoError(t, h.Advance(particleTick))
				assert.Equal(t, 1, aliveNow(t, h))
				assert.EqualValues(t, 1, h.Stats().GI)
			}
		})
	}
}

// A crate falls for a second on to a floor 1 m below, and stays there.
func TestParticlesCollide(t *testing.T) {
	for name, collision := range map[string]particles.Collision{"colliders": {Colliders: true}, "depth": {Depth: true}} {
		for _, prewarm := range []float32{0, 1} {
			e := quiet(particleRate)
			backdrop(e)
			falling := thrown(0)
			falling.Gravity, falling.Collision = mgl32.Vec3{0, 0, -10}, collision
			falling.Collision.Radius = 0.5
			register(t, e, crate, falling)
			h := start(t, e, 33, 33, func(t *Tick) error {
				effect := playing(1, asset.At(0, 0, 1))
				effect.Prewarm = prewarm
				t.Particles(effect)
				t.Collider(particles.PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{0, 0, 1}))
				t.View(View{ID: 1, Camera: flat, Transform: asset.At(0, 0, 5), Debug: DebugDepth})
				return nil
			})
			for range int((1 - prewarm) * particleRate) {
				require.NoError(t, h.Render())
				require.NoError(t, h.Advance(particleTick))
			}
			assert.InDelta(t, 4.75, radianceOf(t, h)[16*33+16][0], 0.01, "%s, after a prewarm of %v", name, prewarm)
		}
	}
}
