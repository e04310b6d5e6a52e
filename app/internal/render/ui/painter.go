package ui

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu"
)

// Painter draws elements. It belongs to the device's goroutine.
type Painter struct {
	scope    *gpu.Scope
	targets  func(*asset.Target) *wgpu.TextureView
	uploader uploader
	pass     *pass // nil until there is something to draw
	atlas    atlas
	pictures map[pictureKey]*picture
	latest   shared.Latest[image.NRGBA]
	list     quadList
	placed   []placedGlyph // of one text
}

// Cost is what one call of [Painter.Draw] took.
type Cost struct{ DrawCalls, BytesUploaded int }

// NewPainter returns a painter, which creates nothing until it draws. The function targets gives
// the picture of a view's target in an sRGB format, or nil to show it black.
func NewPainter(device *wgpu.Device, targets func(*asset.Target) *wgpu.TextureView) (*Painter, error) {
	return &Painter{
		scope:    gpu.NewScope(device),
		targets:  targets,
		uploader: uploader{queue: device.GetQueue()},
		atlas:    atlas{device: device, glyphs: map[glyphKey]glyph{}},
		pictures: map[pictureKey]*picture{},
	}, nil
}

// Draw records a pass that blends elements, each over the ones before, onto an rgba8unorm texture
// of sRGB-encoded values. It may be called many times for one encoder.
func (p *Painter) Draw(encoder *wgpu.CommandEncoder, timer *gpu.Timer, onto gpu.Target, elements []Element, pixelsPerPoint float32) (Cost, error) {
	p.uploader.bytes = 0
	p.list.reset(onto.Texture.GetWidth(), onto.Texture.GetHeight())
	for i := range elements {
		if err := p.add(&elements[i], float64(pixelsPerPoint)); err != nil {
			return Cost{}, err
		}
	}
	if len(p.list.quads) == 0 {
		return Cost{BytesUploaded: p.uploader.bytes}, nil
	}
	if p.pass == nil {
		made, err := newPass(p.scope)
		if err != nil {
			return Cost{}, err
		}
		p.pass = made
	}
	first, err := p.pass.upload(&p.uploader, p.list.quads)
	if err != nil {
		return Cost{}, err
	}
	return Cost{len(p.list.batches), p.uploader.bytes}, p.pass.record(encoder, timer, onto.View, first, p.list.batches)
}

// EndFrame says that all that was recorded has been submitted or dropped.
func (p *Painter) EndFrame() {
	if p.pass != nil {
		p.pass.used = 0
	}
	p.atlas.endFrame()
	for key, picture := range p.pictures {
		if picture.idleFrames++; picture.idleFrames > keepFrames {
			picture.release()
			delete(p.pictures, key)
		}
	}
}

// Release frees the painter's GPU objects.
func (p *Painter) Release() {
	for _, picture := range p.pictures {
		picture.release()
	}
	p.atlas.drop(len(p.atlas.pages))
	p.scope.Release()
	p.uploader.queue.Release()
}
