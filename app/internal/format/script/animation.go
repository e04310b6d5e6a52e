package script

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
)

// Animation says how a model's clips play. The zero value is the model at rest.
type Animation struct {
	Clip string
	// The clip is Start seconds in at time 0, and advances Speed seconds each second.
	Start, Speed float64
	Once         bool
	// Mix, if not nil, is the one at time 0. Each of its clips advances at its own Speed, which may be 0.
	Mix *asset.Mix
}

// Poses reports whether the model is other than at rest.
func (a Animation) Poses() bool { return a.Clip != "" || a.Mix != nil }

// At returns the model's pose at a moment.
func (a Animation) At(seconds float64) asset.Pose { return a.In(new(kept.Mixes), seconds) }

// In is like At, but takes the memory for a mix from a store.
func (a Animation) In(store *kept.Mixes, seconds float64) (pose asset.Pose) {
	if a.Clip != "" {
		pose.Play = asset.Play{Clip: a.Clip, Seconds: a.Start + a.Speed*seconds, Once: a.Once}
	}
	if pose.Mix = store.Copy(a.Mix); pose.Mix != nil {
		for _, layer := range pose.Mix.Layers {
			for i := range layer.Clips {
				layer.Clips[i].Seconds += layer.Clips[i].Speed * seconds
			}
		}
	}
	return pose
}

// FirstClip returns what a model plays by default.
func FirstClip(model *asset.Model) Animation {
	if len(model.Clips) == 0 {
		return Animation{}
	}
	return Animation{Clip: model.Clips[0].Name, Speed: 1}
}
