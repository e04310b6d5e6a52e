package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gpuimage"
)

// screen is the texture that views end up on.
type screen struct {
	scope  *gpu.Scope
	target gpu.Target
	rect   image.Rectangle
}

// begin sizes the screen, and clears it unless a view will cover it.
func (s *screen) begin(c *frame.Context) {
	if rect := image.Rect(0, 0, c.Width, c.Height); rect != s.rect || s.target.View == nil {
		if most := int(c.Device.GetLimits().MaxTextureDimension2D); min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > most {
			frame.Check(fmt.Errorf("the picture is %dx%d, and this GPU takes 1 to %d pixels a side", c.Width, c.Height, most))
		}
		s.scope.Release()
		s.rect, s.target = rect, s.scope.Target("screen", c.Width, c.Height, frame.PictureFormat, frame.Drawn|frame.Computed|frame.Copied)
		frame.Check(s.scope.Err())
	}
	for i := range c.Views {
		if v := &c.Views[i]; v.Target == nil && s.rect.In(v.Rect) {
			return
		}
	}
	gpu.End(c.Timer.Render(c.Encoder(), wgpu.RenderPassDescriptor{
		Label: "clear",
		ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: s.target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.ColorBlack},
		},
	}))
}

// canvas returns where a view's picture is made. One that fills the screen is made there, and needs no copy.
func (s *screen) canvas(c *frame.Context, v *frame.View) gpu.Target {
	if v.Target == nil && v.Rect == s.rect {
		return s.target
	}
	return c.Texture(v, frame.Picture("picture", v.Rect.Size()))
}

// show copies a view's picture to its target, or the part that is on the screen to there.
func (r *Renderer) show(c *frame.Context, v *frame.View, picture gpu.Target) {
	if v.Target != nil {
		r.offscreen.Fill(c, r.views.producers[v.Target].output.texture, picture)
		return
	}
	shown := v.Rect.Intersect(r.screen.rect)
	if shown.Empty() || picture == r.screen.target {
		return
	}
	at := func(texture *wgpu.Texture, p image.Point) *wgpu.TexelCopyTextureInfo {
		return &wgpu.TexelCopyTextureInfo{Texture: texture, Origin: wgpu.Origin3D{X: uint32(p.X), Y: uint32(p.Y)}, Aspect: wgpu.TextureAspectAll}
	}
	frame.Check(gpu.Outside(c.Encoder()).TryCopyTextureToTexture(at(picture.Texture, shown.Min.Sub(v.Rect.Min)), at(r.screen.target.Texture, shown.Min),
		&wgpu.Extent3D{Width: uint32(shown.Dx()), Height: uint32(shown.Dy()), DepthOrArrayLayers: 1}))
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
