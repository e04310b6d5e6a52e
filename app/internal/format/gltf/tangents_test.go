package gltf

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// seamFile has two triangles that face +Z and mirror an image along the Y axis, where vertices 0 and 1 lie.
// Its variant has the second material. In its second UV set, U runs along Y.
func seamFile(own, other string) *file {
	f := newFile().textured(`{"uri":"`+dataURI(onePixelPNG(grey))+`"}`).set("materials", "[%s,%s]", own, other)
	return f.primitive(`"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d,"TEXCOORD_1":%d,"JOINTS_0":%d,"WEIGHTS_0":%d},"indices":%d,
		"targets":[{"POSITION":%d}],"material":0,"extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[0]}]}}`,
		add(f, "VEC3", float, 4, []float32{0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0}, ""),
		add(f, "VEC3", float, 4, slices.Repeat([]float32{0, 0, 1}, 4), ""),
		add(f, "VEC2", float, 4, []float32{0, 1, 0, 0, 1, 1, 1, 1}, ""),
		add(f, "VEC2", float, 4, []float32{0, 0, 1, 0, 0, 1, 0, -1}, ""),
		add(f, "VEC4", unsignedByte, 4, []uint8{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, ""),
		add(f, "VEC4", float, 4, slices.Repeat([]float32{1, 0, 0, 0}, 4), ""),
		add(f, "SCALAR", unsignedShort, 6, []uint16{0, 2, 1, 0, 1, 3}, ""),
		add(f, "VEC3", float, 4, []float32{0, -1, 0, 9: 0, 11: 0}, "")).
		set("extensions", `{"KHR_materials_variants":{"variants":[{}]}}`).set("nodes", `[{"mesh":0,"skin":0},{},{}]`).set("skins", `[{"joints":[1,2]}]`)
}

const bumpy = `{"normalTexture":{"index":0}}`

func TestTangentsAreMadeForTheMaterialsThatNeedThem(t *testing.T) {
	const anisotropy = "extensions/KHR_materials_anisotropy/anisotropyStrength"
	assert.Nil(t, seamFile("{}", nested(anisotropy, "0")).part(t).Mesh.Tangents)
	alongX, alongY := mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec4{0, 1, 0, 1}
	for f, want := range map[*file]mgl32.Vec4{
		seamFile(bumpy, "{}"):                     alongX,
		seamFile("{}", bumpy):                     alongX,
		seamFile(nested(anisotropy, "0.5"), "{}"): alongX,
		seamFile("{}", "{}").pointing([]float32{1}, "/materials/1/"+anisotropy):                                         alongX,
		seamFile(nested("extensions/KHR_materials_clearcoat/clearcoatNormalTexture", `{"index":0,"texCoord":1}`), "{}"): alongY,
		seamFile(`{"normalTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[-2,1]}}}}`, "{}"):         {-1, 0, 0, -1},
	} {
		assert.Equal(t, want, f.part(t).Mesh.Tangents[2])
	}
}

func TestSplitVerticesKeepTheirJointsAndMorphs(t *testing.T) {
	model := seamFile(bumpy, "{}").load(t)
	m := model.Nodes[0].Parts[0].Mesh
	require.NoError(t, model.Validate())
	require.NoError(t, m.Validate())
	assert.Equal(t, []uint32{0, 2, 1, 4, 5, 3}, m.Indices)
	assert.Equal(t, m.Positions[:2], m.Positions[4:])
	assert.Equal(t, m.UVs[1][:2], m.UVs[1][4:])
	each := len(m.Influences) / 6
	assert.Equal(t, m.Influences[:2*each], m.Influences[4*each:])
	assert.Equal(t, []asset.Offset{{Vertex: 0, By: mgl32.Vec3{0, -1, 0}}, {Vertex: 4, By: mgl32.Vec3{0, -1, 0}}}, m.Morphs[0].Positions)
	// With the origin pulled down, +U rises at 45 degrees on both sides.
	require.Len(t, m.Morphs[0].Tangents, 6)
	for _, offset := range m.Morphs[0].Tangents {
		atRest := m.Tangents[offset.Vertex].Vec3()
		assert.InDelta(t, 0, atRest.Add(offset.By).Sub(mgl32.Vec3{atRest[0], 1}.Normalize()).Len(), 1e-6)
	}
}
