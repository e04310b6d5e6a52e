package graph

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASurveyFindsEachNodesSizeAndFault(t *testing.T) {
	g, err := Parse("mine.toml", []byte(`version = 1
		[node]
		tint = { kind = "parameter", default = [1, 0, 0], range = [0, 2] }
		dim = { kind = "multiply", in.a = "tint", in.b = 0.5 }
		lacking = { kind = "add", in.a = 1 }
		after = { kind = "abs", in.a = "lacking" }
		ring = { kind = "abs", in.a = "ring" }`))
	require.NoError(t, err)
	s, err := g.Survey(nil)
	require.NoError(t, err)
	assert.Equal(t, []Port{{Name: "value", Size: 3}}, s.Nodes["dim"].Outputs)
	assert.Equal(t, []int{0, 1, -1, -1}, []int{s.Nodes["dim"].Tile, s.Nodes["tint"].Tile, s.Nodes["after"].Tile, s.Nodes["ring"].Tile})
	assert.ErrorContains(t, s.Nodes["lacking"].Err, "input b is missing")
	assert.ErrorContains(t, s.Nodes["ring"].Err, "back to itself")
	assert.Nil(t, s.Nodes["after"].Err)
	assert.Equal(t, [2]float32{0, 2}, s.Preview.Params()[0].Range)
}
