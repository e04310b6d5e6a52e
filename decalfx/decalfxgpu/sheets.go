package decalfxgpu

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// sheets is a texture of a view's size, with as many array layers as have lately been needed.
type sheets struct {
	label     string
	format    wgpu.TextureFormat
	dimension wgpu.TextureViewDimension

	scope *gpu.Scope
	view  *wgpu.TextureView // nil while there is no texture
	size  image.Point
	count int
	idle  int // frames on end that needed fewer
}

// trim begins a frame. It frees the texture if that does not fit, or has long been too large.
func (s *sheets) trim(size image.Point, count int) (freed bool) {
	s.idle++
	if s.view == nil || size == s.size && (count == s.count || count < s.count && s.idle <= patience) {
		return false
	}
	s.release()
	return true
}

// reserve makes the texture, if it is needed and there is none.
func (s *sheets) reserve(size image.Point, count int) error {
	if count >= s.count {
		s.idle = 0
	}
	if s.view != nil || count == 0 {
		return nil
	}
	texture := s.scope.Texture(wgpu.TextureDescriptor{
		Label: s.label, Format: s.format, Usage: passUsage,
		Size: wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), DepthOrArrayLayers: uint32(count)},
	})
	s.view = s.scope.View(texture, wgpu.TextureViewDescriptor{Label: s.label, Dimension: s.dimension})
	s.size, s.count = size, count
	err := s.scope.Err()
	if err != nil {
		s.release()
	}
	return err
}

func (s *sheets) release() {
	s.scope.Release()
	s.view, s.count, s.idle = nil, 0, 0
}
