package decalfxgpu

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
)

// images keeps each image in a layer of one texture, until the layer is needed for another.
type images struct {
	scope    *gpu.Scope
	texture  *wgpu.Texture
	view     *wgpu.TextureView
	held     []*decalfx.Image // by layer
	layers   map[*decalfx.Image]uint32
	wanted   []*decalfx.Image
	uploaded uint64
	err      error // why the last hold left some out
}

// hold uploads those of a frame's images that are missing, and the previous frame's as far as they fit.
func (m *images) hold(queue *wgpu.Queue, frame, previous *decalfx.Frame) {
	m.wanted, m.err = m.wanted[:0], nil
	m.wantAll(frame)
	leftOut := m.err
	m.wantAll(previous)
	m.err = leftOut
	if len(m.wanted) > len(m.held) {
		m.err = errors.Join(m.err, m.grow(1<<bits.Len(uint(len(m.wanted)-1))))
	}
	for _, image := range m.wanted {
		if _, ok := m.layers[image]; ok {
			continue
		}
		layer := slices.Index(m.held, nil)
		if layer < 0 {
			layer = slices.IndexFunc(m.held, func(old *decalfx.Image) bool { return !slices.Contains(m.wanted, old) })
		}
		if layer >= 0 {
			m.err = errors.Join(m.err, m.upload(queue, image, uint32(layer)))
		}
	}
}

func (m *images) wantAll(frame *decalfx.Frame) {
	for _, l := range frame.Listeners {
		m.want(l.Image)
		for _, texture := range l.Textures {
			texture, _ = texture.Texture()
			m.want(texture)
		}
	}
	for i := range frame.Projectors {
		m.want(frame.Projectors[i].Source.Image)
		m.want(frame.Projectors[i].Paint.Normals)
	}
}

func (m *images) want(image *decalfx.Image) {
	switch {
	case image == nil || slices.Contains(m.wanted, image):
	case len(m.wanted) < decalfx.MaxImages:
		m.wanted = append(m.wanted, image)
	case m.err == nil:
		m.err = fmt.Errorf("decalfx: a frame holds %d decal images; the rest are white", decalfx.MaxImages)
	}
}

// grow replaces the texture with an empty one, or keeps it if that fails.
func (m *images) grow(layers int) error {
	scope := gpu.NewScope(m.scope.Device())
	texture := scope.Texture(wgpu.TextureDescriptor{
		Label: "decal images", Format: imageFormat, Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst,
		Size:          wgpu.Extent3D{Width: decalfx.ImageSize, Height: decalfx.ImageSize, DepthOrArrayLayers: uint32(layers)},
		MipLevelCount: uint32(bits.Len(decalfx.ImageSize)),
	})
	view := scope.View(texture, wgpu.TextureViewDescriptor{Label: "decal images", Dimension: wgpu.TextureViewDimension2DArray})
	if err := scope.Err(); err != nil {
		scope.Release()
		return err
	}
	m.scope.Release()
	m.scope, m.texture, m.view, m.held = scope, texture, view, make([]*decalfx.Image, layers)
	clear(m.layers)
	return nil
}

func (m *images) upload(queue *wgpu.Queue, image *decalfx.Image, layer uint32) error {
	delete(m.layers, m.held[layer])
	m.held[layer], m.layers[image] = image, layer
	for level, texels := range image.Levels() {
		size := uint32(decalfx.ImageSize >> level)
		m.uploaded += uint64(len(texels))
		err := queue.TryWriteTexture(
			&wgpu.TexelCopyTextureInfo{Texture: m.texture, MipLevel: uint32(level), Origin: wgpu.Origin3D{Z: layer}, Aspect: wgpu.TextureAspectAll},
			texels, &wgpu.TexelCopyBufferLayout{BytesPerRow: 4 * size, RowsPerImage: size},
			&wgpu.Extent3D{Width: size, Height: size, DepthOrArrayLayers: 1})
		if err != nil {
			return err
		}
	}
	return nil
}
