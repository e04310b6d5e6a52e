package decalfxgpu

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
)

// Picture is what a post effect changes, in place.
type Picture struct {
	// Color has the view's size, or a larger one if the host has upscaled it, and TextureBinding and StorageBinding
	// usage. It is rgba16float and linear, or rgba8unorm and holds sRGB-encoded values. Its alpha is kept.
	Color gpu.Target
	// Depth is the depth buffer of everything visible in the picture.
	Depth *wgpu.TextureView
	// Exposure is a buffer with CopySrc usage and an f32 at ExposureOffset. The picture is multiplied by that before
	// the hook, to bring white near 1, and the hook's result is divided by it. Default: 1.
	Exposure       *wgpu.Buffer
	ExposureOffset uint64
}

// Post records the pass, named "decal post", that runs the post hook of one of the frame's listeners.
// If its layer is not in view, it records nothing. Effects apply in the order of the calls.
func (v *View) Post(encoder *wgpu.CommandEncoder, timer *gpu.Timer, listener int, picture Picture) error {
	if v.scope == nil {
		return gpu.ErrReleased
	}
	d := v.decals
	if listener < 0 || listener >= len(d.frame.Listeners) || d.frame.Listeners[listener].Effect == nil {
		return fmt.Errorf("decalfx: the frame has no listener %d", listener)
	}
	l := &d.frame.Listeners[listener]
	if !l.Effect.Has(decalfx.PostHook) {
		return fmt.Errorf("%s has no fn post, so it cannot change the picture", l.Effect.Name())
	}
	rect := v.rect(l.Layer)
	if l.Everywhere {
		rect = image.Rectangle{Max: v.size}
	}
	if rect.Empty() {
		return nil
	}
	if err := picture.check(v.size); err != nil {
		return err
	}
	size := picture.size()
	if v.scratch.size != size {
		v.scratch.release()
	}
	if err := v.scratch.reserve(size, 1); err != nil {
		return err
	}
	rect = image.Rect(rect.Min.X*size.X/v.size.X, rect.Min.Y*size.Y/v.size.Y, (rect.Max.X*size.X+v.size.X-1)/v.size.X, (rect.Max.Y*size.Y+v.size.Y-1)/v.size.Y)
	format := picture.Color.Texture.GetFormat()
	hookPipeline, hookErr := d.programs.postPipeline(l.Effect)
	copyPipeline, copyLayout, copyErr := d.programs.copyPipeline(format)
	if err := errors.Join(hookErr, copyErr); err != nil {
		return err
	}

	// A hook reads pixels that others write, so it writes to a scratch texture.
	a := arguments{
		Layer: uint32(l.Layer), Listener: uint32(listener), Everywhere: word(l.Everywhere), Rect: sides(rect),
		Encoded: word(format == encodedFormat), HasExposure: word(picture.Exposure != nil),
	}
	shared, sharedErr := v.reading.Get(v.scope.Device(), "decals", d.layout, v.Entries(0))
	hook, hookErr := v.nextCall(encoder, d.linearLayout, a, picture.Depth, picture.Color.View, v.scratch.view)
	back, copyErr := v.nextCall(encoder, copyLayout, a, picture.Depth, v.scratch.view, picture.Color.View)
	if err := errors.Join(sharedErr, hookErr, copyErr); err != nil {
		return err
	}
	if picture.Exposure != nil {
		err := gpu.Outside(encoder).TryCopyBufferToBuffer(picture.Exposure, picture.ExposureOffset, hook.uniform, uint64(unsafe.Offsetof(a.Exposure)), 4)
		if err != nil {
			return err
		}
	}
	pass := timer.Compute(encoder, "decal post")
	defer gpu.End(pass)
	hook.dispatch(pass, hookPipeline, shared, rect)
	back.dispatch(pass, copyPipeline, shared, rect)
	return nil
}

func (p *Picture) check(size image.Point) error {
	texture := p.Color.Texture
	if texture == nil || p.Color.View == nil || p.Depth == nil {
		return errors.New("decalfx: a picture needs both its colour and its depth")
	}
	if format := texture.GetFormat(); format != linearFormat && format != encodedFormat {
		return fmt.Errorf("decalfx: a picture is rgba16float or rgba8unorm, not %v", format)
	}
	if own := p.size(); own.X < size.X || own.Y < size.Y {
		return fmt.Errorf("decalfx: the picture is %dx%d, but its view was planned at %dx%d", own.X, own.Y, size.X, size.Y)
	}
	return nil
}

func (p *Picture) size() image.Point {
	return image.Pt(int(p.Color.Texture.GetWidth()), int(p.Color.Texture.GetHeight()))
}
