package stage

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// How many moments stand for a whole clip, each of which visits every vertex, and for a whole motion.
const clipSamples, motionSamples = 16, 64

// Bounds returns the box around the scene's meshes, wherever their motions and clips take them, for
// an [Options.Animation]. It is not [asset.Box.Finite] if there are none.
func (s *Scene) Bounds(clip string) asset.Box {
	whole, known := s.bounds[clip]
	if known {
		return whole
	}
	type playing struct {
		model *asset.Model
		clip  string
	}
	whole, models := aabb.Empty(), map[playing]asset.Box{}
	for _, thing := range s.Script.Things {
		if thing.Model == nil {
			continue
		}
		key := playing{thing.Model, animation(thing, clip).Clip}
		if _, known := models[key]; !known {
			models[key] = swept(key.model, key.clip)
		}
		for i := 0; i == 0 || i <= motionSamples && thing.Moves(); i++ {
			at := thing.At(s.Script.Seconds * float64(i) / motionSamples).Transform
			if placed := models[key].Transformed(at.Matrix()); placed.Finite() {
				whole = whole.Union(placed)
			}
		}
	}
	s.bounds[clip] = whole
	return whole
}

// swept returns the box around a model all through a clip.
func swept(model *asset.Model, clip string) asset.Box {
	var duration float64
	for i := range model.Clips {
		if clip == asset.AllClips || clip == model.Clips[i].Name {
			duration = max(duration, model.Clips[i].Duration())
		}
	}
	box := aabb.Empty()
	for i := 0; i == 0 || i <= clipSamples && duration > 0; i++ {
		play := asset.Play{Clip: clip, Seconds: duration * float64(i) / clipSamples, Once: true}
		if posed := model.Bounds(asset.Pose{Play: play}); posed.Finite() {
			box = box.Union(posed)
		}
	}
	return box
}
