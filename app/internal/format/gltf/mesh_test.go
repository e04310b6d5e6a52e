package gltf

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

var (
	triangle = []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	nan      = float32(math.NaN())
)

func TestModesBecomeLists(t *testing.T) {
	for mode, want := range []asset.Mesh{
		{Topology: asset.Points, Indices: []uint32{0, 1, 2, 3, 4}},
		{Topology: asset.Lines, Indices: []uint32{0, 1, 2, 3}},
		{Topology: asset.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
		{Topology: asset.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3, 3, 4}},
		{Topology: asset.Triangles, Indices: []uint32{0, 1, 2}},
		{Topology: asset.Triangles, Indices: []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4}},
		{Topology: asset.Triangles, Indices: []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0}},
	} {
		f := newFile()
		f.primitive(`"attributes":{"POSITION":%d},"mode":%d`, f.accessor(`"type":"VEC3","componentType":5126,"count":5`), mode)
		got := f.part(t).Mesh
		assert.Equal(t, want.Topology, got.Topology, "mode %d", mode)
		assert.Equal(t, want.Indices, got.Indices, "mode %d", mode)
	}
}

func TestAbsentAttributesStayNil(t *testing.T) {
	f := newFile()
	f.primitive(`"attributes":{"POSITION":0,"TANGENT":%d}`, f.accessor(`"type":"VEC4","componentType":5126,"count":3`))
	assert.Equal(t, &asset.Mesh{Indices: []uint32{0, 1, 2}, Positions: triangle}, f.part(t).Mesh)
}

func TestInterleavedAndQuantised(t *testing.T) {
	f := newFile()
	// The last element ends before its stride does.
	view := addView(f, []int8{-5, 0, 7, 9, 0, 0, 127, 9, 1, 2, 3, 9, -128, 0, 0, 9, 4, 5, 6, 9, 0, 64, 0}, `,"byteStride":8`)
	const normalized = `,"normalized":true`
	f.primitive(`"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d,"TEXCOORD_1":%d,"COLOR_0":%d},"indices":%d`,
		f.accessor(`"bufferView":%d,"type":"VEC3","componentType":5120,"count":3.0`, view),
		f.accessor(`"bufferView":%d,"byteOffset":4,"type":"VEC3","componentType":5120,"count":3,"normalized":true`, view),
		add(f, "VEC2", unsignedShort, 3, []uint16{0, 65535, 13107, 0, 0, 0}, normalized),
		add(f, "VEC2", signedShort, 3, []int16{-32768, 32767, -32767, 0, 0, 0}, normalized),
		add(f, "VEC3", unsignedByte, 3, []uint8{255, 0, 51, 0, 0, 0, 0, 255, 0}, normalized),
		add(f, "SCALAR", unsignedByte, 3, []uint8{2, 1, 0}, ""))
	assert.Equal(t, &asset.Mesh{
		Indices:   []uint32{2, 1, 0},
		Positions: []mgl32.Vec3{{-5, 0, 7}, {1, 2, 3}, {4, 5, 6}},
		Normals:   []mgl32.Vec3{{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}},
		UVs:       [2][]mgl32.Vec2{{{0, 1}, {0.2, 0}, {}}, {{-1, 1}, {-1, 0}, {}}},
		Colors:    []mgl32.Vec4{{1, 0, 0.2, 1}, {0, 0, 0, 1}, {0, 1, 0, 1}},
	}, f.part(t).Mesh)
}

func sparseFile(base string, target uint16) *file {
	f := newFile()
	return f.primitive(`"attributes":{"POSITION":%d}`, f.accessor(
		`%s"type":"VEC3","componentType":5126,"count":3,"sparse":{"count":1,
		"indices":{"bufferView":%d,"componentType":5123},"values":{"bufferView":%d,"byteOffset":4}}`,
		base, addView(f, []uint16{target}, ""), addView(f, []float32{0, 7, 8, 9}, "")))
}

