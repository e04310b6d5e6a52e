package gltf

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// variedFile has three variants and materials, and a primitive for each list of mappings. They share all else.
func variedFile(first, second string) *file {
	const primitive = `{"attributes":{"POSITION":0},"material":0,"extensions":{"KHR_materials_variants":{"mappings":[%s]}}}`
	return newFile().set("materials", `[{"name":"a"},{"name":"b"},{"name":"c"}]`).
		set("extensions", `{"KHR_materials_variants":{"variants":[{"name":"x"},{"name":"x"},{}]}}`).
		set("meshes", `[{"primitives":[%s,%s]}]`, fmt.Sprintf(primitive, first), fmt.Sprintf(primitive, second))
}

func TestVariantsMapEachPrimitiveApart(t *testing.T) {
	f := variedFile(`{"material":1,"variants":[0,1]}`, `{"material":2,"variants":[1]}`)
	// The second level's meshes are copied into place.
	model := f.set("nodes", `[{"mesh":0,"extensions":{"MSFT_lod":{"ids":[1]}}},{"mesh":0,"translation":[1,0,0]}]`).load(t)
	for name, want := range map[string]string{"": "aaaa", "x": "baba", "x.1": "bcbc", "2": "aaaa"} {
		dressed, err := model.WithVariant(name)
		require.NoError(t, err)
		got := ""
		for _, part := range dressed.Nodes[0].AllParts() {
			got += part.Material.Name
		}
		assert.Equal(t, want, got, name)
	}
}

func TestBrokenMappingsAreNamed(t *testing.T) {
	for mappings, want := range map[string]string{
		`{"variants":[0]}`:                                            "mappings[0]: it has no material",
		`{"material":3,"variants":[0]}`:                               "mappings[0]: materials[3] does not exist",
		`{"material":1,"variants":[3]}`:                               "mappings[0]: variants[3] does not exist",
		`{"material":1,"variants":[0]},{"material":2,"variants":[0]}`: "mappings[1]: variants[0] already has another material",
	} {
		f := variedFile("", mappings)
		_, _, err := f.loadBytes(f.glb())
		assert.ErrorContains(t, err, "primitives[1]: KHR_materials_variants: "+want)
	}
}
