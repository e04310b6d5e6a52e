package trace

import (
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Material is a diffuse surface, with optional gloss for when it is seen in a reflection. The zero value is black and
// opaque.
// A number that is negative or not finite counts as 0.
type Material struct {
	// Color is the albedo, and alpha. Give a metal the colour of its reflection.
	Color    mgl32.Vec4
	ColorMap Map
	// Coat is the fraction of light that is reflected regardless of Color: about 0.05 for glossy paint.
	Coat float32
	// Emission is radiance, in candela a square metre.
	Emission    mgl32.Vec3
	EmissionMap Map
	// Unlit emits the colour instead of Emission, and reflects nothing.
	Unlit bool
	// AlphaCutoff is the alpha below which the surface is absent.
	AlphaCutoff float32
	// DoubleSided makes the back like the front. Otherwise a hit on the back has [Hit.Back] set.
	DoubleSided bool
	// NoShadow lets the light of lamps and suns through. Otherwise both sides stop it, unless the
	// surface emits: then light passes from back to front, as through a lamp's shade.
	NoShadow bool
	// Hook, if not 0, makes GPU rays call your any-hit function, trace_hook, with this number: see [Options].
	Hook uint32
	// Gloss is read only by the WGSL function trace_shading.
	Gloss Gloss
	Glass Glass
	// Translucency is the fraction of light that is scattered out of the other side, as by a leaf. The surface still
	// casts a full shadow. The albedo is reduced where the two would add up to more than 1.
	Translucency mgl32.Vec3
}

// Gloss is a material's specular properties, in glTF's terms. The zero value has no highlight.
type Gloss struct {
	Roughness, Metallic float32
	// Map is linear. Its green multiplies Roughness, and its blue Metallic.
	Map Map
	// Specular is the strength of a non-metal's highlight, and Reflectance is its F0, already multiplied by Specular.
	Specular, Reflectance float32
	// Sharp keeps a second, more detailed copy of the colour map, of up to 512 texels a side.
	Sharp bool
}

// Map is a texture that multiplies a material's value. The zero value is white.
type Map struct {
	// Image is sRGB, with linear alpha. The scene traces a small copy. It must not change afterwards.
	Image *image.NRGBA
	UVSet int // 0 or 1
	// Transform takes the mesh's (u, v, 1) to the image's. Default: the identity.
	Transform mgl32.Mat3
	// WrapU and WrapV say what lies beyond each pair of edges. Default: Repeat.
	WrapU, WrapV Wrap
}

// Wrap says what lies beyond an image's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// material is a Material in a scene. Snapshots share it.
type material struct {
	Material
	digest func() digest
	users  int // only the scene's goroutine looks
}

// AddMaterial adds a material.
func (s *Scene) AddMaterial(source Material) (MaterialID, error) {
	m := &material{Material: source}
	for _, at := range m.maps() {
		switch {
		case at.UVSet != 0 && at.UVSet != 1:
			return MaterialID{}, fmt.Errorf("trace: a map has UV set %d, and needs 0 or 1", at.UVSet)
		case max(at.WrapU, at.WrapV) > Mirror:
			return MaterialID{}, fmt.Errorf("trace: wrap mode %d is unknown", max(at.WrapU, at.WrapV))
		case at.Image != nil && at.Image.Rect.Empty():
			return MaterialID{}, fmt.Errorf("trace: a map's image, %v, has no pixels", at.Image.Rect)
		case at.Transform == mgl32.Mat3{} || !finite(at.Transform[:]...):
			at.Transform = mgl32.Ident3()
		}
	}
	for _, number := range [...]*float32{&m.Color[0], &m.Color[1], &m.Color[2], &m.Color[3], &m.Coat,
		&m.Emission[0], &m.Emission[1], &m.Emission[2], &m.AlphaCutoff,
		&m.Gloss.Roughness, &m.Gloss.Metallic, &m.Gloss.Specular, &m.Gloss.Reflectance,
		&m.Glass.Transmission, &m.Glass.IOR, &m.Glass.Absorption[0], &m.Glass.Absorption[1], &m.Glass.Absorption[2],
		&m.Translucency[0], &m.Translucency[1], &m.Translucency[2]} {
		if !finite(*number) || *number < 0 {
			*number = 0
		}
	}
	m.digest = sync.OnceValue(m.hash)
	return MaterialID{s.materials.add(m)}, nil
}

// RemoveMaterial removes a material that no instance has.
func (s *Scene) RemoveMaterial(id MaterialID) error {
	m := s.materials.get(id.handle)
	switch {
	case m == nil:
		return ErrStaleHandle
	case (*m).users > 0:
		return ErrInUse
	}
	s.edits.materials = append(s.edits.materials, *m)
	s.materials.remove(id.handle)
	return nil
}

func (m *Material) maps() [4]*Map {
	return [...]*Map{&m.ColorMap, &m.EmissionMap, &m.Gloss.Map, &m.Glass.Map}
}

// glow returns the most that the material emits.
func (m *Material) glow() mgl32.Vec3 {
	if m.Unlit {
		return m.Color.Vec3()
	}
	return m.Emission
}

func (m *Material) emits() bool { return m.glow() != mgl32.Vec3{} }

func finite(numbers ...float32) bool {
	for _, n := range numbers {
		if !(n >= -math.MaxFloat32 && n <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
