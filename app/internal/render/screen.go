package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/post"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gpuimage"
)

// screen is the texture that views end up on: sRGB-encoded values in rgba8unorm.
type screen struct {
	scope  *gpu.Scope
	target gpu.Target
	rect   image.Rectangle
}

func (s *screen) begin(rec *recording) error {
	width, height := rec.frame.Width, rec.frame.Height
	if rect := image.Rect(0, 0, width, height); rect != s.rect || s.target.View == nil {
		if most := int(s.scope.Device().GetLimits().MaxTextureDimension2D); min(width, height) < 1 || max(width, height) > most {
			return fmt.Errorf("the picture is %dx%d, and this GPU takes 1 to %d pixels a side", width, height, most)
		}
		s.scope.Release()
		s.rect, s.target = rect, s.scope.Target("screen", width, height, wgpu.TextureFormatRGBA8Unorm, post.PictureUsage|wgpu.TextureUsageCopyDst)
		if err := s.scope.Err(); err != nil {
			return err
		}
	}
	for _, v := range rec.frame.Views {
		if v.Target == nil && s.rect.In(v.Rect) {
			return nil
		}
	}
	gpu.End(rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label: "clear",
		ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: s.target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.ColorBlack},
		},
	}))
	return nil
}

// canvas returns where a view's picture is made. One that fills the screen is made there, and needs no
// copy, unless it is a still picture, whose samples are averaged in its own.
func (s *screen) canvas(rec *recording, v *view) gpu.Target {
	if v.Target == nil && v.Rect == s.rect && !rec.take.still {
		return s.target
	}
	return v.targets.chain.Output
}

// show copies the part of a view's picture that is on the screen.
func (s *screen) show(rec *recording, v *view) error {
	shown := v.Rect.Intersect(s.rect)
	if v.Target != nil || shown.Empty() || !rec.take.last() || s.canvas(rec, v) == s.target {
		return nil
	}
	at := func(texture *wgpu.Texture, p image.Point) *wgpu.TexelCopyTextureInfo {
		return &wgpu.TexelCopyTextureInfo{Texture: texture, Origin: wgpu.Origin3D{X: uint32(p.X), Y: uint32(p.Y)}, Aspect: wgpu.TextureAspectAll}
	}
	return rec.encoder.TryCopyTextureToTexture(at(v.targets.chain.Output.Texture, shown.Min.Sub(v.Rect.Min)), at(s.target.Texture, shown.Min),
		&wgpu.Extent3D{Width: uint32(shown.Dx()), Height: uint32(shown.Dy()), DepthOrArrayLayers: 1})
}

// Screen returns the texture that the last frame was drawn on.
func (r *Renderer) Screen() *wgpu.TextureView { return r.screen.target.View }

// Picture waits for the GPU and returns the screen as the last frame left it.
func (r *Renderer) Picture() (*image.RGBA, error) {
	if r.screen.target.View == nil {
		return nil, errors.New("no frame has been rendered")
	}
	return gpuimage.Read(r.scope.Device(), r.screen.target.Texture)
}
