// Package gbuffer draws a view's opaque surfaces, and has the types through which later passes read them.
// layout.wgsl gives the bits of a pixel.
package gbuffer

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// The formats of a [GBuffer]'s textures.
const (
	Format       = wgpu.TextureFormatRG32Uint
	LabelFormat  = wgpu.TextureFormatR32Uint
	MotionFormat = wgpu.TextureFormatRGBA16Float
)

// GBuffer is a view's opaque surfaces. Only the depth is ever cleared: it says where the rest holds one.
type GBuffer struct {
	Depth       *Depth
	Core, Extra gpu.Target
	// Labels has each pixel's layers, if they were asked for.
	Labels gpu.Target
	// Motion has the vectors of view_motion, in a view that needs them. Things that move write their own as they
	// are drawn, and [Pass.AddCameraMotion] the rest.
	Motion gpu.Target
}

// Layer is the nearest blended surface in each pixel, as far as its reflection goes. It is zero if there is none.
type Layer struct {
	// Normals also has the roughness, and Weights what the picture shows of the reflection.
	Depth, Normals, Weights gpu.Target
}

// Texture describes one like Core or Extra.
func Texture(label string, v *frame.View) frame.Texture {
	return frame.Texture{Label: label, Size: v.Size, Format: Format, Usage: frame.Drawn | frame.Computed}
}

// LabelTexture describes Labels.
func LabelTexture(v *frame.View) frame.Texture {
	return frame.Texture{Label: "objects' labels", Size: v.Size, Format: LabelFormat, Usage: frame.Drawn, System: footprint.Decals}
}

// LayoutShader packs and unpacks a pixel. It needs a Surface beside it.
func LayoutShader() wgsl.Source {
	return wgsl.Join(frame.Shader(), wgsl.Embedded(shaders, "layout.wgsl"))
}
