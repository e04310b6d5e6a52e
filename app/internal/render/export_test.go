package render

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/sh/shgpu"
)

func (r *Renderer) Billboards() *particle.Billboards { return r.billboards }

func (r *Renderer) Instances() *wgpu.Buffer { return r.scene.Culler.Instances() }

// Capture draws some captures within a box, in one frame that has no view.
func (r *Renderer) Capture(commands *command.Frame, within asset.Box, captures ...shgpu.Capture) error {
	c := r.context
	return c.Submit(commands, func() {
		views := append(slices.Clone(r.views.chosen), r.capture.Aim(within, within))
		shadows := r.shadow.Draw(c, r.shadow.Plan(c, views, r.World.TakeCasters()), r.billboards.Casters())
		r.scene.UploadLights(c)
		for _, faces := range captures {
			r.capture.Faces(c, shadows, faces)
		}
	})
}
