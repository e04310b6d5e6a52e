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
	Format         = wgpu.TextureFormatRG32Uint
	LabelFormat    = wgpu.TextureFormatR32Uint
	MotionFormat   = wgpu.TextureFormatRGBA16Float
	LayeringFormat = wgpu.TextureFormatRGBA32Uint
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
	// Layering has the words of layering.wgsl, in a scene that has layered materials.
	Layering gpu.Target
	// Computed says that the view uses the compute rasteriser wherever that can serve.
	Computed bool
}

// Layer is one more surface in each pixel whose reflection is traced: a clear coat, or the nearest that is blended.
// It is zero if there is none.
type Layer struct {
	// Normals also has the roughness. Weights has the reflection's weight in the picture, and in alpha 1 if the
	// picture already has the probes' reflection there, and the air in front of it.
	Depth, Normals, Weights gpu.Target
}

// NewLayer returns a layer with a depth texture.
func NewLayer(c *frame.Context, v *frame.View, name string, depth gpu.Target) Layer {
	texture := func(label string) gpu.Target {
		return c.Texture(v, frame.Texture{Label: label, Size: v.Size, Format: frame.RadianceFormat, Usage: frame.Computed, System: footprint.Probes})
	}
	return Layer{depth, texture(name + " normals"), texture(name + " weights")}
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
	return wgsl.Join(frame.Shader(), wgsl.Embedded(shaders, "layout.wgsl", "layering.wgsl"))
}
