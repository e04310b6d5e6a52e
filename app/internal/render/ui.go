package render

import (
	"cmp"

	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/gpu"
)

func (r *Renderer) recordViewUI(rec *recording, v *view) error {
	if !v.runs(UIPass) {
		return nil
	}
	scale := rec.frame.PixelsPerPoint
	if v.Target != nil {
		scale = 1
	}
	return r.recordUI(rec, r.screen.canvas(rec, v), v.UI, scale)
}

func (r *Renderer) recordScreenUI(rec *recording) error {
	return r.recordUI(rec, r.screen.target, rec.frame.UI, rec.frame.PixelsPerPoint)
}

func (r *Renderer) recordUI(rec *recording, onto gpu.Target, elements []ui.Element, pixelsPerPoint float32) error {
	if len(elements) == 0 || !rec.take.last() {
		return nil
	}
	cost, err := r.ui.Draw(rec.encoder, rec.timer, onto, elements, cmp.Or(pixelsPerPoint, 1))
	rec.counters.DrawCalls += cost.DrawCalls
	rec.counters.BytesUploaded += cost.BytesUploaded
	return err
}
