package rehearsal

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/sh"
)

// Setting is what loaded things will be shown with. Places and ids do not matter.
type Setting struct {
	Modes       []Mode
	Views       []command.View
	Lights      []asset.Light
	Projectors  []decalfx.Projector
	PostEffects []command.PostEffect
}

// Mode is the switches of a whole frame.
type Mode struct {
	GI      command.GI
	Baked   *sh.Baked
	Disable command.Feature
	Raster  command.Raster
	// Physical says that the sky is an atmosphere, and Hazy that it has haze.
	Physical, Hazy, Foggy bool
}

// conditions is a [Setting] without duplicates, and the features that both renderers expect. A pipeline may depend on any
// of it.
type conditions struct {
	modes      []Mode
	views      []command.View
	lights     []lightKind
	projectors []decalfx.Projector
	posts      []command.PostEffect

	outlook  gpuscene.Outlook
	traits   world.Traits
	programs []*material.Program
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// newConditions also tells the live scene to expect their features.
func newConditions(scene *gpuscene.Scene, c *inventory, setting Setting) (_ *conditions, err error) {
	s, permutations := &conditions{}, c.permutations()
	for _, mode := range setting.Modes {
		s.modes = appendNew(s.modes, mode)
	}
	s.addViews(setting.Views)
	s.addDecals(setting, scene.Materials.Listeners())
	for i := range setting.Lights {
		s.addLight(kindOfLight(&setting.Lights[i]))
	}
	var kinds []world.Kind
	for _, p := range permutations {
		if s.addPermutation(p); p.hasPart {
			kinds = append(kinds, p.part)
		}
	}
	scene.World.Expect(kinds)
	s.traits = scene.World.Traits()

	o := &s.outlook
	o.Blends, o.Clear = s.traits.Blends, (s.traits.Solid|s.traits.Blended)&(material.Glass|material.Translucent) != 0
	o.Probes = o.Probes || scene.World.NeedsProbes() || slices.ContainsFunc(s.modes, func(m Mode) bool { return m.Foggy })
	if slices.ContainsFunc(s.modes, s.hasProbes) {
		o.Needs |= lights.NeedsProbes
	}
	s.outlook, err = scene.Expect(s.outlook)
	return s, err
}

func (s *conditions) hasProbes(m Mode) bool {
	f := command.Frame{Lighting: command.Lighting{GI: m.GI, Baked: m.Baked}, Disable: m.Disable}
	return m.GI != command.GIOff && (s.outlook.Probes || !f.Traces())
}

func (s *conditions) addPermutation(p permutation) {
	o := &s.outlook
	if p.light.present {
		s.addLight(p.light)
	}
	if p.emitter.present && !p.hasPart {
		o.Billboards, o.Probes = true, o.Probes || p.emitter.lit
	}
	if p.part.Program != nil {
		s.programs = appendNew(s.programs, p.part.Program)
	}
	if p.part.Cuts && !p.emitter.present { // rays do not meet particles
		o.Cuts = appendNew(o.Cuts, p.part.Program)
	}
}

func (s *conditions) addLight(kind lightKind) {
	s.outlook.Needs |= kind.needs
	kind.needs &= lights.NeedsShadows
	s.lights = appendNew(s.lights, kind)
}

// screen is large enough for a few levels of every pyramid. Like most screens its sides are no powers of two, which
// some drivers compile for.
var screen = image.Rect(0, 0, 44, 28)

func (s *conditions) addViews(views []command.View) {
	if len(views) == 0 {
		views = []command.View{{Look: command.DefaultLook}}
	}
	for _, v := range views {
		view := command.View{
			ID: command.ID(1 + len(s.views)), Camera: asset.Camera{FovY: 1, Near: 0.05}, Transform: asset.At(0, 0, 3), Rect: screen, Layers: command.AllLayers,
			Skip: v.Skip, Look: v.Look, AA: v.AA, Scale: v.Scale, Debug: v.Debug,
		}
		if v.Exposure != nil {
			view.Exposure = new(float32)
		}
		if !slices.ContainsFunc(s.views, func(other command.View) bool { return alike(view, other) && view.Look == other.Look }) {
			s.views = append(s.views, view)
		}
	}
}

// alike leaves out the look and the scale, which games change in every tick.
func alike(a, b command.View) bool {
	return a.Skip == b.Skip && a.AA == b.AA && a.Debug == b.Debug && (a.Exposure == nil) == (b.Exposure == nil)
}

// addDecals adds a projector for each layer that an effect listens to, as one is bound to come.
func (s *conditions) addDecals(setting Setting, materials []material.Listener) {
	for _, p := range setting.Projectors {
		s.addProjector(p)
	}
	for _, post := range setting.PostEffects {
		post.Params, post.Image, post.Limited, post.View = decalfx.Params{}, nil, false, 0
		if s.posts = appendNew(s.posts, post); !post.Everywhere {
			s.addProjector(decalfx.Projector{Layers: 1 << post.Layer})
		}
	}
	for _, l := range materials {
		if l.Effect != nil {
			s.addProjector(decalfx.Projector{Layers: 1 << l.Layer})
		}
	}
}

func (s *conditions) addProjector(p decalfx.Projector) {
	kind := decalfx.Projector{
		WorldFromShape: mgl32.Scale3D(2, 2, 2), Layers: p.Layers, Reaches: p.Receivers(), Paint: decalfx.Paint{Color: p.Paint != decalfx.Paint{}},
	}
	if p.AngleFade != (decalfx.AngleFade{}) {
		kind.AngleFade = decalfx.AngleFade{StartRadians: 1, EndRadians: 2}
	}
	if s.projectors = appendNew(s.projectors, kind); p.Source.Effect != nil {
		s.outlook.Sources = appendNew(s.outlook.Sources, p.Source.Effect)
	}
}

// equal reports whether what was compiled under other conditions serves for these.
func (s *conditions) equal(other *conditions) bool {
	return other != nil && s.traits == other.traits && s.outlook.Equal(&other.outlook) && slices.Equal(s.programs, other.programs) &&
		slices.Equal(s.modes, other.modes) && slices.EqualFunc(s.views, other.views, alike) && sameSet(s.lights, other.lights) &&
		sameSet(s.projectors, other.projectors) && sameSet(s.posts, other.posts)
}

func sameSet[T comparable](a, b []T) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(item T) bool { return !slices.Contains(b, item) })
}
