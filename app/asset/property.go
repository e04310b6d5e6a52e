package asset

import (
	"math"
	"unsafe"
)

// Property is what a channel sets.
type Property uint8

// The properties of a node, and the numbers that make up a value of each.
const (
	Position Property = iota // x, y, z
	Rotation                 // a quaternion's x, y, z, w
	Scale                    // x, y, z
	Weights                  // one for each of the node's Weights
	Weight                   // that of the channel's Morph alone
	Visible                  // 0 for Hidden, or 1; between them, the nearer
)

// The properties of a node's [Light] and [Camera], which are their fields.
const (
	LightColor Property = Visible + 1 + iota
	LightIntensity
	LightRange
	LightInnerCone
	LightOuterCone
	CameraFovY
	CameraHalfHeight
	CameraNear
	CameraFar
)

// The properties of a [Material], which are its fields but for the last four. A value is kept within its range.
const (
	BaseColor Property = CameraFar + 1 + iota
	Metallic
	Roughness
	NormalScale
	OcclusionStrength
	Emissive
	IOR
	Specular
	SpecularColor
	Transmission
	Thickness
	AttenuationColor
	AttenuationDistance
	Dispersion
	Clearcoat
	ClearcoatRoughness
	ClearcoatNormalScale
	SheenColor
	SheenRoughness
	Iridescence
	IridescenceIOR
	IridescenceThickness
	IridescenceThicknessMin
	Anisotropy
	AnisotropyRotation
	DiffuseTransmission
	DiffuseTransmissionColor
	AlphaCutoff
	EmissiveStrength // multiplies Emissive
	// These are the terms of the Transform of the channel's Map, which scales, then rotates, then offsets.
	MapOffset   // u, v
	MapRotation // in radians, anticlockwise as seen on the image
	MapScale    // u, v
)

// Width returns how many numbers make up a value. For Weights, that depends on the node, and this is 1.
func (p Property) Width() int {
	switch p {
	case Rotation, BaseColor:
		return 4
	case Position, Scale, LightColor, Emissive, SpecularColor, AttenuationColor, SheenColor, DiffuseTransmissionColor:
		return 3
	case MapOffset, MapScale:
		return 2
	}
	return 1
}

func (p Property) ofLocalPose() bool { return p <= Weight }
func (p Property) ofLight() bool     { return LightColor <= p && p <= LightOuterCone }
func (p Property) ofCamera() bool    { return CameraFovY <= p && p <= CameraFar }
func (p Property) ofMaterial() bool  { return p >= BaseColor }
func (p Property) ofMap() bool       { return p >= MapOffset }

// clamp keeps a number in the property's range, which a spline may overshoot.
func (p Property) clamp(x float32) float32 {
	least, most := float32(0), float32(math.MaxFloat32)
	switch p {
	case BaseColor, Metallic, Roughness, OcclusionStrength, Specular, Transmission, AttenuationColor, Clearcoat, ClearcoatRoughness,
		SheenColor, SheenRoughness, Iridescence, Anisotropy, DiffuseTransmission, DiffuseTransmissionColor:
		most = 1
	case NormalScale, ClearcoatNormalScale, AnisotropyRotation, MapOffset, MapRotation, MapScale:
		least = -most
	case LightInnerCone, LightOuterCone:
		most = math.Pi / 2
	case IOR, IridescenceIOR:
		if p != IOR || x != 0 {
			least = 1
		}
	}
	if !(x >= least) {
		return least
	}
	return min(x, most)
}

// in returns the numbers of a property in a subject.
func (p Property) in(s *subject) []float32 {
	if p.ofMaterial() {
		return unsafe.Slice(p.inMaterial(s), p.Width())
	}
	l, c := &s.light, &s.camera
	return unsafe.Slice([...]*float32{
		Visible: &s.visible, LightColor: &l.Color[0], LightIntensity: &l.Intensity, LightRange: &l.Range,
		LightInnerCone: &l.InnerCone, LightOuterCone: &l.OuterCone,
		CameraFovY: &c.FovY, CameraHalfHeight: &c.HalfHeight, CameraNear: &c.Near, CameraFar: &c.Far,
	}[p], p.Width())
}

// inMaterial returns the first of them.
func (p Property) inMaterial(s *subject) *float32 {
	m := s.material
	return [...]*float32{
		BaseColor: &m.BaseColor[0], Metallic: &m.Metallic, Roughness: &m.Roughness, NormalScale: &m.NormalScale,
		OcclusionStrength: &m.OcclusionStrength, Emissive: &s.emissive[0], EmissiveStrength: &s.emissiveStrength,
		IOR: &m.IOR, Specular: &m.Specular, SpecularColor: &m.SpecularColor[0], Transmission: &m.Transmission, Thickness: &m.Thickness,
		AttenuationColor: &m.AttenuationColor[0], AttenuationDistance: &m.AttenuationDistance, Dispersion: &m.Dispersion,
		Clearcoat: &m.Clearcoat, ClearcoatRoughness: &m.ClearcoatRoughness, ClearcoatNormalScale: &m.ClearcoatNormalScale,
		SheenColor: &m.SheenColor[0], SheenRoughness: &m.SheenRoughness, Iridescence: &m.Iridescence, IridescenceIOR: &m.IridescenceIOR,
		IridescenceThickness: &m.IridescenceThickness, IridescenceThicknessMin: &m.IridescenceThicknessMin,
		Anisotropy: &m.Anisotropy, AnisotropyRotation: &m.AnisotropyRotation, DiffuseTransmission: &m.DiffuseTransmission,
		DiffuseTransmissionColor: &m.DiffuseTransmissionColor[0], AlphaCutoff: &m.AlphaCutoff,
	}[p]
}
