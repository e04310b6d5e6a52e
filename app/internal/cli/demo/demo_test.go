package demo

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestShadowsHas256ShadowedLightsOfWhichFewMove(t *testing.T) {
	lamps, moving := 0, 0
	for _, thing := range shadows().Things {
		for i := 0; thing.Model != nil && i < len(thing.Model.Nodes); i++ {
			if light := thing.Model.Nodes[i].Light; light != nil && !light.NoShadow && light.Kind != asset.Directional {
				if lamps++; thing.At(0).Transform.Position != thing.At(1).Transform.Position {
					moving++
				}
			}
		}
	}
	assert.Equal(t, 256, lamps)
	assert.Equal(t, 3, moving)
}
