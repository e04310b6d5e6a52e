package gltf

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

// glossPNG has two texels, whose alphas are 200 and 0.
func glossPNG() []byte {
	return encodePNG(&image.NRGBA{Pix: []uint8{1, 2, 3, 200, 4, 5, 6, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
}

func TestSpecularGlossinessReplacesMetalRough(t *testing.T) {
	const fallback = `{"pbrMetallicRoughness":{"baseColorFactor":[0,0,0,0],"baseColorTexture":{"index":9}},"extensions":{"KHR_materials_pbrSpecularGlossiness":`
	want := asset.NewMaterial(mgl32.Vec3{0.5, 0.25, 0}, 0.25)
	want.IOR, want.SpecularColor = 0, mgl32.Vec3{0.1, 0.2, 0.3}
	assert.Equal(t, want, newFile().material(fallback+`{"diffuseFactor":[0.5,0.25,0,1],"specularFactor":[0.1,0.2,0.3],"glossinessFactor":0.75}}}`).part(t).Material)

	f := newFile().textured(`{"uri":"a.png"}`).with("models/a.png", glossPNG())
	f.material(fallback + `{"glossinessFactor":0.5,"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":0,"texCoord":1}}}}`)
	model := f.pointing([]float32{1, 2}, "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture/extensions/KHR_texture_transform/offset").load(t)
	m := playing(t, model).Material(model.Nodes[0].Parts[0].Material)
	assert.Same(t, m.BaseColorMap.Image, m.SpecularColorMap.Image)
	rough := m.MetallicRoughnessMap
	assert.Equal(t, []float32{1, 155, 255, 1}, []float32{m.Roughness, float32(rough.Image.Pix[1]), float32(rough.Image.Pix[5]), float32(rough.UVSet)})
	assert.Equal(t, []mgl32.Mat3{mgl32.Translate2D(1, 2), mgl32.Translate2D(1, 2)}, []mgl32.Mat3{*rough.Transform, *m.SpecularColorMap.Transform})
}
