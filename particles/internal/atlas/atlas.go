package atlas

import (
	_ "embed"
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const format = wgpu.TextureFormatRGBA8UnormSrgb

//go:embed fill.wgsl
var fill string

// An Atlas is a texture array of square layers, and the place of each picture in it.
type Atlas struct {
	View   *wgpu.TextureView
	Side   int
	Places []Place
}

// Builder makes atlases. It draws them, as an sRGB texture cannot be stored to.
type Builder struct {
	layout         *wgpu.BindGroupLayout
	enlarge, halve *wgpu.RenderPipeline
}

// NewBuilder creates a builder in scope, which reports any failure.
func NewBuilder(scope *gpu.Scope) *Builder {
	layout := scope.Layout("billboard pictures", gpu.LayoutEntries(0, wgpu.ShaderStageFragment,
		gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D)))
	shader := scope.Shader("billboard pictures", wgsl.File("fill.wgsl", fill))
	pipeline := func(entryPoint string) *wgpu.RenderPipeline {
		return scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:  "billboard pictures",
			Vertex: wgpu.VertexState{Module: shader, EntryPoint: "cover"},
			Fragment: &wgpu.FragmentState{
				Module: shader, EntryPoint: entryPoint, Targets: []wgpu.ColorTargetState{{Format: format, WriteMask: wgpu.ColorWriteMaskAll}},
			},
		}, layout)
	}
	return &Builder{layout, pipeline("enlarge"), pipeline("halve")}
}

// Build creates in scope an atlas of sRGB pictures, none of them empty, and records the passes that fill it.
func (b *Builder) Build(scope *gpu.Scope, encoder *wgpu.CommandEncoder, pictures []*image.NRGBA) (Atlas, error) {
	sizes := make([]image.Point, len(pictures))
	for i, picture := range pictures {
		sizes[i] = picture.Rect.Size()
	}
	places, side, layers := pack(sizes)
	levels := bits.Len(uint(side))
	texture := scope.Texture(wgpu.TextureDescriptor{
		Label: "billboard pictures", Format: format, MipLevelCount: uint32(levels),
		Size:  wgpu.Extent3D{Width: uint32(side), Height: uint32(side), DepthOrArrayLayers: uint32(layers)},
		Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageRenderAttachment,
	})
	view := scope.View(texture, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2DArray})
	if err := scope.Err(); err != nil {
		return Atlas{}, err
	}

	passing := gpu.NewScope(scope.Device())
	defer passing.Release()
	part := func(layer, level int) *wgpu.TextureView {
		return passing.View(texture, wgpu.TextureViewDescriptor{
			Dimension: wgpu.TextureViewDimension2D, BaseArrayLayer: uint32(layer), ArrayLayerCount: 1, BaseMipLevel: uint32(level), MipLevelCount: 1,
		})
	}
	draw := func(pipeline *wgpu.RenderPipeline, source *wgpu.TextureView, to Place, level int) {
		target, group := part(to.Layer, level), passing.BindGroup("billboard pictures", b.layout, gpu.Entries(0, gpu.Bind(source)))
		if passing.Err() != nil {
			return
		}
		pass := gpu.Outside(encoder).BeginRenderPass(&wgpu.RenderPassDescriptor{
			Label:            "billboard pictures",
			ColorAttachments: []wgpu.RenderPassColorAttachment{{View: target, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore}},
		})
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		gpu.SetViewport(pass, image.Rect(to.X, to.Y, to.X+to.Side, to.Y+to.Side))
		pass.Draw(3, 1, 0, 0)
	}
	for i, picture := range pictures {
		source, err := upload(passing, picture)
		if err != nil {
			return Atlas{}, err
		}
		draw(b.enlarge, source, places[i], 0)
	}
	for layer := range layers {
		for level := 1; level < levels; level++ {
			draw(b.halve, part(layer, level-1), Place{Side: side >> level, Layer: layer}, level)
		}
	}
	return Atlas{view, side, places}, passing.Err()
}

func upload(scope *gpu.Scope, picture *image.NRGBA) (*wgpu.TextureView, error) {
	size := picture.Rect.Size()
	target := scope.Target("billboard picture", size.X, size.Y, format, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	queue := scope.Device().GetQueue()
	defer queue.Release()
	return target.View, queue.TryWriteTexture(target.Texture.AsImageCopy(), picture.Pix,
		&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(picture.Stride), RowsPerImage: uint32(size.Y)},
		&wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), DepthOrArrayLayers: 1})
}
