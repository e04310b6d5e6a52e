package render

import (
	"errors"
	"image"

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
	texture     gpu.Target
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

func keepRadiance(c *frame.Context, v *frame.View, depth *gbuffer.Depth, lit gpu.Target) {
	if v.Target != nil {
		return
	}
	if v.Debug == command.DebugDepth {
		lit = depth.CopyToTexture(c)
	}
	k, size, format := radianceOf(v), frame.SizeOf(lit), lit.Texture.GetFormat()
	if k.texture.View == nil || frame.SizeOf(k.texture) != size || k.texture.Texture.GetFormat() != format {
		k.scope.Release()
		k.texture = k.scope.Target("kept radiance", size.X, size.Y, format, frame.Copied|wgpu.TextureUsageTextureBinding)
		frame.Check(k.scope.Err())
	}
	c.Copy(lit, k.texture)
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
			pixel, shown := r.readRadiance(v), v.Rect.Intersect(r.screen.rect)
			for y := shown.Min.Y; y < shown.Max.Y; y++ {
				for x := shown.Min.X; x < shown.Max.X; x++ {
					inView := image.Pt(x, y).Sub(v.Rect.Min)
					whole.Pixels[y*size.X+x] = pixel(inView.Y*v.Rect.Dx() + inView.X)
				}
			}
		}
	})
}

func (r *Renderer) readRadiance(v *frame.View) func(int) mgl32.Vec3 {
	device, k := r.scope.Device(), radianceOf(v)
	if k.number != r.context.Number {
		frame.Check(errors.New("the last frame's radiance was not kept"))
	}
	if v.Debug == command.DebugDepth {
		depths := frame.Must(gpu.ReadTexture[float32](device, k.texture.Texture, 0))
		return func(i int) mgl32.Vec3 {
			if depths[i] == 0 {
				return mgl32.Vec3{}
			}
			metres := max(v.Eye.Distance(depths[i]), 0)
			return mgl32.Vec3{metres, metres, metres}
		}
	}
	pre := float32(1)
	if v.Radiant() {
		pre = frame.Must(gpu.ReadBuffer[float32](device, k.preExposure))[0]
	}
	texels := frame.Must(gpu.ReadTexture[[4]float16.Float16](device, k.texture.Texture, 0))
	return func(i int) mgl32.Vec3 {
		return mgl32.Vec3{texels[i][0].Float32(), texels[i][1].Float32(), texels[i][2].Float32()}.Mul(1 / pre)
	}
}
