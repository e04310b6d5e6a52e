package asset

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
)

func TestFaultyLevelsAreRefused(t *testing.T) {
	for cause, levels := range map[string][]Level{
		"Levels[1].Below is 0.2":     {{Below: 0.1}, {Below: 0.2}},
		"Levels[0].Below is NaN":     {{Below: float32(math.NaN())}},
		"the limit is 7":             make([]Level, 8),
		"both a mesh and a material": {{Below: 0.1, Parts: []Part{{}}}},
	} {
		model := NewModel(Quad(), NewMaterial(mgl32.Vec3{}, 1))
		model.Nodes[0].Levels = levels
		assert.ErrorContains(t, model.Validate(), cause)
	}
}
