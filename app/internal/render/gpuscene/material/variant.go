package material

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
)

// Variant is everything about a material and a mesh that changes the pipeline that draws them.
// Sorted by it, opaque surfaces come first, so that the slower masked ones are often hidden.
type Variant uint32

// The low bits say which maps there are, in the order of mapSlots.
const (
	tinted Variant = 1 << (variantMaps + iota) // its reflectance has maps, or a thin film
	smooth
	tangents
	colors
	lines
	points
	unlit
	extended
	doubleSided
	glowing
	masked
	blended
	glass

	hooked  // it has hooked.wgsl, and not plain.wgsl
	painted // by visible decals
	moved   // by a vertex hook
	cut     // by a surface hook
	fading  // a surface hook may lower its alpha
)

// The top bits hold the number of the material's [Program], or 0.
const (
	programShift = 23
	maxPrograms  = 1<<(32-programShift) - 1

	_ = 1<<(programShift-1) - fading // does not compile if the flags reach those bits
)

// VariantOf returns the variant that draws a part, whose material has an id.
func (s *Store) VariantOf(part asset.Part, id ID) Variant {
	m, mesh := part.Material, part.Mesh
	v := s.bound.Items[id].variant
	set := func(bit Variant, on bool) {
		if on {
			v |= bit
		}
	}
	features := FeaturesOf(m)
	for i, source := range Maps(m)[:variantMaps] {
		set(1<<i, source.Present())
	}
	set(tinted, m.SpecularMap.Present() || m.SpecularColorMap.Present() || m.Iridescence > 0)
	set(smooth, len(mesh.Normals) > 0)
	set(tangents, len(mesh.Normals) > 0 && len(mesh.Tangents) > 0 && (m.NormalMap.Present() || m.ClearcoatNormalMap.Present() || features&Anisotropic != 0))
	set(colors, len(mesh.Colors) > 0)
	set(lines, mesh.Topology == asset.Lines)
	set(points, mesh.Topology == asset.Points)
	set(unlit, m.Unlit || mesh.Topology != asset.Triangles && len(mesh.Normals) == 0)
	set(extended, v&(unlit|tinted) != 0 || !isPlain(m))
	set(doubleSided, m.DoubleSided)
	set(glowing, m.Unlit || m.Emissive != mgl32.Vec3{})
	set(masked, m.AlphaMode == asset.Mask)
	set(blended, m.AlphaMode == asset.Blend)
	set(glass, features&Glass != 0 && v&unlit == 0)
	return v
}

// isPlain reports whether base colour, metalness, roughness and normal say all about a material.
func isPlain(m *asset.Material) bool {
	plain := asset.NewMaterial(m.BaseColor.Vec3(), m.Roughness)
	return m.Emissive == plain.Emissive && m.IOR == plain.IOR && m.Specular == plain.Specular &&
		m.SpecularColor == plain.SpecularColor && !m.OcclusionMap.Present()
}

// Blended reports whether the surface is drawn over what is behind it, by its alpha or as glass.
func (v Variant) Blended() bool { return v&(blended|glass) != 0 }

// Unlit reports whether the surface shows its own colour, whatever the light.
func (v Variant) Unlit() bool { return v&unlit != 0 }

// Masked reports whether alpha cuts parts of the surface away.
func (v Variant) Masked() bool { return v&masked != 0 }

// Fading reports whether an effect may make parts of a solid surface blend.
func (v Variant) Fading() bool { return v&(fading|blended|glass) == fading }

// Shaped reports whether effects move the surface, or cut holes in it.
func (v Variant) Shaped() bool { return v&(moved|cut) != 0 }

// Displaced reports whether effects move its vertices.
func (v Variant) Displaced() bool { return v&moved != 0 }

// Cut reports whether effects cut holes in it.
func (v Variant) Cut() bool { return v&cut != 0 }

// Holed reports whether any fragment may be discarded.
func (v Variant) Holed() bool { return v&(masked|cut) != 0 }

// Strokes reports whether it draws lines or points.
func (v Variant) Strokes() bool { return v&(lines|points) != 0 }

// Hooked reports whether its shader reads decals.
func (v Variant) Hooked() bool { return v&hooked != 0 }

// WithHooks returns the variant whose fragments know their object's layers, even if it has no effects.
func (v Variant) WithHooks() Variant { return v | hooked }

// WithPaint returns the variant that lays visible decals over itself.
func (v Variant) WithPaint() Variant { return v | hooked | painted }

// Smooth reports whether it reads the mesh's normals.
func (v Variant) Smooth() bool { return v&smooth != 0 }

// WithNormals returns the variant that does.
func (v Variant) WithNormals() Variant { return v | smooth }

// DoubleSided reports whether back faces are drawn.
func (v Variant) DoubleSided() bool { return v&doubleSided != 0 }

// Extended reports whether the surface needs more than base colour, metalness, roughness and normal.
func (v Variant) Extended() bool { return v&extended != 0 }

// Primitive returns how the variant is rasterised. A mirrored instance has its corners in reverse.
func (v Variant) Primitive(mirrored bool) wgpu.PrimitiveState {
	state := wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, FrontFace: wgpu.FrontFaceCCW, CullMode: wgpu.CullModeBack}
	switch {
	case v&lines != 0:
		state.Topology = wgpu.PrimitiveTopologyLineList
	case v&points != 0:
		state.Topology = wgpu.PrimitiveTopologyPointList
	}
	if v&(doubleSided|lines|points) != 0 {
		state.CullMode = wgpu.CullModeNone
	}
	if mirrored {
		state.FrontFace = wgpu.FrontFaceCW
	}
	return state
}

// Casts reports whether a part is drawn into shadow maps. Rays find the shadows of glass.
func Casts(part asset.Part) bool {
	m := part.Material
	return !m.NoShadow && FeaturesOf(m)&Glass == 0 && part.Mesh.Topology == asset.Triangles && (m.AlphaMode == asset.Opaque || m.BaseColor[3] >= m.AlphaCutoff)
}

// Caster returns the least variant that casts the same shadow, and how it is rasterised.
func (v Variant) Caster(mirrored bool) (Variant, wgpu.PrimitiveState) {
	primitive := doubleSided.Primitive(false)
	if v&glowing != 0 {
		primitive = Variant(0).Primitive(mirrored)
	}
	if v.Shaped() {
		// A hook may read any of the surface to decide on a hole.
		return v | v.cutout(), primitive
	}
	return v.cutout(), primitive
}

// Receiver returns the least variant that draws the same solid surface, with no effects.
// A labelled one also knows its normal and its layers.
func (v Variant) Receiver(labelled bool) Variant {
	least := v.cutout() | v&masked
	if labelled {
		least |= hooked | v&(smooth|doubleSided)
	}
	return least
}

// cutout is what it takes to test alpha, or 0 if alpha is the same all over.
func (v Variant) cutout() Variant {
	const baseColorMap = 1
	if alpha := v & (baseColorMap | colors); alpha != 0 && v&(masked|blended) != 0 {
		return alpha | masked
	}
	return 0
}
