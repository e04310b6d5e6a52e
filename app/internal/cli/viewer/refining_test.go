package viewer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

func TestTheSignShowsOnlyWhileTheLightGetsCloser(t *testing.T) {
	var sign refining
	for _, c := range []struct {
		now   float64
		share float32
		shown bool
	}{{0.1, 0.1, false}, {1, 0.5, true}, {2, 1, false}, {2.1, 0.2, false}, {3, 0.3, true}, {4, 0.2, true}, {7, 0.3, false}} {
		assert.Equal(t, c.shown, sign.follow(c.share, c.now), "at %v s", c.now)
	}
}

func TestGSwitchesIndirectLightOffAndBack(t *testing.T) {
	for first, want := range map[engine.GI][2]engine.GI{
		engine.GICaptured: {engine.GIOff, engine.GICaptured}, engine.GIOff: {engine.GITraced, engine.GIOff},
	} {
		r := newRig(t, Config{Scene: everything, Options: stage.Options{GI: first}}).loaded()
		for _, source := range want {
			r.tap('G')
			assert.Equal(t, source, r.options.GI)
		}
	}
}
