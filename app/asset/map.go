package asset

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Map is a material's texture. The zero value is no map.
type Map struct {
	Image *image.NRGBA
	// Compressed, if not nil, is drawn instead of Image, provided that Image is Compressed.Thumbnail.
	Compressed *CompressedImage
	// Target, if not nil, takes the place of Image with what a view renders, as on a monitor.
	Target  *Target
	Sampler Sampler
	UVSet   int // 0 or 1
	// Transform, if not nil, takes the mesh's (u, v, 1) to the image's.
	Transform *mgl32.Mat3
}

// Present reports whether the map has an image or a target.
func (m *Map) Present() bool { return m.Image != nil || m.Target != nil }

// CompressedImage is an image that stays block-compressed on a GPU that can take it. Compressed images are
// told apart by their address, and must not change while in use.
type CompressedImage struct {
	// KTX2 is a file of ETC1S or UASTC, as in glTF's KHR_texture_basisu.
	KTX2 []byte
	// Thumbnail is a small copy, for rays and for whatever else reads a map on the CPU.
	Thumbnail *image.NRGBA
}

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
	// These select nearest-neighbour filtering for magnification, for minification, and between mip levels.
	NearestMag, NearestMin, NearestMip bool
	NoMipmaps                          bool
}
