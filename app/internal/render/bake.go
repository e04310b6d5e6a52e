package render

import (
	"context"

	"github.com/sconce3d/sconce/sh"
)

// settleLight renders the probes alone, until they have converged.
func (r *Renderer) settleLight(ctx context.Context, frame *Frame) error {
	if frame.GI == GIOff {
		return nil
	}
	// A glance finds out whether anything has changed.
	for t := (take{still: true, light: true, glance: true}); ; t.glance = false {
		if err := r.render(frame, t); err != nil {
			return err
		}
		if r.Wait(); t.glance && r.around.Probes.Progress() < 1 {
			r.around.Probes.Restart()
		}
		share := r.gi.progress()
		if r.progress != nil && (share < 1 || !t.glance) {
			r.progress(share)
		}
		if err := context.Cause(ctx); err != nil || share == 1 {
			return err
		}
	}
}

// Bake lets a frame's indirect light converge, and reads it back.
func (r *Renderer) Bake(ctx context.Context, frame *Frame) (*sh.Baked, error) {
	if err := r.settleLight(ctx, frame); err != nil {
		return nil, err
	}
	baked, err := r.around.Probes.Read()
	if err != nil {
		return nil, err
	}
	baked.Scene, baked.Reflections = r.fingerprint().bytes(), r.around.Reflections.Probes()
	return baked, nil
}
