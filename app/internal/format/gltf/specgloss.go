package gltf

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
)

// specGloss is KHR_materials_pbrSpecularGlossiness. A non-metal of infinite IOR reflects its specular colour
// head on, and takes that from its diffuse light: which is the extension's BRDF, so nothing has to be fitted.
type specGloss struct {
	DiffuseFactor, SpecularFactor             numbers
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureInfo
}

// roughPaint stands in for a missing image: it reflects 4%, and has no gloss.
var roughPaint = color.NRGBA{56, 56, 56, 0}

func (src *specGloss) slots(m *asset.Material) []mapSlot {
	return []mapSlot{
		{"diffuseTexture", &m.BaseColorMap, src.DiffuseTexture, grey},
		{"specularGlossinessTexture", &m.SpecularColorMap, src.SpecularGlossinessTexture, roughPaint},
	}
}

func (src *specGloss) glossiness() float32 { return saturate(or(src.GlossinessFactor, 1)) }

// factors takes the place of the metal-rough ones, which are there for viewers that lack the extension.
func (src *specGloss) factors(m *asset.Material) error {
	m.BaseColor, m.SpecularColor = mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec3{1, 1, 1}
	m.Metallic, m.Roughness, m.IOR, m.Specular = 0, 1-src.glossiness(), 0, 1
	return cmp.Or(fill(m.BaseColor[:], "diffuseFactor", src.DiffuseFactor), fill(m.SpecularColor[:], "specularFactor", src.SpecularFactor))
}

// convertGloss turns the gloss in the alpha of decoded images into roughness maps.
func (l *loader) convertGloss() error {
	type key struct {
		image      *image.NRGBA
		glossiness float32
	}
	var made memo[key, *image.NRGBA]
	for i := range l.doc.Materials {
		src, m := l.doc.Materials[i].Extensions.SpecGloss, l.materials[i]
		if src == nil || m == nil || m.SpecularColorMap.Image == nil || src.glossiness() == 0 {
			continue
		}
		from := m.SpecularColorMap.Image
		roughness, err := made.get(key{from, src.glossiness()}, func() (*image.NRGBA, error) {
			if from.Opaque() {
				return nil, nil
			}
			if compressed := m.SpecularColorMap.Compressed; compressed != nil {
				var err error
				if from, err = imagefile.Decode(compressed.KTX2); err != nil {
					return nil, err
				}
			}
			if l.images.pixels += int64(from.Rect.Dx()) * int64(from.Rect.Dy()); l.images.pixels > limits.ModelPixels {
				return nil, fmt.Errorf("with its roughness map, the model's images have more than the limit of %d pixels", limits.ModelPixels)
			}
			return roughnessOf(from, src.glossiness()), nil
		})
		if err != nil {
			return fmt.Errorf("materials[%d]: %w", i, err)
		}
		if roughness != nil {
			m.MetallicRoughnessMap = m.SpecularColorMap
			m.Roughness, m.MetallicRoughnessMap.Image = 1, roughness
		}
	}
	return nil
}

func roughnessOf(gloss *image.NRGBA, factor float32) *image.NRGBA {
	width, height := gloss.Rect.Dx(), gloss.Rect.Dy()
	to := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		from, row := gloss.Pix[y*gloss.Stride:], to.Pix[y*to.Stride:]
		for x := range width {
			row[4*x+1], row[4*x+3] = uint8(255.5-factor*float32(from[4*x+3])), 255
		}
	}
	return to
}
