package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// outline lists each node as its name and its parent's index.
func outline(model *asset.Model) (lines []string) {
	for _, node := range model.Nodes {
		lines = append(lines, fmt.Sprint(node.Name, node.Parent))
	}
	return lines
}

func TestSceneAndOrder(t *testing.T) {
	f := newFile().set("nodes", `[{"name":"a"},{"name":"b\u001b"},{"name":"c"},{"name":"d","children":[4,1]},{"name":"e"}]`)
	assert.Equal(t, []string{"a-1", "d-1", "b1", "c-1", "e1"}, outline(f.load(t)), "no scenes")
	f.set("scenes", `[{"nodes":[2]},{"nodes":[3,0,4]}]`)
	assert.Equal(t, []string{"c-1"}, outline(f.load(t)), "no default")
	assert.Equal(t, []string{"a-1", "d-1", "b1", "e1"}, outline(f.set("scene", "1").load(t, "scenes[1]: nodes[4] is listed as a root")))
}

func TestAChildListedAsARootIsDrawnOnceInItsPlace(t *testing.T) {
	f := newFile().set("nodes", `[{"name":"top","children":[1],"translation":[1,0,0],"mesh":0},{"name":"middle","children":[2,3,4],"scale":[2,2,2]},
		{"name":"a","mesh":0,"translation":[0,3,0]},{"name":"b","mesh":0},{"name":"unlisted","mesh":0}]`)
	for roots, want := range map[string][]string{
		"[2]":     {"a [1 6 0]"},
		"[3,2,2]": {"a [1 6 0]", "b [1 0 0]"},
		"[2,1]":   {"a [1 6 0]", "b [1 0 0]", "unlisted [1 0 0]"},
		"[0,2]":   {"top [1 0 0]", "a [1 6 0]", "b [1 0 0]", "unlisted [1 0 0]"},
	} {
		model := f.set("scenes", `[{"nodes":%s}]`, roots).load(t, "is listed as a root, but its parent is nodes[1]")
		var drawn []string
		for i, place := range model.WorldFromNodes(mgl32.Ident4(), asset.Pose{}) {
			if len(model.Nodes[i].Parts) > 0 {
				drawn = append(drawn, fmt.Sprint(model.Nodes[i].Name, " ", place[12:15]))
			}
		}
		assert.Equal(t, want, drawn, roots)
	}
}

func TestDeepChain(t *testing.T) {
	const depth = 100_000
	var nodes strings.Builder
	for i := range depth - 1 { // children first, the worst order
		fmt.Fprintf(&nodes, `,{"children":[%d],"translation":[1,0,0]}`, i)
	}
	model := newFile().set("nodes", `[{"mesh":0}%s]`, &nodes).load(t)
	assert.Len(t, model.Nodes[depth-1].Parts, 1)
	assert.Equal(t, float32(depth-1), model.WorldFromNodes(mgl32.Ident4(), asset.Pose{})[depth-1][12])
}

func TestTranslationRotationScale(t *testing.T) {
	model := newFile().set("nodes", `[{"translation":[1,2,3],"rotation":[0,3,0,4],"scale":[0,0,0]},{}]`).load(t)
	assert.Equal(t, asset.Transform{Position: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.Quat{W: 0.8, V: mgl32.Vec3{0, 0.6, 0}}}, model.Nodes[0].Transform)
	assert.Equal(t, asset.At(0, 0, 0), model.Nodes[1].Transform)
}

// Mirrored, flat and sheared matrices all place a node, and its child, where the file does.
func TestMatrices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return float32(random.NormFloat64()) }
	turn := func() mgl32.Mat4 { return rotation(mgl32.Vec4{number(), number(), number(), number()}).Mat4() }
	scale := func() float32 { return []float32{0, 1, -1, 1e-3, number(), number()}[random.IntN(6)] }
	for i := range 2000 {
		want, sheared := mgl32.Translate3D(number(), number(), number()).Mul4(turn()).Mul4(mgl32.Scale3D(scale(), scale(), scale())), i%2 == 1
		if sheared {
			want = want.Mul4(turn())
		}
		matrix, err := json.Marshal(want)
		require.NoError(t, err)
		model := newFile().set("nodes", `[{"name":"n","matrix":%s,"children":[1]},{}]`, matrix).load(t)
		last := len(model.Nodes) - 1
		require.True(t, sheared || last == 1, "a plain matrix is one node")
		require.Equal(t, "n", model.Nodes[last-1].Name)
		for _, got := range model.WorldFromNodes(mgl32.Ident4(), asset.Pose{})[last-1:] {
			require.InDeltaSlice(t, want[:], got[:], 2e-5)
		}
	}
}

