package render

import (
	"errors"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/gpu"
)

// keptRadiance is a copy of what a view last showed, for [Renderer.Radiance].
type keptRadiance struct {
	number      uint64 // of the frame
	scope       *gpu.Scope
	layers      []gpu.Target // those of a [frame.Lit], or the depth
	preExposure *wgpu.Buffer
}

func radianceOf(v *frame.View) *keptRadiance {
	return frame.Keep(v, footprint.Targets, func(scope *gpu.Scope) *keptRadiance {
		return &keptRadiance{
			scope:       frame.Own(scope, gpu.NewScope(scope.Device())),
			preExposure: scope.Buffer("pre-exposure", 4, wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst),
		}
	})
}

func keepRadiance(c *frame.Context, v *frame.View, depth *gbuffer.Depth, lit frame.Lit) {
	if v.Target != nil {
		return
	}
	k, layers := radianceOf(v), lit.Layers()
	if v.Debug == command.DebugDepth {
		layers = []gpu.Target{depth.CopyToTexture(c)}
	}
	alike := func(a, b gpu.Target) bool {
		return frame.SizeOf(a) == frame.SizeOf(b) && a.Texture.GetFormat() == b.Texture.GetFormat()
	}
	if !slices.EqualFunc(k.layers, layers, alike) {
		k.scope.Release()
		k.layers = nil
		for _, layer := range layers {
			size := frame.SizeOf(layer)
			kept := k.scope.Target("kept radiance", size.X, size.Y, layer.Texture.GetFormat(), frame.Copied|wgpu.TextureUsageTextureBinding)
			k.layers = append(k.layers, frame.Must(kept, k.scope.Err()))
		}
	}
	for i, layer := range layers {
		c.Copy(layer, k.layers[i])
	}
	v.PreExposure.CopyTo(c, k.preExposure, 0)
	k.number = c.Number
}

// Radiance returns the screen of the last frame, which had [Options.KeepRadiance], before exposure and
// post-processing. Where a view shows depth, it holds metres along the view's axis, and 0 for the sky.
func (r *Renderer) Radiance() (whole asset.Radiance, err error) {
	size := r.screen.rect.Size()
	whole = asset.Radiance{Width: size.X, Height: size.Y, Pixels: make([]mgl32.Vec3, size.X*size.Y)}
	return whole, frame.Try(func() {
		for _, v := range r.views.chosen {
			if v.Target != nil {
				continue
			}
			pixels, shown := r.readRadiance(v), v.Rect.Intersect(r.screen.rect)
			for y := shown.Min.Y; y < shown.Max.Y; y++ {
				inView := image.Pt(shown.Min.X, y).Sub(v.Rect.Min)
				copy(whole.Pixels[y*size.X+shown.Min.X:][:shown.Dx()], pixels[inView.Y*v.Rect.Dx()+inView.X:])
			}
		}
	})
}

func (r *Renderer) readRadiance(v *frame.View) []mgl32.Vec3 {
	device, k, pixels := r.scope.Device(), radianceOf(v), make([]mgl32.Vec3, v.Rect.Dx()*v.Rect.Dy())
	if k.number != r.context.Number {
		frame.Check(errors.New("the last frame's radiance was not kept"))
	}
	if v.Debug == command.DebugDepth {
		for i, depth := range frame.Must(gpu.ReadTexture[float32](device, k.layers[0].Texture, 0)) {
			if metres := max(v.Eye.Distance(depth), 0); depth != 0 {
				pixels[i] = mgl32.Vec3{metres, metres, metres}
			}
		}
		return pixels
	}
	factors := [...]float32{1, 1}
	if v.Radiant() {
		factors[0] /= frame.Must(gpu.ReadBuffer[float32](device, k.preExposure))[0]
	}
	for layer, kept := range k.layers {
		for i, texel := range frame.Must(gpu.ReadTexture[[4]float16.Float16](device, kept.Texture, 0)) {
			pixels[i] = pixels[i].Add(mgl32.Vec3{texel[0].Float32(), texel[1].Float32(), texel[2].Float32()}.Mul(factors[layer]))
		}
	}
	return pixels
}
