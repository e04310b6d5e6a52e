package still

import (
	"context"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/app/internal/render/indirect"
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

// Fewer rounds than this leave blotches.
const fewestRounds = 6

// gatherFor returns the present sample's budget. The first starts afresh, so the picture owes nothing to earlier ones.
func (s *Camera) gatherFor(f *command.Frame) indirect.Budget {
	first, later := max(s.config.Rounds, 1), 1
	if affordable := s.config.PixelRounds / max(f.Width*f.Height, 1); s.config.PixelRounds > 0 && affordable < first+s.mean.samples {
		first, later = max(min(affordable, 2*first), fewestRounds), 0
	}
	switch {
	case s.mean.again:
		return indirect.Budget{Rays: s.config.Rays}
	case s.mean.sample == 0:
		return indirect.Budget{Rays: s.config.Rays, Rounds: first, Cut: true}
	}
	return indirect.Budget{Rays: s.config.Rays, Rounds: later}
}
