package gltf

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// animatedFile has one channel of two keys, whose times are accessor 1.
func animatedFile(path, interpolation, kind string, elements int) *file {
	f := newFile()
	times := add(f, "SCALAR", float, 2, []float32{0, 2}, "")
	values := add(f, kind, signedShort, elements, slices.Repeat([]int16{0, 32767, 0, -32768}, elements), `,"normalized":true`)
	return f.set("animations", `[{"channels":[{"sampler":0,"target":{"node":0,"path":%q}}],
		"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}]`, path, times, values, interpolation)
}

// skinnedFile has two sets of influences, and joints that come after the mesh, the child before its parent.
func skinnedFile() *file {
	f := newFile()
	moved := mgl32.Translate3D(1, 2, 3)
	return f.primitive(`"attributes":{"POSITION":0,"JOINTS_0":%d,"WEIGHTS_0":%d,"JOINTS_1":%d,"WEIGHTS_1":%d}`,
		add(f, "VEC4", unsignedByte, 3, []uint8{0, 255, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, ""),
		add(f, "VEC4", unsignedByte, 3, []uint8{255, 0, 0, 0, 51, 0, 0, 0, 0, 0, 0, 0}, `,"normalized":true`),
		add(f, "VEC4", unsignedShort, 3, make([]uint16, 12), ""),
		add(f, "VEC4", float, 3, []float32{0, 0, 0, 0, 0.6, -0.1, 0, 0, 0, 0, 0, 0}, "")).
		set("nodes", `[{"mesh":0,"skin":0},{},{"children":[1]}]`).
		set("skins", `[{"joints":[1,2],"inverseBindMatrices":%d}]`, add(f, "MAT4", float, 2, slices.Concat(moved[:], moved[:]), ""))
}

// sparseOffsets moves one of count vertices by 7, 8, 9.
func sparseOffsets(f *file, count int, vertex uint32) int {
	return f.accessor(`"type":"VEC3","componentType":5126,"count":%d,"sparse":{"count":1,
		"indices":{"bufferView":%d,"componentType":5125},"values":{"bufferView":%d}}`,
		count, addView(f, []uint32{vertex}, ""), addView(f, []float32{7, 8, 9}, ""))
}

func morphedFile() *file {
	f := newFile()
	return f.set("meshes", `[{"weights":[0.5,1],"primitives":[{"attributes":{"POSITION":0,"NORMAL":0},
		"targets":[{"POSITION":0,"TANGENT":0},{"NORMAL":%d}]}]}]`, sparseOffsets(f, 3, 1))
}

func TestChannels(t *testing.T) {
	assert.Equal(t, []asset.Clip{{Name: "0", Channels: []asset.Channel{{
		Property: asset.Rotation, Interpolation: asset.Step, Times: []float32{0, 2}, Values: []float32{0, 1, 0, -1, 0, 1, 0, -1},
	}}}}, animatedFile("rotation", "STEP", "VEC4", 2).load(t).Clips)

	f := animatedFile("weights", "CUBICSPLINE", "SCALAR", 12)
	assert.Empty(t, f.load(t).Clips[0].Channels, "the mesh has no targets")
	model := f.primitive(`"attributes":{"POSITION":0},"targets":[{},{}]`).load(t)
	require.NoError(t, model.Validate())
	assert.Len(t, model.Clips[0].Channels[0].Values, 12)

	hidden := animatedFile("scale", "LINEAR", "VEC3", 2).set("nodes", `[{},{"mesh":0}]`).set("scenes", `[{"nodes":[1]}]`)
	assert.Empty(t, hidden.load(t).Clips[0].Channels)
}

func TestUnknownPathsWarnOnce(t *testing.T) {
	f := newFile().set("animations", "%s", repeated(`{"channels":`+repeated(`{"sampler":0,"target":{"path":"colour"}}`, 2)+"}", 2))
	assert.Len(t, f.load(t, `animations[0].channels[0]: the path "colour"`).Clips, 2)
	f.set("extensionsUsed", `["KHR_animation_pointer"]`).load(t, `the path "colour"`)
}

func TestEveryClipHasANameOfItsOwn(t *testing.T) {
	var names []string
	f := newFile().set("animations", `[{},{"name":"all"},{"name":"Run"},{"name":"Run"},{"name":"0"},{},{"name":"Run.3"}]`)
	for _, clip := range f.load(t).Clips {
		names = append(names, clip.Name)
	}
	assert.Equal(t, []string{"0.0", "all.1", "Run", "Run.3.3", "0", "5", "Run.3"}, names)
}

func TestSkin(t *testing.T) {
	node := skinnedFile().load(t).Nodes[0]
	moved := mgl32.Translate3D(1, 2, 3)
	assert.Equal(t, []asset.Joint{{Node: 2, JointFromMesh: moved}, {Node: 1, JointFromMesh: moved}}, node.Skin.Joints)
	want := make([]asset.Influence, 3*8)
	want[0].Weight, want[8], want[12].Weight, want[16] = 1, asset.Influence{Joint: 1, Weight: 0.25}, 0.75, asset.Influence{Joint: 1, Weight: 1}
	assert.Equal(t, want, node.Parts[0].Mesh.Influences)
	assert.Equal(t, mgl32.Ident4(), skinnedFile().set("skins", `[{"joints":[1,2]}]`).load(t).Nodes[0].Skin.Joints[1].JointFromMesh)
}

func TestMorphs(t *testing.T) {
	nodes := morphedFile().set("nodes", `[{"mesh":0},{"mesh":0,"weights":[2,3]}]`).load(t).Nodes
	assert.Equal(t, [][]float32{{0.5, 1}, {2, 3}}, [][]float32{nodes[0].Weights, nodes[1].Weights})
	assert.Equal(t, []asset.Morph{
		{Positions: []asset.Offset{{Vertex: 1, By: mgl32.Vec3{1, 0, 0}}, {Vertex: 2, By: mgl32.Vec3{0, 1, 0}}}},
		{Normals: []asset.Offset{{Vertex: 1, By: mgl32.Vec3{7, 8, 9}}}},
	}, nodes[0].Parts[0].Mesh.Morphs)
}

// Unpacked, these targets would take 1.2 GB.
func TestManySparseTargetsOfAPrimitiveThatUsesFewVertices(t *testing.T) {
	const vertices, targets = 100_000, 1000
	f, list := newFile(), ""
	for i := range targets {
		list += fmt.Sprintf(`,{"POSITION":%d}`, sparseOffsets(f, vertices, uint32(i)))
	}
	morphs := f.primitive(`"attributes":{"POSITION":%d},"indices":%d,"targets":[%s]`,
		f.accessor(`"type":"VEC3","componentType":5126,"count":%d`, vertices),
		add(f, "SCALAR", unsignedShort, 3, []uint16{900, 5, 700}, ""), list[1:]).part(t).Mesh.Morphs
	require.Len(t, morphs, targets)
	assert.Equal(t, []asset.Offset{{Vertex: 2, By: mgl32.Vec3{7, 8, 9}}}, morphs[700].Positions)
	assert.Empty(t, morphs[701].Positions)
}

func TestDamagedAnimation(t *testing.T) {
	channel := func(fields, sampler string) *file {
		return animatedFile("scale", "", "VEC3", 2).set("animations", `[{"channels":[{%s}],"samplers":[{%s}]}]`, fields, sampler)
	}
	const scale = `"sampler":0,"target":{"node":0,"path":"scale"}`
	backwards := channel(scale, `"input":3,"output":2`)
	add(backwards, "SCALAR", float, 2, []float32{2, 1}, "")
	target := func(count int, vertex uint32) *file {
		f := newFile()
		return f.primitive(`"attributes":{"POSITION":0},"targets":[{"POSITION":%d}]`, sparseOffsets(f, count, vertex))
	}
	crowd := newFile().set("nodes", "%s", repeated(`{"mesh":0}`, 100))
	crowd.primitive(`"attributes":{"POSITION":%d},"targets":[{}]`, crowd.accessor(`"type":"VEC3","componentType":5126,"count":99999`))
	for want, f := range map[string]*file{
		"animations[0].channels[0]: nodes[1] does not exist": channel(`"target":{"node":1,"path":"scale"}`, ""),
		"it has no sampler":                                    channel(`"target":{"node":0,"path":"scale"}`, ""),
		"samplers[0]: it needs both":                           channel(scale, `"input":1`),
		`input: accessors[0]: type is "VEC3", not SCALAR`:      channel(scale, `"input":0,"output":2`),
		"input: accessors[3] must hold":                        backwards,
		`interpolation "linear" is unknown`:                    animatedFile("scale", "linear", "VEC3", 2),
		"has 2 elements for 2 times, and needs 3 for each":     animatedFile("scale", "CUBICSPLINE", "VEC3", 2),
		"nodes[0]: skins[0] does not exist":                    skinnedFile().set("skins", "[]"),
		"skins[0]: it has no joints":                           skinnedFile().set("skins", "[{}]"),
		"joints[1]: nodes[7] does not exist":                   skinnedFile().set("skins", `[{"joints":[1,7]}]`),
		"joints[0]: nodes[1] is not in the scene":              skinnedFile().set("scenes", `[{"nodes":[0]}]`),
		"follows joint 1, but skins[0] has 1 joints":           skinnedFile().set("skins", `[{"joints":[1]}]`),
		"inverseBindMatrices: accessors[5] has 2 elements for": skinnedFile().set("skins", `[{"joints":[0,1,2],"inverseBindMatrices":5}]`),
		"only one of JOINTS_0 and WEIGHTS_0":                   skinnedFile().primitive(`"attributes":{"POSITION":0,"JOINTS_0":1}`),
		"JOINTS_0: 0.2 is not the index":                       skinnedFile().primitive(`"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":2}`),
		"weights must be a list of 2":                          morphedFile().set("nodes", `[{"mesh":0,"weights":[1]}]`),
		"targets[0]: POSITION: accessors[1] has 4 elements":    target(4, 3),
		"sparse: index 3 is past":                              target(3, 3),
		"more than the limit of 4096":                          newFile().primitive(`"attributes":{"POSITION":0},"targets":%s`, repeated("{}", 4097)),
		"with its own copy of a mesh that deforms":             crowd,
		"one primitive has 1 targets, and another 2": newFile().set("meshes",
			`[{"primitives":[{"attributes":{"POSITION":0},"targets":[{}]},{"attributes":{"POSITION":0},"targets":[{},{}]}]}]`),
	} {
		_, _, err := f.loadBytes(f.glb())
		assert.ErrorContains(t, err, want)
	}
}
