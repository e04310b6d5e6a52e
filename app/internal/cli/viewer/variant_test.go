package viewer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

func TestAKeyCyclesTheVariantsOfAStillModel(t *testing.T) {
	r := newRig(t, Config{Scene: "../../format/scenefile/testdata/version1/variant.toml", Options: stage.Options{GI: engine.GIOff}}).loaded()
	after := func(keys ...engine.Key) string {
		r.tap(keys...)
		r.play(3 * tickTime)
		return r.options.Variant + " " + r.seen(60, 2)
	}
	assert.Equal(t, []string{" red", "stop red", "go green", " red", "go green"}, []string{after(), after('M'), after('M'), after('M'), after(engine.KeyShift, 'M')})
}
