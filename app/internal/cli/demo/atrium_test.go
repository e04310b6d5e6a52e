package demo

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The sun moves, so every triangle is drawn again into each cascade in every frame.
func TestAtriumIsLightEnoughForAMovingSun(t *testing.T) {
	scene, triangles := atrium(), 0
	for _, node := range scene.Things[0].Model.Nodes {
		for _, part := range node.Parts {
			triangles += len(node.Copies) * len(part.Mesh.Indices) / 3
		}
	}
	assert.Less(t, triangles, 160_000)

	at := func(seconds float64) float32 {
		return scene.Sky.At(seconds).Light.Transform.Forward().X()
	}
	assert.InDelta(t, -at(0), at(scene.Seconds/2), 1e-5, "it crosses the court")
	assert.InDelta(t, at(0), at(scene.Seconds), 1e-5, "and comes back")
	assert.Greater(t, at(0), float32(0.3))
}
