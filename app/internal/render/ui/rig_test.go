package ui

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

const side = 96

var white = mgl32.Vec4{1, 1, 1, 1}

// rig paints on black pictures.
type rig struct {
	*Painter
	t     testing.TB
	views map[*asset.Target]*wgpu.TextureView
	cost  Cost
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, views: map[*asset.Target]*wgpu.TextureView{}}
	var err error
	r.Painter, err = NewPainter(gputest.Device(t), func(target *asset.Target) *wgpu.TextureView { return r.views[target] })
	require.NoError(t, err)
	t.Cleanup(r.Release)
	return r
}

// filled returns a texture of one colour.
func (r *rig) filled(scope *gpu.Scope, width, height int, format wgpu.TextureFormat, texel ...byte) gpu.Target {
	target := scope.Target("test", width, height, format, sheetUsage|wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
	require.NoError(r.t, scope.Err())
	require.NoError(r.t, r.uploader.write(target.Texture, 0, image.Rect(0, 0, width, height), bytes.Repeat(texel, width*height), 4*width))
	return target
}

// frame paints a picture for each list, all in one encoder.
func (r *rig) frame(scale float32, lists ...[]Element) (pictures []*image.RGBA) {
	scope := gpu.NewScope(gputest.Device(r.t))
	defer scope.Release()
	var targets []gpu.Target
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) (err error) {
		for i, list := range lists {
			targets = append(targets, r.filled(scope, side, side, wgpu.TextureFormatRGBA8Unorm, 0, 0, 0, 255))
			if r.cost, err = r.Draw(encoder, nil, targets[i], list, scale); err != nil {
				return err
			}
		}
		return nil
	})
	r.EndFrame()
	for _, target := range targets {
		pictures = append(pictures, &image.RGBA{Pix: gputest.ReadTexture[uint8](r.t, target.Texture, 0), Stride: 4 * side, Rect: image.Rect(0, 0, side, side)})
	}
	return pictures
}

func (r *rig) paint(scale float32, elements ...Element) *image.RGBA {
	return r.frame(scale, elements)[0]
}

func rect(x, y, width, height float32, color mgl32.Vec4) Element {
	return Element{Position: mgl32.Vec2{x, y}, Size: mgl32.Vec2{width, height}, Color: color}
}

func text(x, y float32, s string, size float32) Element {
	return Element{Position: mgl32.Vec2{x, y}, Text: typeset.Regular().Lay(s, typeset.Options{}), TextSize: size, Color: white}
}

// encoded is sRGB's curve, from 0 to 255.
func encoded(linear float64) float64 {
	if linear <= 0.0031308 {
		return 255 * 12.92 * linear
	}
	return 255 * (1.055*math.Pow(linear, 1/2.4) - 0.055)
}

func requirePixel(t *testing.T, picture *image.RGBA, x, y int, want ...float64) {
	t.Helper()
	require.InDeltaSlice(t, want, picture.Pix[picture.PixOffset(x, y):][:3], 1.01, "at %d,%d", x, y)
}
