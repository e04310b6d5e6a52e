package render

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
)

// capturePass draws cube faces for probes.
type capturePass struct {
	world worldView
}

func newCapturePass(scope *gpu.Scope, vs *views) *capturePass {
	p := &capturePass{world: worldView{views: vs}}
	scope.Adopt(&p.world)
	return p
}

// prepare comes before shadows are planned, in each frame that captures. Scene is the box around
// all that is drawn, and probes the box around the probes.
func (p *capturePass) prepare(scene, probes asset.Box) error { return p.world.aim(scene, probes) }

func (p *capturePass) submitted() { p.world.submitted() }
