package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/printable"
)

type material struct {
	Name string
	PBR  struct {
		BaseColorFactor                            numbers
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *textureInfo
	} `json:"pbrMetallicRoughness"`
	NormalTexture, OcclusionTexture, EmissiveTexture *textureInfo

	EmissiveFactor numbers
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extensions     struct {
		Emissive struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		IOR      struct{ IOR *float32 }              `json:"KHR_materials_ior"`
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Specular struct {
			SpecularFactor                        *float32
			SpecularColorFactor                   numbers
			SpecularTexture, SpecularColorTexture *textureInfo
		} `json:"KHR_materials_specular"`
		SpecGloss *specGloss `json:"KHR_materials_pbrSpecularGlossiness"`
		layerExtensions
	}
}

// What stands in for a missing image: a plain surface that is neither metal nor glowing.
var (
	white         = color.NRGBA{255, 255, 255, 255}
	grey          = color.NRGBA{188, 188, 188, 255}
	black         = color.NRGBA{0, 0, 0, 255}
	roughNonMetal = color.NRGBA{255, 255, 0, 255}
	flatNormal    = color.NRGBA{128, 128, 255, 255}
)

var alphaModes = map[string]asset.AlphaMode{"": asset.Opaque, "OPAQUE": asset.Opaque, "MASK": asset.Mask, "BLEND": asset.Blend}

// mapSlot is one of a material's uses of a texture, and where it goes.
type mapSlot struct {
	name    string
	dst     *asset.Map
	info    *textureInfo
	standIn color.NRGBA
}

// material converts a primitive's material, or glTF's default one if it has none.
func (l *loader) material(index *int) (*asset.Material, error) {
	if index == nil {
		if l.defaultMaterial == nil {
			l.defaultMaterial, _ = new(material).factors()
		}
		return l.defaultMaterial, nil
	}
	return share(&l.materials, "materials", l.doc.Materials, *index, func(src *material) (*asset.Material, error) {
		m, err := src.factors()
		if err != nil {
			return nil, err
		}
		for _, slot := range src.slots(m) {
			if slot.info == nil {
				continue
			}
			if *slot.dst, err = l.textureMap(slot.info, slot.standIn); err != nil {
				return nil, fmt.Errorf("%s: %w", slot.name, err)
			}
			if set := slot.dst.UVSet; set > 1 {
				l.warnf("materials[%d]: %s: only two UV sets are read, so it uses set 0 instead of %d", *index, slot.name, set)
				slot.dst.UVSet = 0
			}
		}
		return m, nil
	})
}

// slots lists the material's uses of textures, in an order that depends only on its workflow.
func (src *material) slots(m *asset.Material) []mapSlot {
	specular := &src.Extensions.Specular
	base := []mapSlot{
		{"baseColorTexture", &m.BaseColorMap, src.PBR.BaseColorTexture, grey},
		{"metallicRoughnessTexture", &m.MetallicRoughnessMap, src.PBR.MetallicRoughnessTexture, roughNonMetal},
		{"specularTexture", &m.SpecularMap, specular.SpecularTexture, white},
		{"specularColorTexture", &m.SpecularColorMap, specular.SpecularColorTexture, white},
	}
	if src.Extensions.SpecGloss != nil {
		base = src.Extensions.SpecGloss.slots(m)
	}
	return slices.Concat(base, []mapSlot{
		{"normalTexture", &m.NormalMap, src.NormalTexture, flatNormal},
		{"occlusionTexture", &m.OcclusionMap, src.OcclusionTexture, white},
		{"emissiveTexture", &m.EmissiveMap, src.EmissiveTexture, black},
	}, src.Extensions.slots(m))
}

// factors converts all but the maps. Numbers are clamped to their ranges, as exporters overshoot them.
func (src *material) factors() (*asset.Material, error) {
	extensions := &src.Extensions
	m := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, saturate(or(src.PBR.RoughnessFactor, 1)))
	m.Name = printable.Name(src.Name)
	m.Metallic = saturate(or(src.PBR.MetallicFactor, 1))
	m.Specular = saturate(or(extensions.Specular.SpecularFactor, m.Specular))
	m.AlphaCutoff = max(or(src.AlphaCutoff, m.AlphaCutoff), 0)
	m.DoubleSided, m.Unlit = src.DoubleSided, extensions.Unlit != nil
	if m.IOR = or(extensions.IOR.IOR, m.IOR); m.IOR != 0 {
		m.IOR = max(m.IOR, 1)
	}
	if src.NormalTexture != nil {
		m.NormalScale = or(src.NormalTexture.Scale, 1)
	}
	if src.OcclusionTexture != nil {
		m.OcclusionStrength = saturate(or(src.OcclusionTexture.Strength, 1))
	}
	var known bool
	if m.AlphaMode, known = alphaModes[src.AlphaMode]; !known {
		return nil, fmt.Errorf("alphaMode is %.20q, not OPAQUE, MASK or BLEND", src.AlphaMode)
	}
	if err := cmp.Or(
		fill(m.BaseColor[:], "baseColorFactor", src.PBR.BaseColorFactor),
		fill(m.Emissive[:], "emissiveFactor", src.EmissiveFactor),
		fill(m.SpecularColor[:], "specularColorFactor", extensions.Specular.SpecularColorFactor),
		extensions.layerFactors(m),
	); err != nil {
		return nil, err
	}
	if extensions.SpecGloss != nil {
		if err := extensions.SpecGloss.factors(m); err != nil {
			return nil, err
		}
	}
	for k := range m.BaseColor {
		m.BaseColor[k] = saturate(m.BaseColor[k])
	}
	for k := range 3 {
		m.SpecularColor[k] = max(m.SpecularColor[k], 0)
		m.Emissive[k] = max(m.Emissive[k], 0) * max(or(extensions.Emissive.EmissiveStrength, 1), 0)
		if !finite(m.Emissive[k]) {
			return nil, errors.New("emissiveFactor times emissiveStrength is not finite")
		}
	}
	return m, nil
}

func saturate(x float32) float32 { return mgl32.Clamp(x, 0, 1) }
