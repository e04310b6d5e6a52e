package gltf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
)

// materialProperties is by the part of a pointer after its material's index, less "extensions/KHR_materials_".
var materialProperties = map[string]asset.Property{
	"pbrMetallicRoughness/baseColorFactor": asset.BaseColor,
	"pbrMetallicRoughness/metallicFactor":  asset.Metallic,
	"pbrMetallicRoughness/roughnessFactor": asset.Roughness,

	"alphaCutoff":               asset.AlphaCutoff,
	"emissiveFactor":            asset.Emissive,
	"normalTexture/scale":       asset.NormalScale,
	"occlusionTexture/strength": asset.OcclusionStrength,

	"anisotropy/anisotropyRotation":                       asset.AnisotropyRotation,
	"anisotropy/anisotropyStrength":                       asset.Anisotropy,
	"clearcoat/clearcoatFactor":                           asset.Clearcoat,
	"clearcoat/clearcoatNormalTexture/scale":              asset.ClearcoatNormalScale,
	"clearcoat/clearcoatRoughnessFactor":                  asset.ClearcoatRoughness,
	"diffuse_transmission/diffuseTransmissionColorFactor": asset.DiffuseTransmissionColor,
	"diffuse_transmission/diffuseTransmissionFactor":      asset.DiffuseTransmission,
	"dispersion/dispersion":                               asset.Dispersion,
	"emissive_strength/emissiveStrength":                  asset.EmissiveStrength,
	"ior/ior":                                             asset.IOR,
	"iridescence/iridescenceFactor":                       asset.Iridescence,
	"iridescence/iridescenceIor":                          asset.IridescenceIOR,
	"iridescence/iridescenceThicknessMaximum":             asset.IridescenceThickness,
	"iridescence/iridescenceThicknessMinimum":             asset.IridescenceThicknessMin,
	"pbrSpecularGlossiness/diffuseFactor":                 asset.BaseColor,
	"pbrSpecularGlossiness/specularFactor":                asset.SpecularColor,
	"sheen/sheenColorFactor":                              asset.SheenColor,
	"sheen/sheenRoughnessFactor":                          asset.SheenRoughness,
	"specular/specularColorFactor":                        asset.SpecularColor,
	"specular/specularFactor":                             asset.Specular,
	"transmission/transmissionFactor":                     asset.Transmission,
	"volume/attenuationColor":                             asset.AttenuationColor,
	"volume/attenuationDistance":                          asset.AttenuationDistance,
	"volume/thicknessFactor":                              asset.Thickness,
}

var transformProperties = map[string]asset.Property{"offset": asset.MapOffset, "rotation": asset.MapRotation, "scale": asset.MapScale}

func (l *loader) materialTargets(index int, src *material, path string) ([]asset.Channel, error) {
	path = strings.TrimPrefix(path, "extensions/KHR_materials_")
	texture, term, ofMap := strings.Cut(path, "/extensions/KHR_texture_transform/")
	property, known := materialProperties[path]
	if ofMap {
		property, known = transformProperties[term]
	}
	if !known {
		return nil, errUnknownPointer
	}
	// A material may have both workflows, and only one is in use.
	unused := "pbrSpecularGlossiness/"
	if src.Extensions.SpecGloss != nil {
		unused = "pbrMetallicRoughness/"
	}
	m := l.materials[index]
	if m == nil || strings.HasPrefix(path, unused) {
		return nil, nil
	}
	if ofMap {
		return l.mapTargets(index, src, texture[strings.LastIndexByte(texture, '/')+1:], property)
	}
	if (property == asset.Emissive || property == asset.EmissiveStrength) && l.firstToRest(index, "emissiveFactor") {
		l.rest(asset.Channel{Material: m}, asset.Emissive, orNumbers(src.EmissiveFactor, 0, 0, 0))
		l.rest(asset.Channel{Material: m}, asset.EmissiveStrength, numbers{or(src.Extensions.Emissive.EmissiveStrength, 1)})
	}
	return []asset.Channel{{Material: m, Property: property}}, nil
}

// mapTargets returns those of the transform of the texture that has a name.
func (l *loader) mapTargets(index int, src *material, name string, property asset.Property) ([]asset.Channel, error) {
	m := l.materials[index]
	slots := src.slots(m)
	slot := slices.IndexFunc(slots, func(s mapSlot) bool { return s.name == name })
	if slot < 0 || slots[slot].info == nil {
		return nil, errUnknownPointer
	}
	var blank material // has the same slots, and does not keep the document alive
	if src.Extensions.SpecGloss != nil {
		blank.Extensions.SpecGloss = new(specGloss)
	}
	targets := []asset.Channel{{Material: m, Property: property, Map: func(m *asset.Material) *asset.Map { return blank.slots(m)[slot].dst }}}
	if name == "specularGlossinessTexture" {
		targets = append(targets, asset.Channel{Material: m, Property: property, Map: func(m *asset.Material) *asset.Map { return &m.MetallicRoughnessMap }})
	}
	if t := or(slots[slot].info.Extensions.Transform, textureTransform{}); l.firstToRest(index, name) {
		for _, target := range targets {
			l.rest(target, asset.MapRotation, numbers{t.Rotation})
			l.rest(target, asset.MapScale, orNumbers(t.Scale, 1, 1))
		}
	}
	return targets, nil
}

func (l *loader) firstToRest(material int, name string) (first bool) {
	if l.pointers.rested == nil {
		l.pointers.rested = map[string]bool{}
	}
	key := fmt.Sprint(material, "/", name)
	first, l.pointers.rested[key] = !l.pointers.rested[key], true
	return first
}

// rest gives a term of a product its value at rest.
func (l *loader) rest(target asset.Channel, property asset.Property, value numbers) {
	target.Property, target.Times, target.Values = property, []float32{0}, value
	l.pointers.rest = append(l.pointers.rest, target)
}

func orNumbers(field numbers, fallback ...float32) numbers {
	if field == nil {
		return fallback
	}
	return field
}
