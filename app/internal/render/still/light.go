package still

import (
	"context"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gi"
)

// SettleLight relights the probes, and draws no view, until they have converged.
func (s *Camera) SettleLight(ctx context.Context, f *command.Frame) error {
	if f.GI == command.GIOff {
		return nil
	}
	// The first step relights one probe, which is enough to learn whether anything has changed.
	for first, probes := true, 1; ; first, probes = false, s.config.ProbesAStep {
		budget := gi.Budget{Probes: probes, Faces: gi.CubeFaces, Exact: true}
		if err := s.renderer.Render(f, render.Options{Light: budget, NoViews: true}); err != nil {
			return err
		}
		if s.renderer.Wait(); first {
			s.renderer.GI().Restart()
		}
		share := s.renderer.GI().Progress()
		if s.config.Progress != nil && (share < 1 || !first) {
			s.config.Progress(share)
		}
		if err := context.Cause(ctx); err != nil || share == 1 {
			return err
		}
	}
}
