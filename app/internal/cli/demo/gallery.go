package demo

import (
	_ "embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

//go:embed spill.wgsl
var spillWGSL string

// exhibits go round the room from the left. Each has a camera with the name of its effect.
var exhibits = []struct {
	effect  string
	params  decalfx.Params
	canvas  painting
	subject func(kit.Set)
}{
	{"invert", defaults, opArt, chessmen},
	{"drip", defaults.With("drips", 13).With("aspect", 0.57), poured, paintPots},
	{"sketch", defaults, nautilus, solids},
	{"oil", defaults, starryNight, sunflowers},
	{"ink", defaults, mountains, bonsai},
	{"perspective", defaults, guitar, bottles},
	{"distort", defaults, pool, solids},
}

// gallery is a round room whose paintings spill their styles over the walls, the floor and the things
// in front of them. Each effect has a layer of its own, and all reach the first.
func gallery() *script.Scene {
	room, spill := newRotunda(), must(decalfx.ParseEffect("spill.wgsl", spillWGSL))
	visitor := camera("visitor", 50, kit.Aim(0, 1.7, 2.2, 0, 1.8, -rotundaRadius))
	visitor.Move = sway(mgl32.Vec3{0, 80, 0}, 60, 0)
	scene := &script.Scene{Things: []*script.Thing{visitor}, Sky: &script.Sky{Sky: asset.UniformSky(mgl32.Vec3{0.4, 0.42, 0.46})}}
	for side := range rotundaSides {
		at := asset.At(0, 0, -rotundaRadius).In(origin.Turned(2*math.Pi*float32(len(exhibits)/2-side)/rotundaSides, 0))
		if side >= len(exhibits) {
			room.bay(at, room.plaster)
			continue
		}
		e, layer, wall := exhibits[side], side+1, room.plaster
		effect := listen(e.effect, layer, e.params)
		reach := &script.Thing{
			Transform: asset.At(0, 1.75, 0.4).Scaled(2.04, 2.55, 3.1).In(at),
			Projector: &decalfx.Projector{Layers: 1 << layer, Reaches: 1, Source: decalfx.Source{Effect: spill}},
		}
		if effect.Effect.Has(decalfx.PostHook) {
			scene.PostEffects = append(scene.PostEffects, displayed(effect))
		} else { // the paint runs out from behind the frame
			effect.Volume = true
			wall = affected(wall, effect)
			reach.Transform = asset.At(0, 0.87, 0).Scaled(1.2, 0.68, 0.3).In(at)
			reach.Projector = &decalfx.Projector{Layers: 1 << layer, Reaches: 1, Source: decalfx.Source{UVs: true}}
		}
		room.bay(at, wall)
		room.hang(at, e.canvas)
		e.subject(room.plinth(at))
		scene.Things = append(scene.Things, reach, camera(e.effect, 46, kit.Aim(-0.3, 1.7, 4.5, 0.1, 1.72, 0).In(at)))
	}
	scene.Things = append(scene.Things, &script.Thing{Transform: origin, Model: room.Model()})
	return scene
}
