// Package script says what a scene holds and how it moves. Scene files, glTF files and demos all
// become a [Scene], and package stage plays it on an engine.
package script

import (
	"strconv"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/sh"
)

// Scene does not change once it has been built.
type Scene struct {
	Things []*Thing
	// Views need not include one on the screen.
	Views []View
	// ScreenView is the view that the stage adds if they do not.
	ScreenView engine.View
	// PostEffects apply in this order, those before tone mapping first.
	PostEffects []PostEffect
	// Sky is nil if the scene leaves it to the stage.
	Sky *Sky
	Fog Fog
	// Probes are placed by hand. The engine fills a list that is empty.
	Probes sh.Layout
	// Baked, if not nil, is their light.
	Baked *sh.Baked
	// Seconds is the time in which the things have been everywhere that their motions take them.
	Seconds float64
}

// OfModel returns the scene of one model, which plays its first clip.
func OfModel(model *asset.Model) *Scene {
	return &Scene{Things: []*Thing{{Transform: asset.At(0, 0, 0), Model: model, Animation: FirstClip(model)}}}
}

// View is an engine's view, whose ID, lens and place are left to the stage.
type View struct {
	engine.View
	From Camera
	// Caption is written in its top left corner, if it has a Target.
	Caption string
}

// PostEffect is an engine's, whose View is left to the stage.
type PostEffect struct {
	engine.PostEffect
	// Cameras, if not nil, limits it to the views that look through the cameras of these names.
	Cameras []string
}

// Camera is a thing's own camera, or one in its model.
type Camera struct {
	Lens  asset.Camera
	Thing *Thing
	Node  int // in the thing's model, or NoNode
}

// NoNode is the Node of a thing's own camera.
const NoNode = -1

// Cameras lists the scene's cameras. One whose name is missing or taken goes by its place in the list, from 0.
func (s *Scene) Cameras() (cameras []Camera) {
	taken := map[string]bool{"": true}
	add := func(lens *asset.Camera, thing *Thing, node int) {
		if lens == nil {
			return
		}
		c := Camera{*lens, thing, node}
		for number := len(cameras); taken[c.Lens.Name]; number++ {
			c.Lens.Name = strconv.Itoa(number)
		}
		cameras, taken[c.Lens.Name] = append(cameras, c), true
	}
	for _, thing := range s.Things {
		add(thing.Camera, thing, NoNode)
		for i := 0; thing.Model != nil && i < len(thing.Model.Nodes); i++ {
			add(thing.Model.Nodes[i].Camera, thing, i)
		}
	}
	return cameras
}
