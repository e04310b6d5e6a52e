package rays

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/sh/trace"
)

// midGrey stands for whatever a view renders.
const midGrey = 0.18

// solid reports whether a ray can meet any of a part.
func solid(part asset.Part) bool {
	m := part.Material
	return part.Mesh.Topology == asset.Triangles && (m.AlphaMode == asset.Opaque || m.BaseColor[3] >= m.AlphaCutoff)
}

func meshOf(m *asset.Mesh) trace.Mesh {
	return trace.Mesh{Positions: m.Positions, Indices: m.Indices, Normals: m.Normals, UVs: m.UVs, Colors: m.Colors}
}

// materialOf returns the material's gloss, and the matte look that reflects as much light. For a metal that is its base colour.
func materialOf(m *asset.Material) trace.Material {
	to := trace.Material{Emission: m.Emissive, Unlit: m.Unlit, DoubleSided: m.DoubleSided, NoShadow: m.NoShadow}
	var grey float32
	to.ColorMap, grey = mapOf(m.BaseColorMap)
	to.Color = m.BaseColor.Vec3().Mul(grey).Vec4(m.BaseColor[3])
	to.EmissionMap, grey = mapOf(m.EmissiveMap)
	to.Emission = to.Emission.Mul(grey)
	if m.AlphaMode != asset.Opaque {
		to.AlphaCutoff = m.AlphaCutoff
	}
	amplitude, texel := (m.IOR-1)/(m.IOR+1), meanOf(m.MetallicRoughnessMap)
	reflectance := min(amplitude*amplitude*specularTint(m), 1)
	specular := m.Specular * meanOf(m.SpecularMap)[3]
	to.Gloss = trace.Gloss{Roughness: m.Roughness, Metallic: m.Metallic, Specular: specular, Reflectance: reflectance * specular, Sharp: true}
	to.Gloss.Map, _ = mapOf(m.MetallicRoughnessMap)
	to.Coat = (1 - m.Metallic*texel[2]) * specular * shading.CoatAlbedo(reflectance, m.Roughness*texel[1])
	addLayers(&to, m, 1-m.Metallic*texel[2])
	return to
}

// addLayers adds glass, and of the other layers what matters to bounced light and in a mirror.
func addLayers(to *trace.Material, m *asset.Material, nonMetal float32) {
	to.Glass = trace.Glass{Transmission: m.Transmission, IOR: material.Refraction(m), Solid: m.Thickness > 0, Absorption: material.Absorption(m)}
	if m.Transmission > 0 {
		to.Glass.Map, _ = mapOf(m.TransmissionMap)
	}
	if share := min(m.DiffuseTransmission, 1); share > 0 {
		share *= meanOf(m.DiffuseTransmissionMap)[3] * nonMetal
		to.Color = to.Color.Vec3().Mul(1 - share).Vec4(to.Color[3])
		for i, encoded := range meanOf(m.DiffuseTransmissionColorMap).Vec3() {
			to.Translucency[i] = share * (1 - to.Coat) * m.DiffuseTransmissionColor[i] * encoded * encoded
		}
	}
	if coat := min(m.Clearcoat, 1); coat > 0 {
		coat *= meanOf(m.ClearcoatMap)[0]
		roughness := m.ClearcoatRoughness * meanOf(m.ClearcoatRoughnessMap)[1]
		to.Coat += (1 - to.Coat) * coat * shading.CoatAlbedo(coatReflectance, roughness)
		// A hit has one highlight, and on a non-metal the coat's is the one that shows.
		if coat > 0.5 && nonMetal > 0.5 {
			to.Gloss = trace.Gloss{Roughness: roughness, Specular: coat, Reflectance: coat * coatReflectance, Sharp: true}
		}
	}
}

// coatReflectance is a clear coat's, head on.
const coatReflectance = 0.04

// mapOf returns a map, and what to multiply its colour by.
func mapOf(m asset.Map) (trace.Map, float32) {
	if m.Target != nil {
		return trace.Map{}, midGrey
	}
	wraps := map[asset.Wrap]trace.Wrap{asset.Clamp: trace.Clamp, asset.Mirror: trace.Mirror}
	to := trace.Map{Image: m.Image, UVSet: m.UVSet & 1, WrapU: wraps[m.Sampler.WrapU], WrapV: wraps[m.Sampler.WrapV]}
	if m.Transform != nil {
		to.Transform = *m.Transform
	}
	return to, 1
}

// meanOf estimates the mean of a linear map from a few of its texels.
func meanOf(m asset.Map) (mean mgl32.Vec4) {
	if m.Image == nil || m.Target != nil {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	// A Fibonacci lattice does not fall in step with tiles, as a grid would.
	const samples, stride = 233, 144
	at, size := m.Image.Rect.Min, m.Image.Rect.Size()
	for i := range samples {
		c := m.Image.NRGBAAt(at.X+i*size.X/samples, at.Y+i*stride%samples*size.Y/samples)
		mean = mean.Add(mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)})
	}
	return mean.Mul(1.0 / (255 * samples))
}
