package scenefile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestShapesAndModelsHaveLevels(t *testing.T) {
	fsys := folder(t)
	hutFile := fsys["scenes/parts/hut.gltf"]
	hutFile.Data = []byte(strings.NewReplacer(`"Hut", "mesh": 0`, `"Hut", "mesh": 1`, `"animations"`, `"extras"`).Replace(string(hutFile.Data))) // rigid
	scene, _, err := loadText(fsys, `version = 1
[[shape]]
name = "ball"
type = "sphere"
lod = [{ below = 0.2, sides = 8 }, { below = 0.1, material = { roughness = 0.25 } }, { below = 0.01 }]
[[shape]]
name = "plain"
type = "sphere"
[[model]]
name = "hut"
file = "parts/hut.gltf"
lod = [{ below = 0.1, file = "parts/hut.gltf" }]
effects = [{ shader = "cutout" }]
[[projector]]
[[model]]
name = "whole"
file = "parts/hut.gltf"
`)
	require.NoError(t, err)
	things := byName(scene)
	assert.Empty(t, things["plain"].Model.Nodes[0].Levels)
	ball := things["ball"].Model.Nodes[0].Levels
	require.Len(t, ball, 3)
	assert.Equal(t, asset.Sphere(8), ball[0].Parts[0].Mesh)
	assert.Same(t, ball[0].Parts[0].Mesh, ball[1].Parts[0].Mesh)
	assert.InDelta(t, 0.25, ball[1].Parts[0].Material.Roughness, 0)
	assert.Equal(t, asset.Level{Below: 0.01}, ball[2])

	hut, whole := things["hut"].Model, things["whole"].Model
	require.NoError(t, hut.Validate())
	assert.Equal(t, whole.Bounds(asset.Pose{}), hut.Bounds(asset.Pose{}))
	root := hut.Nodes[len(hut.Nodes)-1]
	require.Len(t, root.Levels, 1)
	for _, part := range root.AllParts() {
		assert.Len(t, part.Material.Effects, 1)
	}
}
