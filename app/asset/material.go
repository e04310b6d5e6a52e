package asset

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
)

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // alpha is ignored
	Mask                    // the surface is absent where alpha is below AlphaCutoff
	Blend                   // the surface is blended over what is behind it
)

// Material is glTF's metal-rough model. Each map multiplies its factor. Start from [NewMaterial].
type Material struct {
	Name string

	BaseColor    mgl32.Vec4 // and alpha
	BaseColorMap Map        // sRGB, and linear alpha

	Metallic, Roughness  float32
	MetallicRoughnessMap Map // roughness in green, metallic in blue

	NormalScale float32
	NormalMap   Map

	OcclusionStrength float32
	OcclusionMap      Map // in red; it dims indirect light only

	Emissive    mgl32.Vec3 // radiance, in candela a square metre
	EmissiveMap Map        // sRGB

	IOR              float32 // of the non-metal; 0 stands for infinity
	Specular         float32 // the strength of the non-metal's reflection
	SpecularMap      Map     // in alpha
	SpecularColor    mgl32.Vec3
	SpecularColorMap Map // sRGB

	// Transmission is the fraction of the non-metallic part that is glass. Light passes through it, tinted by the base
	// colour and blurred by the roughness.
	Transmission    float32
	TransmissionMap Map // in red
	// Thickness, if above 0, makes glass the boundary of a solid, which refracts and absorbs light. Rays measure the
	// real distance through a closed mesh. This value, in the mesh's units, is used where they find no far side.
	Thickness    float32
	ThicknessMap Map // in green
	// AttenuationColor is what is left of white light after AttenuationDistance metres in the solid.
	// A distance of 0 absorbs nothing.
	AttenuationColor    mgl32.Vec3
	AttenuationDistance float32
	Dispersion          float32 // chromatic dispersion: 20 divided by the Abbe number

	// Clearcoat is the strength of a varnish over all the rest.
	Clearcoat             float32
	ClearcoatMap          Map // in red
	ClearcoatRoughness    float32
	ClearcoatRoughnessMap Map // in green
	ClearcoatNormalScale  float32
	ClearcoatNormalMap    Map // without it the coat follows the mesh, not NormalMap

	// SheenColor is that of the fibres of cloth such as velvet. Black is none.
	SheenColor        mgl32.Vec3
	SheenColorMap     Map // sRGB
	SheenRoughness    float32
	SheenRoughnessMap Map // in alpha

	// Iridescence is the strength of a thin film's colours, as on a soap bubble.
	Iridescence    float32
	IridescenceMap Map // in red
	IridescenceIOR float32
	// IridescenceThickness is the film's thickness, in nanometres. The map's green channel blends from
	// IridescenceThicknessMin to it.
	IridescenceThickness, IridescenceThicknessMin float32
	IridescenceThicknessMap                       Map

	// Anisotropy stretches highlights along the tangent, as on brushed metal, from 0 to 1.
	Anisotropy         float32
	AnisotropyRotation float32 // in radians, from the tangent towards the bitangent
	AnisotropyMap      Map     // a direction in red and green, and a strength in blue

	// DiffuseTransmission is the share of the non-metal's diffuse light that leaves by the other side, as
	// from a leaf or paper.
	DiffuseTransmission         float32
	DiffuseTransmissionMap      Map // in alpha
	DiffuseTransmissionColor    mgl32.Vec3
	DiffuseTransmissionColorMap Map // sRGB

	AlphaMode   AlphaMode
	AlphaCutoff float32
	DoubleSided bool
	// Unlit shows the base colour as radiance, whatever the light.
	Unlit bool
	// NoShadow keeps the surface from casting shadows. Otherwise both its sides cast, unless it is unlit
	// or emissive: a lamp inside such a shade shines through. A blended surface casts where its alpha is
	// at least AlphaCutoff.
	NoShadow bool

	// Effects change the surface where projectors reach it, or Everywhere, in this order. Each has a vertex hook, a
	// surface hook or both. A hook that lowers alpha makes even an opaque material see-through there.
	Effects []decalfx.Listener
}

// NewMaterial returns an opaque non-metal of a colour, with glTF's defaults for the rest.
func NewMaterial(color mgl32.Vec3, roughness float32) *Material {
	return &Material{
		BaseColor: color.Vec4(1), Roughness: roughness, NormalScale: 1, OcclusionStrength: 1,
		IOR: 1.5, Specular: 1, SpecularColor: mgl32.Vec3{1, 1, 1}, AlphaCutoff: 0.5,
		AttenuationColor: mgl32.Vec3{1, 1, 1}, ClearcoatNormalScale: 1, DiffuseTransmissionColor: mgl32.Vec3{1, 1, 1},
		IridescenceIOR: 1.3, IridescenceThicknessMin: 100, IridescenceThickness: 400,
	}
}
