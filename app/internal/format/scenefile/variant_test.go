package scenefile

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

const sign = "version = 1\n[[model]]\nfile = 'parts/sign.gltf'\n"

// materialsIn returns those of a variant of a scene's first model.
func materialsIn(t *testing.T, text, variant string) (model *asset.Model, materials []*asset.Material) {
	scene, _, err := loadText(samples(t), text)
	require.NoError(t, err)
	model, err = scene.Things[0].Model.WithVariant(variant)
	require.NoError(t, err)
	require.NoError(t, model.Validate())
	for _, node := range model.Nodes {
		for _, part := range node.AllParts() {
			materials = append(materials, part.Material)
		}
	}
	return model, materials
}

func TestTheSampleOfAVariant(t *testing.T) {
	scene, _, err := loadText(samples(t), string(sampleFile(t, "variant.toml")))
	require.NoError(t, err)
	assert.Equal(t, "stop", byName(scene)["sign"].Variant)
	_, _, err = loadText(samples(t), sign+"variant = 'wait'")
	assert.ErrorContains(t, err, `no variant of this model is named "wait"; the names are go, stop`)
}

func TestEffectsReachVariantsWhichStayAnimated(t *testing.T) {
	const text = sign + "effects = [{ shader = 'cutout' }]\nmaterials = [{ name = 'green', effects = [{ shader = 'cutout' }] }]\n[[projector]]"
	for variant, effects := range map[string]int{"": 1, "stop": 1, "go": 2} {
		_, materials := materialsIn(t, text, variant)
		assert.Len(t, materials[0].Effects, effects, variant)
	}
	model, materials := materialsIn(t, text, "go")
	poser := asset.NewPoser(model)
	poser.Set(asset.Pose{Play: asset.Play{Clip: "cool", Seconds: 1}})
	assert.Equal(t, mgl32.Vec4{0, 0.5, 0.5, 1}, poser.Material(materials[0]).BaseColor)
}

func TestLevelsHaveVariants(t *testing.T) {
	_, materials := materialsIn(t, sign+"animation = false\nlod = [{ below = 0.1, file = 'parts/sign.gltf' }]", "go")
	require.Len(t, materials, 2)
	assert.Equal(t, []string{"green", "green"}, []string{materials[0].Name, materials[1].Name})
}
