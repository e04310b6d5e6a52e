package gltf

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestDefaultMaterial(t *testing.T) {
	want := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	want.Metallic = 1
	assert.Equal(t, want, newFile().part(t).Material)
	assert.Equal(t, want, newFile().material("{}").part(t).Material)
}

func TestFactors(t *testing.T) {
	assert.Equal(t, &asset.Material{
		Name: "paint", BaseColor: mgl32.Vec4{1, 0.5, 0, 0.25}, Roughness: 0.5, NormalScale: 1, OcclusionStrength: 1,
		Emissive: mgl32.Vec3{8, 4, 0}, Specular: 0.25, SpecularColor: mgl32.Vec3{2, 1, 0},
		AlphaMode: asset.Mask, DoubleSided: true, Unlit: true,
		AttenuationColor: mgl32.Vec3{1, 1, 1}, ClearcoatNormalScale: 1, DiffuseTransmissionColor: mgl32.Vec3{1, 1, 1},
		IridescenceIOR: 1.3, IridescenceThicknessMin: 100, IridescenceThickness: 400,
	}, newFile().material(`{"name":"paint","alphaMode":"MASK","alphaCutoff":0,"doubleSided":true,"emissiveFactor":[1,0.5,0],
		"pbrMetallicRoughness":{"baseColorFactor":[1.0001,0.5,0,0.25],"metallicFactor":0,"roughnessFactor":0.5},
		"extensions":{"KHR_materials_unlit":{},"KHR_materials_ior":{"ior":0},"KHR_materials_emissive_strength":{"emissiveStrength":8},
		"KHR_materials_specular":{"specularFactor":0.25,"specularColorFactor":[2,1,0]}}}`).part(t).Material)
}

// mappedFile uses every map, each with its own sampler, and all with the image at a URI.
func mappedFile(uri string) *file {
	return newFile().material(`{
		"pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1,"texCoord":1}},
		"normalTexture":{"index":2,"scale":-2},"occlusionTexture":{"index":3,"strength":0.5},
		"emissiveTexture":{"index":4,"extensions":{"KHR_texture_transform":{"offset":[10,20],"scale":[2,3],"rotation":1.5707963,"texCoord":1}}},
		"extensions":{"KHR_materials_specular":{"specularTexture":{"index":5},"specularColorTexture":{"index":6}}}}`).
		set("textures", `[{"source":0},{"source":0,"sampler":0},{"source":0,"sampler":1},{"source":0,"sampler":2},
		{"source":0,"sampler":3},{"source":0,"sampler":4},{"source":9,"sampler":5,"extensions":{"EXT_texture_webp":{"source":0}}}]`).
		set("samplers", `[{"wrapS":33071,"wrapT":33648,"minFilter":9987},{"magFilter":9728,"minFilter":9728},{"minFilter":9729},
		{"minFilter":9984},{"minFilter":9985},{"minFilter":9986}]`).
		set("images", `[{"uri":%q}]`, uri)
}

func TestMaps(t *testing.T) {
	m := mappedFile(dataURI(onePixelPNG(white))).part(t).Material
	image := m.BaseColorMap.Image
	assert.Equal(t, asset.Map{Image: image}, m.BaseColorMap)
	assert.Equal(t, asset.Map{Image: image, UVSet: 1, Sampler: asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Mirror}}, m.MetallicRoughnessMap)
	assert.Equal(t, asset.Sampler{NearestMag: true, NearestMin: true, NoMipmaps: true}, m.NormalMap.Sampler)
	assert.Equal(t, asset.Sampler{NoMipmaps: true}, m.OcclusionMap.Sampler)
	assert.Equal(t, asset.Sampler{NearestMin: true, NearestMip: true}, m.EmissiveMap.Sampler)
	assert.Equal(t, asset.Sampler{NearestMip: true}, m.SpecularMap.Sampler)
	assert.Equal(t, asset.Sampler{NearestMin: true}, m.SpecularColorMap.Sampler)
	assert.Same(t, image, m.SpecularColorMap.Image)
	assert.Equal(t, [2]float32{-2, 0.5}, [2]float32{m.NormalScale, m.OcclusionStrength})

	assert.Equal(t, 1, m.EmissiveMap.UVSet)
	uv := m.EmissiveMap.Transform.Mul3x1(mgl32.Vec3{1, 1, 1})
	sin, cos := math.Sincos(math.Pi / 2)
	assert.InDeltaSlice(t, []float64{10 + 2*cos + 3*sin, 20 - 2*sin + 3*cos, 1}, uv[:], 1e-5)
}

func TestMissingTextureHasStandIns(t *testing.T) {
	m := mappedFile("gone%20away.png").part(t, `images[0]: "gone away.png"`).Material
	assert.Equal(t, color.NRGBA{128, 128, 255, 255}, m.NormalMap.Image.NRGBAAt(0, 0))
	assert.Equal(t, color.NRGBA{0, 0, 0, 255}, m.EmissiveMap.Image.NRGBAAt(0, 0))
	assert.Zero(t, m.MetallicRoughnessMap.Image.NRGBAAt(0, 0).B)
	assert.EqualValues(t, 255, m.BaseColorMap.Image.NRGBAAt(0, 0).A)
}

func TestThirdUVSetFallsBack(t *testing.T) {
	f := newFile().material(`{"emissiveTexture":{"index":0,"texCoord":2}}`).set("textures", "[{}]")
	assert.Zero(t, f.part(t, "textures[0]: it has no", "set 0 instead of 2").Material.EmissiveMap.UVSet)
}
