package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

var (
	white = mgl32.Vec3{1, 1, 1}

	alphaModes = map[string]asset.AlphaMode{"opaque": asset.Opaque, "mask": asset.Mask, "blend": asset.Blend}
	wraps      = map[string]asset.Wrap{"repeat": asset.Repeat, "clamp": asset.Clamp, "mirror": asset.Mirror}
	nearest    = map[string]bool{"linear": false, "nearest": true}
)

func (r *reader) readMaterials(v value) {
	for name, entry := range v.table().entries() {
		r.materials[name] = r.material(entry)
		r.materials[name].Name = name
	}
}

// materialOf reads a material's name, or one written in place.
func (r *reader) materialOf(v value) *asset.Material {
	describeChoice(v.expanding("-"), r.materials)
	switch {
	case v.isTable():
		return r.material(v)
	case v.Present():
		m, _ := lookUp(v, "material", r.materials)
		return m
	case r.plain == nil:
		r.plain = r.material(v)
	case v.field != nil:
		r.material(v) // to describe its keys
	}
	return r.plain
}

func (r *reader) material(v value) *asset.Material {
	t := v.table()
	defer t.end()
	m := asset.NewMaterial(white, 1)
	m.BaseColorMap = r.materialMap(t.get("color_map"))
	m.MetallicRoughnessMap = r.materialMap(t.get("metallic_roughness_map"))
	m.NormalMap = r.materialMap(t.get("normal_map"))
	m.OcclusionMap = r.materialMap(t.get("occlusion_map"))
	m.EmissiveMap = r.materialMap(t.get("emissive_map"))
	r.materialLayers(t, m)

	var grey, roughness float32 = 0.8, 0.5
	if m.Transmission > 0 {
		grey, roughness = 1, 0
	}
	color := t.get("color").color(share, white.Mul(unlessMapped(grey, m.BaseColorMap)))
	m.BaseColor = color.Vec4(t.get("alpha").number(share, 1))
	m.Metallic = t.get("metallic").number(share, unlessMapped(0, m.MetallicRoughnessMap))
	m.Roughness = t.get("roughness").number(share, unlessMapped(roughness, m.MetallicRoughnessMap))
	m.NormalScale = t.get("normal_scale").number(anyNumber, 1)
	m.Specular = t.get("specular").number(share, 1)
	emissive := t.get("emissive").color(between(0, 1e12), white.Mul(unlessMapped(0, m.EmissiveMap)))
	m.Emissive = emissive.Mul(t.get("emissive_strength").number(between(0, 1e12), 1))

	if m.BaseColor.W() < 1 {
		m.AlphaMode = asset.Blend
	}
	m.AlphaMode = choice(t.get("alpha_mode"), alphaModes, m.AlphaMode)
	m.AlphaCutoff = t.get("alpha_cutoff").number(share, 0.5)
	m.DoubleSided = t.get("double_sided").flag(false)
	m.Unlit = t.get("unlit").flag(false)
	m.NoShadow = !t.get("shadows").flag(true)
	r.addEffects(m, r.materialEffects(t.get("effects")))
	return m
}

// unlessMapped returns a factor's default. With a map it is 1, so that the map shows as it is.
func unlessMapped(factor float32, m asset.Map) float32 {
	if m.Present() {
		return 1
	}
	return factor
}

// materialMap reads an image's path, or a table.
func (r *reader) materialMap(v value) (m asset.Map) {
	if v.expanding("file"); !v.isTable() {
		return r.files.materialImage(v)
	}
	t := v.table()
	defer t.end()
	wrap := asset.Repeat
	view := t.get("view")
	if describeChoice(view, r.targets); view.Present() {
		t.get("file").refuse("a map shows a file or a view, not both")
		m.Target, _ = lookUp(view, "off-screen view", r.targets)
		wrap = asset.Clamp
	} else {
		m = r.files.materialImage(t.need("file"))
	}
	scale, offset := mgl32.Vec2{1, 1}, mgl32.Vec2{}
	t.get("scale").evenly(scale[:], anyNumber, "[u, v]")
	t.get("offset").numbers(offset[:], anyNumber, "[u, v]")
	if transform := mgl32.Translate2D(offset.Elem()).Mul3(mgl32.Scale2D(scale.Elem())); transform != mgl32.Ident3() {
		m.Transform = &transform
	}
	wrap = choice(t.get("wrap"), wraps, wrap)
	m.Sampler = asset.Sampler{WrapU: wrap, WrapV: wrap, NearestMag: choice(t.get("filter"), nearest, false)}
	return m
}
