package engine

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// checkLens reports a lens that is set up wrongly. One that is not finite is no faulty command: see sees.
func checkLens(c asset.Camera) error {
	if !precise.Finite(c.FovY, c.HalfHeight, c.Near, min(c.Far, math.MaxFloat32)) {
		return nil
	}
	return c.Validate()
}

// sees reports whether a view can form a picture. One that cannot is left out, and the run goes on.
func sees(v *command.View) bool {
	at := &v.Transform
	return v.Camera.Validate() == nil && precise.Finite(at.Position.Len(), at.Rotation.Len()) && (v.Exposure == nil || precise.Finite(*v.Exposure)) &&
		finiteLook(&v.Look)
}

func (p *presenter) warnOfBlindViews() {
	if p.interpolator.blind && !p.warnedBlind {
		p.warnedBlind = true
		p.engine.config.Warn("a view is left out: its camera has no size, or it has a number that is not finite")
	}
}
