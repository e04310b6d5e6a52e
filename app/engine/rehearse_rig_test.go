package engine

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
	"github.com/sconce3d/sconce/particles"
)

// sight is something that a level holds, and does not show at first.
type sight struct {
	name string
	// load returns what shows it in a tick.
	load func(testing.TB, *Engine) func(*Tick)
}

var inSight = asset.At(0, 0.6, 0).Scaled(0.8, 0.8, 0.8)

func modelSight(name string, edit func(testing.TB, *asset.Model, *asset.Material)) sight {
	return sight{name, func(t testing.TB, e *Engine) func(*Tick) {
		material := asset.NewMaterial(red, 0.4)
		source := asset.NewModel(asset.Sphere(12), material)
		edit(t, source, material)
		model := e.Add(source)
		return func(t *Tick) {
			// It arrives at rest, and then moves. Its mirror image passes through the projectors of others.
			sway := float32(t.Index/2%2) / 8
			t.Draw(Draw{ID: 1, Model: model, Transform: asset.At(0.5+sway, 0.6, 0).Scaled(0.8, 0.8, 0.8)})
			t.Draw(Draw{ID: 2, Model: model, Transform: asset.At(-0.5-sway, 0.6, 0).Scaled(-0.8, 0.8, 0.8)})
			if len(material.Effects) > 0 {
				t.Projector(Projector{Transform: inSight})
			}
		}
	}}
}

func materialSight(name string, edit func(*asset.Material)) sight {
	return modelSight(name, func(_ testing.TB, _ *asset.Model, m *asset.Material) { edit(m) })
}

func builtIn(t testing.TB, name string) *decalfx.Effect {
	effect, err := effects.Get(name)
	require.NoError(t, err)
	return effect
}

func effectSight(name string) sight {
	return modelSight(name, func(t testing.TB, _ *asset.Model, m *asset.Material) {
		m.Effects = []decalfx.Listener{{Effect: builtIn(t, name)}}
	})
}

func lightSight(name string, light asset.Light) sight {
	return sight{name, func(_ testing.TB, e *Engine) func(*Tick) {
		light.Color, light.Intensity = mgl32.Vec3{1, 1, 1}, 5
		e.Expect(Expected{Lights: []asset.Light{light}})
		return func(t *Tick) {
			t.Light(Light{ID: 2, Light: light, Transform: asset.At(1, 2, 1).LookingAt(mgl32.Vec3{})})
		}
	}}
}

func decalSight(name string, describe func(testing.TB) (decalfx.Projector, []PostEffect)) sight {
	return sight{name, func(t testing.TB, e *Engine) func(*Tick) {
		decal, posts := describe(t)
		projector := Projector{Transform: asset.At(0, 0, 0), Projector: decal}
		e.Expect(Expected{Projectors: []Projector{projector}, PostEffects: posts})
		return func(t *Tick) {
			t.Projector(projector)
			for _, post := range posts {
				t.PostEffect(post)
			}
		}
	}}
}

func particleSight(name string, number byte, emitter particles.Emitter) sight {
	return sight{name, func(t testing.TB, e *Engine) func(*Tick) {
		emitter.Rate = 120
		system := &particles.System{GUID: particles.GUID{number}, Emitters: []particles.Emitter{emitter}}
		require.NoError(t, e.AddParticles(system, ParticleAssets{
			Meshes: map[string]asset.Part{"crate": crate}, Images: map[string]*image.NRGBA{"spot": image.NewNRGBA(image.Rect(0, 0, 8, 8))},
		}))
		return func(t *Tick) {
			t.Particles(ParticleEffect{ID: ID(number), System: system.GUID, Transform: inSight, Playing: true, Spawning: true})
		}
	}}
}

