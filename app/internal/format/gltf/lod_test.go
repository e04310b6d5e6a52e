package gltf

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// levelled has a first node with some ids and other fields, and then more nodes.
func levelled(ids, fields, others string) *file {
	return newFile().set("extensionsRequired", `["MSFT_lod"]`).set("nodes", `[{"extensions":{"MSFT_lod":{"ids":[%s]}},%s},%s]`, ids, fields, others)
}

func covering(sizes string) string { return `"mesh":0,"extras":{"MSFT_screencoverage":` + sizes + `}` }

func TestLevelsTakeTheirSizesFromTheCoverage(t *testing.T) {
	for fields, want := range map[string][]float32{
		covering("[0.5,0.2,0.01]"): {0.5, 0.2, 0.01},
		covering("[0.5,0.2,0]"):    {0.5, 0.2},
		covering("[0.5,0.2]"):      {0.5, 0.2},
		`"mesh":0,"extras":7`:      {0.25, 0.125},
	} {
		model := levelled("1,2", fields+`,"translation":[5,0,0]`, `{"mesh":0},{"mesh":0,"translation":[5,0,0]}`).load(t)
		require.NoError(t, model.Validate())
		require.Len(t, model.Nodes, 1, "levels are not in the scene")
		node := model.Nodes[0]
		require.Len(t, node.Levels, len(want))
		for i, level := range node.Levels {
			if assert.Equal(t, want[i], level.Below); i < 2 {
				assert.Same(t, node.Parts[0].Mesh, level.Parts[0].Mesh)
			} else {
				assert.Empty(t, level.Parts)
			}
		}
	}
}

func TestALevelMayBeAHierarchy(t *testing.T) {
	model := levelled("2", `"children":[1],"translation":[1,0,0]`,
		`{"mesh":0,"translation":[0,2,0]},{"children":[3],"translation":[4,0,0]},{"mesh":0,"scale":[-2,1,1]}`).load(t)
	require.NoError(t, model.Validate())
	assert.Empty(t, model.Nodes[1].Parts)
	node := model.Nodes[0]
	assert.Equal(t, asset.Box{Min: mgl32.Vec3{0, 2, 0}, Max: mgl32.Vec3{1, 3, 0}}, node.Parts[0].Mesh.Bounds())
	mirrored := node.Levels[0].Parts[0].Mesh
	assert.Equal(t, asset.Box{Min: mgl32.Vec3{1, 0, 0}, Max: mgl32.Vec3{3, 1, 0}}, mirrored.Bounds())
	a, b, c := mirrored.Positions[mirrored.Indices[0]], mirrored.Positions[mirrored.Indices[1]], mirrored.Positions[mirrored.Indices[2]]
	assert.Positive(t, b.Sub(a).Cross(c.Sub(a)).Z(), "its front stays its front")
}

func TestLevelsShareTheCopiesOfTheFinest(t *testing.T) {
	f := newFile().set("nodes", `[{"mesh":0,"extensions":{"MSFT_lod":{"ids":[1]},"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}},{"mesh":0}]`)
	node := f.load(t).Nodes[0]
	assert.Len(t, node.Copies, 3)
	assert.Len(t, node.Levels, 1)
}

func TestLevelsThatFitNoNodeLeaveTheFinest(t *testing.T) {
	for why, f := range map[string]*file{
		"nodes[1] is not instanced as it is":    levelled("1", `"mesh":0`, `{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}`),
		"it has a skeleton of its own":          levelled("1", `"mesh":0`, `{"mesh":0,"skin":0}`).set("skins", `[{"joints":[1]}]`),
		"nodes[1] is both below it and a level": levelled("1", `"mesh":0,"children":[1]`, `{"mesh":0}`),
	} {
		node := f.load(t, why).Nodes[0]
		assert.Len(t, node.Parts, 1)
		assert.Empty(t, node.Levels)
	}
}

func TestDamagedLevelsAreRefused(t *testing.T) {
	const mesh = `{"mesh":0}`
	for _, c := range []struct {
		f     *file
		cause string
	}{
		{levelled("2", `"mesh":0`, mesh), "nodes[0]: MSFT_lod: ids: nodes[2]"},
		{levelled("-1", `"mesh":0`, mesh), "nodes[0]: MSFT_lod: ids: nodes[-1]"},
		{levelled("0", `"mesh":0`, mesh), "nodes[0]: MSFT_lod: its ids lead back to itself"},
		{levelled("1", `"mesh":0`, `{"children":[0]}`), "nodes[0]: MSFT_lod: its ids lead back to itself"},
		{levelled("1", `"mesh":0`, `{"extensions":{"MSFT_lod":{"ids":[0]}}}`), "nodes[1]: MSFT_lod: its ids lead back to itself"},
		{levelled("1,1,1,1,1,1,1,1", `"mesh":0`, mesh), "it has 8 ids, and the limit is 7"},
		{levelled("1", covering("[0.5,0.2,0.1]"), mesh), "has 3 numbers for 2 levels"},
		{levelled("1", covering("[0.1,0.2]"), mesh), "MSFT_screencoverage[1] is 0.2"},
		{levelled("1", covering(`"half"`), mesh), "is not a list of numbers"},
		{levelled("1", `"mesh":0`, `{"mesh":9}`), "nodes[0]: MSFT_lod: nodes[1]: meshes[9]"},
	} {
		_, _, err := c.f.loadBytes(c.f.glb())
		assert.ErrorContains(t, err, c.cause)
	}
}
