package render

import (
	"cmp"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/gpu"
)

func (r *Renderer) drawViewUI(c *frame.Context, v *frame.View, picture gpu.Target) {
	switch {
	case !v.Runs(command.PassUI):
	case v.Target != nil:
		r.drawUI(c, v.UI, 1, picture)
	default:
		r.drawUI(c, v.UI, c.PixelsPerPoint, picture)
	}
}

func (r *Renderer) drawUI(c *frame.Context, elements []ui.Element, pixelsPerPoint float32, onto gpu.Target) {
	if len(elements) > 0 {
		cost := frame.Must(r.ui.Draw(c.Encoder(), c.Timer, onto, elements, cmp.Or(pixelsPerPoint, 1)))
		c.Counters.DrawCalls += cost.DrawCalls
		c.Counters.BytesUploaded += cost.BytesUploaded
	}
}
