package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// dracoTriangle is a sequential mesh of three points. Attribute 0 is floats for positions, of which the second
// is at x. Attribute 1 is floats for colours from 0 to 255, and attribute 2 is normalised bytes for UVs.
func dracoTriangle(x float32) []byte {
	stream := []byte("DRACO\x02\x02\x01\x00\x00\x00" + "\x01\x03\x01\x02\x00\x01" +
		"\x01\x03" + "\x00\x09\x03\x00\x00" + "\x02\x09\x03\x00\x01" + "\x03\x02\x02\x01\x02" + "\x00\x00\x00")
	stream, _ = binary.Append(stream, binary.LittleEndian, []float32{0, 0, 0, x, 0, 0, 0, 1, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255})
	return append(stream, 0, 0, 255, 0, 0, 255)
}

func inDraco(view int, attributes string) string {
	return fmt.Sprintf(`"extensions":{"KHR_draco_mesh_compression":{"bufferView":%d,"attributes":{%s}}}`, view, attributes)
}

// dracoFile has dracoTriangle(2) in view 1. Accessors 1 to 4 describe its attributes and indices, with wrong counts.
func dracoFile() *file {
	f := newFile().set("extensionsRequired", `["KHR_draco_mesh_compression"]`)
	addView(f, dracoTriangle(2), "")
	f.accessor(`"type":"VEC3","componentType":5126,"count":7`)
	f.accessor(`"type":"VEC3","componentType":5121,"normalized":true,"count":8`)
	f.accessor(`"type":"VEC2","componentType":5126,"count":9`)
	f.accessor(`"type":"SCALAR","componentType":5121,"count":6`)
	return f.primitive(`"attributes":{"POSITION":1,"COLOR_0":2,"TEXCOORD_0":3},"indices":4,%s`, inDraco(1, `"POSITION":0,"COLOR_0":1,"TEXCOORD_0":2`))
}

func TestDracoStreamsDecideCountsAndTypes(t *testing.T) {
	m := dracoFile().part(t).Mesh
	require.Equal(t, []uint32{2, 0, 1}, m.Indices)
	require.Equal(t, []mgl32.Vec3{{}, {2, 0, 0}, {0, 1, 0}}, m.Positions)
	require.Equal(t, []mgl32.Vec4{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}, m.Colors)
	require.Equal(t, []mgl32.Vec2{{}, {1, 0}, {0, 1}}, m.UVs[0])
}

func TestDracoModes(t *testing.T) {
	for mode, want := range map[int][]uint32{modePoints: {0, 1, 2}, modeTriangles: {2, 0, 1}, modeTriangleStrip: {2, 0, 1}} {
		m := dracoFile().primitive(`"attributes":{"POSITION":1},"mode":%d,%s`, mode, inDraco(1, `"POSITION":0`)).part(t).Mesh
		require.Equal(t, want, m.Indices)
		require.Equal(t, mode == modePoints, m.Topology == asset.Points)
	}
}

func TestDracoPrimitivesMayShareAccessors(t *testing.T) {
	f := dracoFile()
	other := addView(f, dracoTriangle(3), "")
	const primitive = `{"attributes":{"POSITION":%d},"indices":4,%s}`
	f.set("meshes", `[{"primitives":[`+primitive+`,`+primitive+`,`+primitive+`,{"attributes":{"POSITION":0}}]}]`,
		1, inDraco(1, `"POSITION":0`), 1, inDraco(other, `"POSITION":0`), 0, inDraco(other, `"POSITION":0`))
	var xs []float32
	for _, part := range f.load(t).Nodes[0].Parts {
		xs = append(xs, part.Mesh.Positions[1].X())
	}
	require.Equal(t, []float32{2, 3, 3, 1}, xs)
}

func TestDracoPrimitivesMayHavePlainData(t *testing.T) {
	m := dracoFile().primitive(`"attributes":{"POSITION":1,"COLOR_0":0},"targets":[{"POSITION":0}],%s`, inDraco(1, `"POSITION":0`)).part(t).Mesh
	require.Equal(t, mgl32.Vec4{1, 0, 0, 1}, m.Colors[1])
	require.Equal(t, asset.Offset{Vertex: 1, By: mgl32.Vec3{1, 0, 0}}, m.Morphs[0].Positions[0])
}

func TestDracoFromTheEncoder(t *testing.T) {
	stream, err := os.ReadFile("../draco/testdata/valence.drc")
	require.NoError(t, err)
	f := dracoFile()
	m := f.primitive(`"attributes":{"POSITION":1,"TEXCOORD_0":3},%s`, inDraco(addView(f, stream, ""), `"POSITION":0,"TEXCOORD_0":2`)).part(t).Mesh
	require.Greater(t, len(m.Indices), 3000)
	for i, p := range m.Positions { // of a rough torus
		sin, cos := math.Sincos(2 * math.Pi * float64(m.UVs[0][i].X()))
		require.InDelta(t, 1, p.Sub(mgl32.Vec3{3 * float32(cos), 0, 3 * float32(sin)}).Len(), 0.1)
	}
}

func TestDracoErrors(t *testing.T) {
	const position = `"attributes":{"POSITION":1},`
	for want, primitive := range map[string]string{
		"primitives[0]: KHR_draco_mesh_compression has no bufferView": position + `"extensions":{"KHR_draco_mesh_compression":{}}`,
		"cannot hold mode 1":                        position + `"mode":1,` + inDraco(1, `"POSITION":0`),
		"indices: accessors[5] does not exist":      position + `"indices":5,` + inDraco(1, `"POSITION":0`),
		"bufferViews[9] does not exist":             position + inDraco(9, `"POSITION":0`),
		"bufferViews[0]: Draco: the data has no":    position + inDraco(0, `"POSITION":0`),
		"there is no attribute 3":                   position + inDraco(1, `"POSITION":3`),
		"2 components of type 2, which is no VEC3":  position + inDraco(1, `"POSITION":2`),
		"connectivity: the model would unpack":      position + inDraco(2, `"POSITION":0`),
		"accessors[2] has 8 elements, but POSITION": `"attributes":{"POSITION":1,"COLOR_0":2},` + inDraco(1, `"POSITION":0`),
	} {
		f := dracoFile().primitive("%s", primitive)
		addView(f, slices.Concat(dracoTriangle(1)[:11], []byte{0xff, 0xff, 0xff, 0x7f, 3, 0}), "")
		_, _, err := f.loadBytes(f.glb())
		require.ErrorContains(t, err, want)
	}
}
