package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/sh"
)

// GI is a source of indirect light.
type GI uint8

// The sources.
const (
	// GITraced lights probes by tracing rays.
	GITraced GI = iota
	// GICaptured renders a cubemap at each probe, which is slower.
	GICaptured
	// GIOff lets the sky light everything, with nothing in its way.
	GIOff
)

var giNames = names[GI]{"traced", "captured", "off"}

// String returns the source's name.
func (g GI) String() string { return giNames.of(g) }

// MarshalText writes the source's name.
func (g GI) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads a source's name.
func (g *GI) UnmarshalText(text []byte) error { return giNames.read(string(text), g) }

func (s *Settings) lighting() render.Lighting {
	switch s.GI {
	case GITraced:
		return render.Lighting{GI: render.GITraced, Probes: s.Probes, Baked: s.Baked}
	case GICaptured:
		return render.Lighting{GI: render.GICaptured, Probes: s.Probes, Baked: s.Baked}
	}
	return render.Lighting{}
}

// Bake lets the present moment's indirect light converge, and returns it for [Settings.Baked].
func (h *Headless) Bake(ctx context.Context) (baked *sh.Baked, err error) {
	err = h.render(func(frame *render.Frame) (err error) {
		if frame.GI == render.GIOff {
			return errors.New("there is nothing to bake with GI off")
		}
		fresh := *frame
		fresh.Baked = nil
		baked, err = h.presenter.renderer.Bake(ctx, &fresh)
		return err
	})
	return baked, err
}

// checkBaked warns once of probes that were baked from another scene, when all of this one has loaded.
func (p *presenter) checkBaked() {
	baked := p.interpolator.Baked
	if baked == nil || baked == p.checked || p.uploads.loading() {
		return
	}
	if p.checked = baked; p.renderer.BakedElsewhere(baked) {
		p.engine.config.Warn(cmp.Or(baked.Name, "Settings.Baked") + ": the probes were baked from a different scene, so their light may be wrong; bake them again")
	}
}
