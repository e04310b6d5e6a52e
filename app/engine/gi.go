package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/sh"
)

// Bake lets the present moment's indirect light converge, and returns it for [Settings.Baked].
func (h *Headless) Bake(ctx context.Context) (baked *sh.Baked, err error) {
	err = h.render(func(frame *command.Frame) (err error) {
		if frame.GI == command.GIOff {
			return errors.New("there is nothing to bake with GI off")
		}
		fresh := *frame
		fresh.Baked, fresh.Baking = nil, true
		if err := h.camera.SettleLight(ctx, &fresh); err != nil {
			return err
		}
		baked, err = h.presenter.renderer.GI().Bake()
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
	if p.checked = baked; p.renderer.GI().BakedElsewhere(baked) {
		p.engine.config.Warn(cmp.Or(baked.Name, "Settings.Baked") + ": the probes were baked from a different scene, so their light may be wrong; bake them again")
	}
}
