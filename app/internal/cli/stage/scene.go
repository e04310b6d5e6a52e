package stage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/sh"
)

// Scene is a scene that has been opened. It keeps what it works out, so one goroutine uses it at a time.
type Scene struct {
	// Name is what it was opened by.
	Name   string
	Script *script.Scene

	cameras []*script.Tracker
	// main is the first view on the screen.
	main     script.View
	playing  []*script.Thing // those whose models play a clip
	variants []string

	bounds map[string]asset.Box // by Options.Animation
	skies  map[SkyChoice]*script.Sky
	bakes  map[string]*sh.Baked  // by Options.Probes
	luts   map[string]*asset.LUT // by LookChoice.LUT
}

// Options say how a scene is shown. With the zero value it is shown as it was written.
type Options struct {
	// Camera names the camera of the main view, which is the first on the screen. By default that
	// is the view's own, else the scene's first, else one that frames the scene.
	Camera string
	// Free, if not nil, takes the place of that camera.
	Free *Shot
	// Animation is a clip's name, or [asset.AllClips], for each animated model that has it.
	Animation string
	// Variant names one of [Scene.Variants], for each model that has it.
	Variant string
	// Sky and AA are chosen once, by [Scene.Mount].
	Sky SkyChoice
	GI  engine.GI
	// Probes is the path of a baked file, to use in place of the scene's own probes.
	Probes string
	// Exposure, if not nil, Look and Debug apply to the views on the screen.
	Exposure *float32
	Look     LookChoice
	Debug    engine.Debug
	// Scale, if not 0, applies to those too, and AA, if not nil, to every view.
	Scale   float32
	AA      *engine.AA
	Disable engine.Feature
	Raster  engine.Raster
	Quality engine.Quality
}

func newScene(name string, content *script.Scene) *Scene {
	s := &Scene{
		Name: name, Script: content, main: content.Screen()[0],
		bounds: map[string]asset.Box{}, skies: map[SkyChoice]*script.Sky{}, bakes: map[string]*sh.Baked{}, luts: map[string]*asset.LUT{},
	}
	for _, c := range content.Cameras() {
		s.cameras = append(s.cameras, &script.Tracker{Camera: c})
	}
	for _, thing := range content.Things {
		if thing.Animation.Poses() {
			s.playing = append(s.playing, thing)
		}
	}
	s.variants = variantsOf(content.Things)
	return s
}

// Check reports a camera, a clip or a variant that the scene lacks, or a sky, probes or a LUT that cannot be loaded.
// It also does the slow work that the first tick with these options would otherwise do.
func (s *Scene) Check(o Options) error {
	camera, err := s.mainCamera(o)
	if err == nil {
		err = cmp.Or(s.checkAnimation(o.Animation), s.checkVariant(o.Variant))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	if camera == nil && o.Free == nil {
		s.Bounds(o.Animation)
	}
	if _, err := s.baked(o.Probes); err != nil {
		return err
	}
	if _, err := s.lut(o.Look.LUT); err != nil {
		return err
	}
	_, err = s.sky(o.Sky)
	return err
}

// Clips lists the first clip of each name that [Options.Animation] takes.
func (s *Scene) Clips() (clips []asset.Clip) {
	listed := map[string]bool{}
	for _, thing := range s.playing {
		for _, clip := range thing.Model.Clips {
			if !listed[clip.Name] {
				clips, listed[clip.Name] = append(clips, clip), true
			}
		}
	}
	return clips
}

func (s *Scene) checkAnimation(name string) error {
	if name == "" || name == asset.AllClips || slices.ContainsFunc(s.playing, func(t *script.Thing) bool { return hasClip(t.Model, name) }) {
		return nil
	}
	var names []string
	for _, clip := range s.Clips() {
		names = append(names, clip.Name)
	}
	return fmt.Errorf("no animation is named %q; the scene has %q", name, names)
}

func hasClip(model *asset.Model, name string) bool {
	return name == asset.AllClips || slices.ContainsFunc(model.Clips, func(c asset.Clip) bool { return c.Name == name })
}

// animation returns what a thing plays when the options ask for a clip.
func animation(thing *script.Thing, clip string) script.Animation {
	a := thing.Animation
	if a.Poses() && hasClip(thing.Model, clip) {
		a.Clip, a.Mix = clip, nil
	}
	return a
}