func TestSparse(t *testing.T) {
	assert.Equal(t, []mgl32.Vec3{{}, {1, 0, 0}, {7, 8, 9}}, sparseFile(`"bufferView":0,`, 2).part(t).Mesh.Positions)
	assert.Equal(t, []mgl32.Vec3{{}, {7, 8, 9}, {}}, sparseFile("", 1).part(t).Mesh.Positions)
}

func TestPrimitivesKeepOnlyTheirVertices(t *testing.T) {
	f := newFile()
	positions := add(f, "VEC3", unsignedByte, 4, []uint8{0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0}, "")
	uvs := add(f, "VEC2", unsignedByte, 4, []uint8{0, 0, 0, 1, 0, 2, 0, 3}, "")
	f.primitive(`"mode":1,"attributes":{"POSITION":%d,"TEXCOORD_0":%d},"indices":%d},{"mode":0,"attributes":{"POSITION":%[1]d},"indices":%[4]d`,
		positions, uvs, add(f, "SCALAR", unsignedInt, 4, []uint32{3, 1, 1, 3}, ""), add(f, "SCALAR", unsignedShort, 2, []uint16{1, 2}, ""))
	parts := f.load(t).Nodes[0].Parts
	assert.Equal(t, &asset.Mesh{
		Topology: asset.Lines, Indices: []uint32{0, 1, 1, 0},
		Positions: []mgl32.Vec3{{3, 0, 0}, {1, 0, 0}}, UVs: [2][]mgl32.Vec2{{{0, 3}, {0, 1}}},
	}, parts[0].Mesh)
	assert.Equal(t, &asset.Mesh{Topology: asset.Points, Indices: []uint32{0, 1}, Positions: []mgl32.Vec3{{1, 0, 0}, {2, 0, 0}}}, parts[1].Mesh)
}

func TestBadNormalsAndTangentsAreMended(t *testing.T) {
	f := newFile()
	f.primitive(`"attributes":{"POSITION":0,"NORMAL":%d,"TANGENT":%d}`,
		add(f, "VEC3", float, 3, []float32{0, 0, 0, nan, nan, nan, 0, 3, 0}, ""),
		add(f, "VEC4", float, 3, []float32{2, 0, 0, -0.9, 0, 0, 0, 0, 1, 0, 0, 1}, ""))
	mesh := f.part(t, "accessors[1]: numbers that are not finite").Mesh
	assert.Equal(t, []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 1, 0}}, mesh.Normals)
	assert.Equal(t, []mgl32.Vec4{{1, 0, 0, -1}, {0, 1, 0, 1}, {1, 0, 0, 1}}, mesh.Tangents)
}

func TestMendingLeavesSharedAccessorsAlone(t *testing.T) {
	mesh := newFile().primitive(`"attributes":{"POSITION":0,"NORMAL":0,"COLOR_0":0}`).part(t).Mesh
	assert.Equal(t, triangle, mesh.Positions)
	assert.Equal(t, mgl32.Vec4{0, 0, 0, 1}, mesh.Colors[0])
}

func TestEmptyPrimitiveIsLeftOut(t *testing.T) {
	model := newFile().primitive(`"attributes":{}},{"attributes":{"POSITION":0}`).load(t, "meshes[0].primitives[0]")
	assert.Len(t, model.Nodes[0].Parts, 1)
}

func TestSameGeometryIsOneMesh(t *testing.T) {
	nodes := newFile().set("meshes", "%s", repeated(`{"primitives":[{"attributes":{"POSITION":0}}]}`, 2)).
		set("nodes", `[{"mesh":0},{"mesh":0},{"mesh":1}]`).load(t).Nodes
	require.Len(t, nodes, 3)
	for _, node := range nodes[1:] {
		assert.Same(t, nodes[0].Parts[0].Mesh, node.Parts[0].Mesh)
		assert.Same(t, nodes[0].Parts[0].Material, node.Parts[0].Material)
	}
}
