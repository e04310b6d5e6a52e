// Package script says what a scene holds and how it moves. Scene files, glTF files and demos all
// become a [Scene], and package scene plays it on an engine.
package script

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/sh"
)

// Scene does not change once it has been built. Whoever wants to change one takes a [Scene.Clone].
type Scene struct {
	Things []*Thing
	// Views need not include one on the screen.
	Views []View
	// ScreenView is the view that fills it if they do not.
	ScreenView engine.View
	// PostEffects apply in this order, those before tone mapping first.
	PostEffects []PostEffect
	// EffectMotions change the Params of materials' effects. Each list is in the order of those, with nil for one that stays.
	EffectMotions map[*asset.Material][]Motion
	// Sky is nil if the scene has none.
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

// View is an engine's view, whose ID, lens and place are set when it is played.
type View struct {
	engine.View
	From Camera
	// Caption is written in its top left corner, if it has a Target.
	Caption string
}

// PostEffect is an engine's, whose View is set when it is played.
type PostEffect struct {
	engine.PostEffect
	// Cameras, if not nil, limits it to the views that look through the cameras of these names.
	Cameras []string
	// Move, if not nil, changes its Params.
	Move Motion
}