func instancedFile() *file {
	f := newFile()
	return f.set("nodes", "%s", repeated(fmt.Sprintf(`{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"ROTATION":%d,"SCALE":%d}}}}`,
		add(f, "VEC4", signedByte, 2, []int8{0, 0, 0, 127, 0, -127, 0, 0}, `,"normalized":true`),
		add(f, "VEC3", float, 2, []float32{1, 2, 3, -1, 1, 1}, "")), 2))
}

func TestInstancing(t *testing.T) {
	nodes := instancedFile().load(t).Nodes
	assert.Equal(t, []asset.Transform{
		{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 2, 3}},
		{Rotation: mgl32.Quat{V: mgl32.Vec3{0, -1, 0}}, Scale: mgl32.Vec3{-1, 1, 1}},
	}, nodes[0].Copies)
	assert.Same(t, &nodes[0].Copies[0], &nodes[1].Copies[0])
	assert.Nil(t, newFile().load(t).Nodes[0].Copies)
}

func cameraFile() *file {
	return newFile().set("nodes", `[{"name":"a","camera":0},{"name":"b","camera":0},{"name":"c","camera":1}]`).set("cameras",
		`[{"type":"perspective","perspective":{"yfov":0.5,"znear":0.25}},
		{"name":"plan","type":"orthographic","orthographic":{"xmag":9,"ymag":2,"znear":0,"zfar":50}}]`)
}

func TestCameras(t *testing.T) {
	nodes := cameraFile().load(t).Nodes
	assert.Equal(t, &asset.Camera{Name: "a", FovY: 0.5, Near: 0.25}, nodes[0].Camera)
	assert.Equal(t, "b", nodes[1].Camera.Name)
	assert.Equal(t, &asset.Camera{Name: "plan", HalfHeight: 2, Far: 50}, nodes[2].Camera)
}

func TestLights(t *testing.T) {
	one := mgl32.Vec3{1, 1, 1}
	for text, want := range map[string]asset.Light{
		`{"type":"point","extras":{"radius":0.25,"angle":1}}`:                  {Color: one, Intensity: 1, Radius: 0.25},
		`{"type":"directional","extras":{"radius":2,"angle":0.5}}`:             {Kind: asset.Directional, Color: one, Intensity: 1, Angle: 0.5},
		`{"type":"point","extras":"a note"}`:                                   {Color: one, Intensity: 1},
		`{"type":"point","intensity":0,"extras":{"castShadow":true}}`:          {Color: one},
		`{"type":"point","color":[1,0,0],"range":3,"extras":{"castShadow":0}}`: {Color: mgl32.Vec3{1, 0, 0}, Intensity: 1, Range: 3, NoShadow: true},
		`{"type":"directional","range":3,"extras":{"castShadow": false }}`:     {Kind: asset.Directional, Color: one, Intensity: 1, NoShadow: true},
		`{"type":"spot","spot":{}}`:                                            {Kind: asset.Spot, Color: one, Intensity: 1, OuterCone: math.Pi / 4},
		`{"type":"spot","spot":{"innerConeAngle":1,"outerConeAngle":1.571}}`:   {Kind: asset.Spot, Color: one, Intensity: 1, InnerCone: 1, OuterCone: math.Pi / 2},
	} {
		nodes := newFile().light(text).set("nodes", "%s", repeated(`{"extensions":{"KHR_lights_punctual":{"light":0}}}`, 2)).load(t).Nodes
		assert.Equal(t, &want, nodes[0].Light, text)
		assert.Same(t, nodes[0].Light, nodes[1].Light)
	}
	newFile().light(`{"type":"point","extras":{"castShadow":"no"}}`).load(t, `castShadow is "no"`)
	newFile().light(`{"type":"point","extras":{"radius":-1}}`).load(t, "extras.radius is -1")
	newFile().light(`{"type":"directional","extras":{"angle":30}}`).load(t, "extras.angle is 30, not radians")
}
