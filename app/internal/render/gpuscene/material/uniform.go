package material

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

const mapCount = 7

// mapSlots describes each of [asset.Material.Maps].
var mapSlots = [mapCount]struct {
	name string
	srgb bool
}{
	{"BASE_COLOR_MAP", true},
	{"METALLIC_ROUGHNESS_MAP", false},
	{"NORMAL_MAP", false},
	{"OCCLUSION_MAP", false},
	{"EMISSIVE_MAP", true},
	{"SPECULAR_MAP", false},
	{"SPECULAR_COLOR_MAP", true},
}

type uniform struct {
	Unused            [4]uint32
	BaseColor         mgl32.Vec4
	Emissive          mgl32.Vec3
	Metallic          float32
	Reflectance       mgl32.Vec3
	Roughness         float32
	NormalScale       float32
	OcclusionStrength float32
	Specular          float32
	AlphaCutoff       float32
	Maps              [mapCount]mapping
	Listeners         [maxEffects / 4][4]uint32
	Mask              mask
}

// mapping takes both UV sets at once to an image's coordinates, so the shader need not choose a set.
type mapping struct {
	U, V   mgl32.Vec4
	Offset mgl32.Vec2
	_      mgl32.Vec2
}

func uniformOf(m *asset.Material) uniform {
	amplitude := (m.IOR - 1) / (m.IOR + 1)
	u := uniform{
		BaseColor: m.BaseColor, Emissive: m.Emissive, Metallic: m.Metallic, Roughness: m.Roughness,
		Reflectance: m.SpecularColor.Mul(amplitude * amplitude), Specular: m.Specular,
		NormalScale: m.NormalScale, OcclusionStrength: m.OcclusionStrength, AlphaCutoff: m.AlphaCutoff,
		Mask: maskOf(m),
	}
	for i, source := range Maps(m) {
		t := mgl32.Ident3()
		if source.Transform != nil {
			t = *source.Transform
		}
		to, set := &u.Maps[i], 2*(source.UVSet&1)
		to.U[set], to.U[set+1], to.Offset[0] = t.Row(0).Elem()
		to.V[set], to.V[set+1], to.Offset[1] = t.Row(1).Elem()
	}
	return u
}
