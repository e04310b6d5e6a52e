package gltf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// pointing gives a file a clip that holds some pointers at a value.
func (f *file) pointing(value []float32, pointers ...string) *file {
	var channels []string
	for _, pointer := range pointers {
		channels = append(channels, fmt.Sprintf(`{"sampler":0,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%q}}}}`, pointer))
	}
	return f.set("animations", `[{"channels":[%s],"samplers":[{"input":%d,"output":%d,"interpolation":"STEP"}]}]`,
		strings.Join(channels, ","), add(f, "SCALAR", float, 1, []float32{0}, ""), add(f, typesByWidth[len(value)], float, 1, value, ""))
}

func playing(t *testing.T, model *asset.Model) *asset.Poser {
	t.Helper()
	require.NoError(t, model.Validate())
	poser := asset.NewPoser(model)
	poser.Set(asset.Pose{Play: asset.Play{Clip: asset.AllClips}})
	return poser
}

// nested returns the JSON object that has a value at a path.
func nested(path, value string) string {
	for _, key := range slices.Backward(strings.Split(path, "/")) {
		value = fmt.Sprintf("{%q:%s}", key, value)
	}
	return value
}

// A pointer to each factor gives the material that a file with that value has.
func TestAPointerEqualsItsValueInTheFile(t *testing.T) {
	for path, property := range materialProperties {
		if strings.Contains(path, "/") && !strings.HasPrefix(path, "pbrMetallic") && !strings.HasPrefix(path, "normal") && !strings.HasPrefix(path, "occlusion") {
			path = "extensions/KHR_materials_" + path
		}
		value := []float32{0.25, 0.125, 0.75, 0.375}[:property.Width()]
		if strings.HasSuffix(strings.ToLower(path), "ior") {
			value = []float32{2}
		}
		fileWith := func(value []float32) *file {
			text := strings.ReplaceAll(fmt.Sprint(value), " ", ",")
			if len(value) == 1 {
				text = fmt.Sprint(value[0])
			}
			text = strings.Replace(nested(path, text), `Texture":{`, `Texture":{"index":0,`, 1)
			if property == asset.EmissiveStrength {
				text = `{"emissiveFactor":[1,2,3],` + text[1:]
			}
			return newFile().textured(`{"uri":"a.png"}`).with("models/a.png", glossPNG()).material(text)
		}
		model := fileWith(make([]float32, len(value))).pointing(value, "/materials/0/"+path).load(t)
		atRest := model.Nodes[0].Parts[0].Material
		assert.Equal(t, fileWith(value).part(t).Material, playing(t, model).Material(atRest), path)
		assert.NotEqual(t, atRest, playing(t, model).Material(atRest), path)
		assert.Equal(t, atRest, asset.NewPoser(model).Material(atRest), path)
	}
}

func TestAPointerToATextureTransformKeepsTheOtherTerms(t *testing.T) {
	const sheen = "extensions/KHR_materials_sheen/sheenColorTexture"
	fileWith := func(scale string) *file {
		return newFile().textured(`{"uri":"a.png"}`).with("models/a.png", glossPNG()).
			material(nested(sheen, `{"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,2],"rotation":0.5,"scale":`+scale+`}}}`))
	}
	model := fileWith("[0,-1]").pointing([]float32{3, 4}, "/materials/0/"+sheen+"/extensions/KHR_texture_transform/scale").load(t)
	assert.Equal(t, fileWith("[3,4]").part(t).Material, playing(t, model).Material(model.Nodes[0].Parts[0].Material))
}

func TestPointersToNodesLightsAndCameras(t *testing.T) {
	const lamp = `{"camera":0,"extensions":{"KHR_lights_punctual":{"light":0},"KHR_node_visibility":{"visible":false}}}`
	f := newFile().light(`{"type":"spot"}`).set("nodes", `[{"mesh":0},%s,%[1]s]`, lamp).set("cameras", `[{"perspective":{"yfov":1,"znear":0.1}}]`)
	f.primitive(`"attributes":{"POSITION":0},"targets":[{"POSITION":0},{"POSITION":0}]`)
	model := f.pointing([]float32{0.25}, "/nodes/0/weights/1", "/nodes/2/extensions/KHR_node_visibility/visible", "/cameras/0/perspective/yfov",
		"/cameras/0/perspective/aspectRatio", "/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle").load(t)
	poser := playing(t, model)
	assert.Equal(t, []float32{0, 0.25}, poser.Weights(0))
	assert.Equal(t, []bool{true, true, false, true}, []bool{model.Nodes[2].Hidden, poser.Visible(0), poser.Visible(1), poser.Visible(2)})
	for node := 1; node <= 2; node++ {
		assert.Equal(t, []float32{0.25, 0.25}, []float32{poser.Light(node).OuterCone, poser.Camera(node).FovY})
	}
	moved := playing(t, newFile().pointing([]float32{1, 2, 3}, "/nodes/0/translation").load(t))
	assert.EqualValues(t, 3, moved.ModelFromNode(0)[14])
}

func TestUnknownPointersWarnOnceAndBrokenOnesFail(t *testing.T) {
	model := newFile().material("{}").pointing([]float32{1}, "/nodes/0/extras/x", "", "/nodes/00/scale", "/materials/0/doubleSided", "/materials/0/alphaCutoff").
		load(t, `animations[0].channels[0]: the pointer "/nodes/0/extras/x" is not supported`)
	assert.Len(t, model.Clips[0].Channels, 1)
	for pointer, want := range map[string]string{
		"/nodes/7/scale":              `the pointer "/nodes/7/scale": nodes[7] does not exist`,
		"/materials/-1/alphaCutoff":   "materials[-1] does not exist",
		"/cameras/0/perspective/yfov": "cameras[0] does not exist",
		"/materials/0/emissiveFactor": `type is "SCALAR", not VEC3`,
	} {
		f := newFile().material("{}").pointing([]float32{1}, pointer)
		_, _, err := f.loadBytes(f.glb())
		assert.ErrorContains(t, err, want)
	}
}

func TestLevelsLeaveOutHiddenNodesUnlessTheyAreAnimated(t *testing.T) {
	f := newFile().set("nodes", `[{"mesh":0,"children":[1],"extensions":{"MSFT_lod":{"ids":[2]}}},
		{"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}},{"mesh":0}]`)
	model := f.load(t)
	assert.Equal(t, []int{1, 0, 1}, []int{len(model.Nodes[0].Parts), len(model.Nodes[1].Parts), len(model.Nodes[0].Levels)})
	model = f.pointing([]float32{1}, "/nodes/1/extensions/KHR_node_visibility/visible").load(t, "nodes[1], below it, is animated")
	assert.Equal(t, mgl32.Vec3{1, 0, 0}, model.Nodes[1].Parts[0].Mesh.Positions[1])
}
