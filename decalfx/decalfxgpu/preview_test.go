package decalfxgpu

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx/graph"
)

func TestEveryKindOfNodeHasAPreviewThatCompiles(t *testing.T) {
	g := &graph.Graph{Name: "all", Nodes: map[string]graph.Node{}}
	for _, kind := range graph.Kinds() {
		node := graph.Node{Kind: kind.Name, Inputs: map[string]graph.Input{}}
		for _, port := range kind.Inputs {
			if !port.Optional {
				node.Inputs[port.Name] = graph.Input{Value: []float32{0.5}}
			}
		}
		switch kind.Name {
		case "subgraph":
			continue
		case "parameter":
			node.Default = []float32{1, 2}
		case "ramp":
			node.Stops = []graph.Stop{{At: 0, Value: []float32{0}}, {At: 1, Value: []float32{1}}}
		case "code":
			node.Code, node.Size = "return decal_texture(0u, decal_mesh().uv);", 4
		}
		g.Nodes[kind.Name] = node
	}
	survey, err := g.Survey(nil)
	require.NoError(t, err)
	for name, node := range survey.Nodes {
		assert.GreaterOrEqual(t, node.Tile, 0, "%s: %v", name, node.Err)
	}
	assert.NoError(t, newDecals(t).Compile(survey.Preview))
}
