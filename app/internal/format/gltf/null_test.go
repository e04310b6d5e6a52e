package gltf

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNullInAListIsAnErrorThatNamesItsPlace(t *testing.T) {
	const object, index = ": expected an object, found null", ": expected a whole number, found null"
	files := map[string]*file{
		"meshes[0].primitives[0]" + object:                  newFile().set("meshes", `[{"primitives":[null]}]`),
		"meshes[0].primitives[0].targets[1]" + object:       newFile().primitive(`"attributes":{"POSITION":0},"targets":[{},null]`),
		"animations[0].channels[0]" + object:                newFile().set("animations", `[{"channels":[null]}]`),
		"animations[0].samplers[0]" + object:                newFile().set("animations", `[{"samplers":[null]}]`),
		"extensions.KHR_lights_punctual.lights[0]" + object: newFile().light("null"),
		"nodes[2]" + object:                                 newFile().set("nodes", `[{"mesh":0.0e0,"extras":[null]},{},null]`),
		"nodes[1].children[0]" + index:                      newFile().set("nodes", `[{},{"children":[null]}]`),
		"nodes[1].extensions.MSFT_lod.ids[0]" + index:       newFile().set("nodes", `[{},{"extensions":{"MSFT_lod":{"ids":[null]}}}]`),
		"scenes[0].nodes[0]" + index:                        newFile().set("scenes", `[{"nodes":[null]}]`),
		"skins[0].joints[1]" + index:                        newFile().set("skins", `[{"joints":[0,null]}]`),
	}
	for _, list := range []string{
		"scenes", "nodes", "cameras", "meshes", "skins", "animations", "accessors", "bufferViews", "buffers", "materials", "textures", "samplers", "images",
	} {
		files[list+"[1]"+object] = newFile().set(list, "[{},\n null ]")
	}
	for want, f := range files {
		_, _, err := f.loadBytes(f.glb())
		assert.EqualError(t, err, want)
	}
}

func TestNullIsHarmlessWhereNothingIsRead(t *testing.T) {
	model := positionsFile(`"bufferView":0,"min":[null,null,null]`).set("skins", "null").
		set("nodes", `[{"name":"[null,null]","mesh":0,"camera":null,"extras":{"a":[null]},"extensions":{"X_y":{"b":[null]}}}]`).load(t)
	assert.Equal(t, "[null,null]", model.Nodes[0].Name)
	assert.Equal(t, triangle, model.Nodes[0].Parts[0].Mesh.Positions)
}
