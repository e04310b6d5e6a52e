package asset

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
)

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // nothing
	Mask                    // the surface is absent where alpha is below AlphaCutoff
	Blend                   // the surface covers that share of what is behind it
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

	AlphaMode   AlphaMode
	AlphaCutoff float32
	DoubleSided bool
	// Unlit shows the base colour as radiance, whatever the light.
	Unlit bool
	// NoShadow keeps the surface from casting shadows. Otherwise both its sides cast, unless it is unlit
	// or emissive: a lamp inside such a shade shines through. A blended surface casts where its alpha is
	// at least AlphaCutoff.
	NoShadow bool

	// Effects change the surface where projectors reach it, in this order. Each has a vertex hook, a
	// surface hook or both. A hook that lowers alpha makes even an opaque material see-through there.
	Effects []decalfx.Listener
}

// NewMaterial returns an opaque non-metal of a colour, with glTF's defaults for the rest.
func NewMaterial(color mgl32.Vec3, roughness float32) *Material {
	return &Material{
		BaseColor: color.Vec4(1), Roughness: roughness, NormalScale: 1, OcclusionStrength: 1,
		IOR: 1.5, Specular: 1, SpecularColor: mgl32.Vec3{1, 1, 1}, AlphaCutoff: 0.5,
	}
}

// Map lays an image on a mesh. The zero value is no map.
type Map struct {
	Image *image.NRGBA
	// Target, if not nil, takes the place of Image with what a view renders, as on a monitor.
	Target  *Target
	Sampler Sampler
	UVSet   int // 0 or 1
	// Transform, if not nil, takes the mesh's (u, v, 1) to the image's.
	Transform *mgl32.Mat3
}

// Present reports whether the map has an image or a target.
func (m *Map) Present() bool { return m.Image != nil || m.Target != nil }

// Target is a picture that a view renders into. It is black until one has. Targets are told apart by
// their address, and must not change while in use.
type Target struct {
	Name          string
	Width, Height int
}

// Wrap says what lies beyond an image's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampler says how an image is read. The zero value repeats, with trilinear and anisotropic filtering.
type Sampler struct {
	WrapU, WrapV Wrap
	// These take the nearest texel when magnifying, the nearest when minifying, and the nearest level.
	NearestMag, NearestMin, NearestMip bool
	NoMipmaps                          bool
}
