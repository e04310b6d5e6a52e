package session

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/decalfx"
)

// lastLayer is the one that a scene takes last.
const lastLayer engine.Layers = 1 << (decalfx.LayerCount - 1)

// GuideLayer returns the layer for what the editor draws in the scene, which none of the scene's monitors sees. It is 0 if they see all.
func (s *Session) GuideLayer() engine.Layers { return s.live.shown.guides }

// reserveGuides takes that layer from a reading's off-screen views.
func reserveGuides(read *scenefile.Edited) engine.Layers {
	read.Scene.Views = slices.Clone(read.Scene.Views)
	for i := range read.Scene.Views {
		switch view := &read.Scene.Views[i]; {
		case view.Target == nil:
		case len(read.Layers) == decalfx.LayerCount:
			return 0
		default:
			view.Layers = cmp.Or(view.Layers, engine.AllLayers) &^ lastLayer
		}
	}
	return lastLayer
}
