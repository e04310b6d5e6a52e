package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

const firefliesALantern = 6

var fireflyLight = asset.Light{Color: rgb{1, 0.9, 0.25}, Intensity: 0.33, Range: 1.8, NoShadow: true}

// fireflies are the game's own commands, beside the scenes': one draw of many copies, and a light for each.
type fireflies struct {
	model *engine.Model
	swarm []asset.Transform
}

func newFireflies(e *engine.Engine) fireflies {
	glow := asset.NewMaterial(rgb{}, 0.35)
	glow.Emissive = rgb{9, 8, 1.5}
	return fireflies{model: e.Add(asset.NewModel(faceted(4), glow))}
}

// add sends some round a lantern. One with no strength is not drawn, and keeps the others at their indices.
func (f *fireflies) add(t *engine.Tick, lantern mgl32.Vec3, strength float32) {
	for k := range firefliesALantern {
		seconds, size := float32(t.Time)+7*float32(len(f.swarm)), 0.11*strength
		fly := asset.At(lantern.Add(around(seconds*(0.3+0.05*float32(k)), 2.4+sin(0.7*seconds))).Elem())
		fly.Position[1] += 0.8 + 0.3*sin(1.3*seconds)
		if f.swarm = append(f.swarm, fly.Scaled(size, size, size)); strength > 0.1 {
			light := fireflyLight
			light.Intensity *= strength
			t.Light(engine.Light{ID: engine.ID(len(f.swarm)), Transform: fly, Light: light})
		}
	}
}

func (f *fireflies) draw(t *engine.Tick) {
	t.Draw(engine.Draw{ID: 1, Model: f.model, Copies: f.swarm})
	f.swarm = f.swarm[:0]
}
