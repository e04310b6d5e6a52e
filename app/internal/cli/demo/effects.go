package demo

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
)

// must is for effects that are part of the program, which tests have parsed.
func must(effect *decalfx.Effect, err error) *decalfx.Effect {
	if err != nil {
		panic(err)
	}
	return effect
}

// listen returns a built-in effect that listens to a layer.
func listen(name string, layer int, params decalfx.Params) decalfx.Listener {
	return decalfx.Listener{Effect: must(effects.Get(name)), Layer: layer, Params: params}
}

var defaults decalfx.Params

// affected returns a copy of a material with an effect.
func affected(material *asset.Material, effect decalfx.Listener) *asset.Material {
	m := *material
	m.Effects = []decalfx.Listener{effect}
	return &m
}

// displayed returns a post effect on the picture as it is displayed.
func displayed(effect decalfx.Listener) script.PostEffect {
	return script.PostEffect{PostEffect: engine.PostEffect{Listener: effect, AfterToneMapping: true}}
}