var sights = []sight{
	materialSight("plain", func(*asset.Material) {}),
	materialSight("masked", func(m *asset.Material) {
		m.AlphaMode, m.DoubleSided, m.BaseColorMap.Image = asset.Mask, true, image.NewNRGBA(image.Rect(0, 0, 8, 8))
	}),
	materialSight("unlit", func(m *asset.Material) { m.Unlit = true }),
	materialSight("blended", func(m *asset.Material) { m.AlphaMode, m.BaseColor[3] = asset.Blend, 0.5 }),
	materialSight("glass", func(m *asset.Material) { m.Transmission = 1 }),
	materialSight("layered", func(m *asset.Material) { m.Clearcoat, m.Anisotropy = 1, 0.5 }),
	modelSight("skinned", func(_ testing.TB, m *asset.Model, _ *asset.Material) {
		mesh := m.Nodes[0].Parts[0].Mesh
		for range mesh.Positions {
			mesh.Influences = append(mesh.Influences, asset.Influence{Weight: 1})
		}
		m.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{JointFromMesh: mgl32.Ident4()}}}
	}),
	modelSight("levels", func(_ testing.TB, m *asset.Model, _ *asset.Material) {
		m.Nodes[0].Levels = []asset.Level{{Below: 0.01, Parts: []asset.Part{crate}}}
	}),
	modelSight("lines", func(_ testing.TB, m *asset.Model, _ *asset.Material) {
		m.Nodes[0].Parts[0].Mesh = &asset.Mesh{Topology: asset.Lines, Indices: []uint32{0, 1}, Positions: []mgl32.Vec3{{}, {1, 1, 0}}}
	}),
	effectSight("cutout"),
	effectSight("displace"),
	lightSight("shadow", asset.Light{Range: 10}),
	lightSight("sun", asset.Light{Kind: asset.Directional, Angle: 0.01}),
	lightSight("tube", asset.Light{Kind: asset.Tube, Length: 1, Radius: 0.05, NoShadow: true}),
	decalSight("decal", func(testing.TB) (decalfx.Projector, []PostEffect) {
		return decalfx.Projector{Paint: decalfx.Paint{Color: true}}, nil
	}),
	decalSight("choosy-decal", func(testing.TB) (decalfx.Projector, []PostEffect) {
		return decalfx.Projector{Reaches: 2, Paint: decalfx.Paint{Color: true}}, nil
	}),
	decalSight("source", func(t testing.TB) (decalfx.Projector, []PostEffect) {
		effect, err := decalfx.ParseEffect("red.wgsl", "fn source(in: DecalSample) -> vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }")
		require.NoError(t, err)
		return decalfx.Projector{Source: decalfx.Source{Effect: effect}, Paint: decalfx.Paint{Color: true}}, nil
	}),
	decalSight("post", func(t testing.TB) (decalfx.Projector, []PostEffect) {
		return decalfx.Projector{Layers: 1}, []PostEffect{{Listener: decalfx.Listener{Effect: builtIn(t, "invert")}}}
	}),
	{"outline", func(_ testing.TB, e *Engine) func(*Tick) {
		e.Expect(Expected{Outline: true})
		model := e.Add(asset.NewModel(asset.Cube(), grey))
		return func(t *Tick) {
			t.Draw(Draw{ID: 1, Model: model, Transform: inSight})
			t.Outline(Hit{Draw: 1}, red)
		}
	}},
	particleSight("sparks", 1, particles.Emitter{Billboard: particles.Billboard{Texture: "spot"}}),
	particleSight("smoke", 2, particles.Emitter{Shadows: true, Billboard: particles.Billboard{Lit: true}, Collision: particles.Collision{Depth: true}}),
	particleSight("debris", 3, particles.Emitter{Mesh: "crate", Shadows: true}),
	{"fog", func(_ testing.TB, e *Engine) func(*Tick) {
		e.Expect(Expected{Fog: true})
		return func(t *Tick) { t.FogVolume(FogVolume{Transform: inSight, FogVolume: asset.FogVolume{Density: 1}}) }
	}},
}

// level is a floor under a sky, which has loaded some sights.
type level struct {
	*Headless
	engine *Engine
	shows  []func(*Tick)
	// showing is nil, or one of shows.
	showing func(*Tick)
}

func newLevel(t testing.TB, e *Engine, size image.Point, gi GI, compileAhead bool, held []sight) *level {
	l, sky := &level{engine: e}, asset.UniformSky(mgl32.Vec3{1, 1, 1})
	e.Place(Still{Model: e.Add(asset.NewModel(asset.Cube(), grey)), Transform: asset.At(0, -0.1, 0).Scaled(6, 0.2, 6)})
	for _, s := range held {
		l.shows = append(l.shows, s.load(t, e))
	}
	var err error
	l.Headless, err = e.Headless(size.X, size.Y, func(t *Tick) error {
		t.GI, t.Sky = gi, sky
		if t.View(View{ID: 1, Transform: asset.At(0, 1.5, 3).LookingAt(mgl32.Vec3{0, 0.5, 0})}); l.showing != nil {
			l.showing(t)
		}
		return nil
	})
	require.NoError(t, err)
	t.Cleanup(l.Release)
	l.CompileAhead = compileAhead
	return l
}

// frame plays one, and returns how long it took until the GPU had drawn it.
func (l *level) frame(t testing.TB) time.Duration {
	start := time.Now()
	require.NoError(t, l.Advance(time.Second/60))
	require.NoError(t, l.Render())
	l.Wait()
	return time.Since(start)
}
