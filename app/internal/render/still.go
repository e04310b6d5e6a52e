package render

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
)

// take says which of a still picture's samples is being rendered. The zero value is a live frame.
type take struct {
	still           bool
	sample, samples int
	// light renders no view, but the probes; a glance, as few of them as it can.
	light, glance bool
	// restyle goes over the samples a second time, to smooth the edges of post effects. It lights nothing.
	restyle bool
}

func (t take) first() bool { return t.sample == 0 }
func (t take) last() bool  { return t.sample >= t.samples-1 }

// jitter returns the sample's offset in pixels. Together the samples form a lattice over the pixel,
// with one in each row and each column.
func (t take) jitter() mgl32.Vec2 {
	if t.samples <= 1 {
		return mgl32.Vec2{}
	}
	step := int(math.Round(float64(t.samples) / math.Phi))
	for greatestDivisor(step, t.samples) != 1 {
		step++
	}
	centre := func(cell int) float32 { return (float32(cell)+0.5)/float32(t.samples) - 0.5 }
	return mgl32.Vec2{centre(t.sample), centre((t.sample*step + t.samples/4) % t.samples)}
}

func greatestDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// RenderStill draws a frame with nothing left to settle, as the mean of some samples a pixel.
// It waits for the GPU.
func (r *Renderer) RenderStill(ctx context.Context, frame *Frame, samples int) error {
	if err := r.settleLight(ctx, frame); err != nil {
		return err
	}
	for range max(settlingFrames, echoes) + 1 {
		if err := r.settleShadows(frame); err != nil {
			return err
		}
		settled, err := r.views.exposed()
		if err != nil {
			return err
		}
		if settled && !r.views.ring && !r.particles.waiting {
			break
		}
	}
	if samples <= 1 {
		return nil
	}
	err := r.renderSamples(ctx, frame, take{still: true, samples: samples})
	if err != nil || !slices.ContainsFunc(r.views.chosen, r.effects.styles) {
		return err
	}
	return r.renderSamples(ctx, frame, take{still: true, samples: samples, restyle: true})
}

func (r *Renderer) renderSamples(ctx context.Context, frame *Frame, take take) error {
	for take.sample = range take.samples {
		if err := r.render(frame, take); err != nil {
			return err
		}
		r.Wait()
		if err := context.Cause(ctx); err != nil {
			return err
		}
	}
	return nil
}

// settleShadows renders until the budget has put nothing off. Without the cache it always would.
func (r *Renderer) settleShadows(frame *Frame) error {
	for {
		if err := r.render(frame, take{still: true}); err != nil || r.Shadows().Postponed == 0 || frame.Disable&ShadowCache != 0 {
			return err
		}
	}
}

// exposed reports whether every view's radiance fitted well into half floats.
func (vs *views) exposed() (bool, error) {
	for _, v := range vs.chosen {
		used, err := v.exposure.ReadPre()
		if err != nil {
			return false, err
		}
		wanted, err := v.exposure.ReadNextPre()
		if err != nil || wanted > 8*used || wanted < used/16 {
			return false, err
		}
	}
	return true, nil
}

// Radiance returns the screen of the last [Renderer.RenderStill] before exposure and post-processing.
// Where a view shows depth, it holds metres along the view's axis, and 0 for the sky.
func (r *Renderer) Radiance() (asset.Radiance, error) {
	size := r.screen.rect.Size()
	whole := asset.Radiance{Width: size.X, Height: size.Y, Pixels: make([]mgl32.Vec3, size.X*size.Y)}
	for _, v := range r.views.chosen {
		if v.Target != nil {
			continue
		}
		read := r.readRadiance
		if v.Debug == DebugDepth {
			read = r.readDistance
		}
		pixel, err := read(v)
		if err != nil {
			return asset.Radiance{}, err
		}
		shown := v.Rect.Intersect(r.screen.rect)
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			for x := shown.Min.X; x < shown.Max.X; x++ {
				inView := image.Pt(x, y).Sub(v.Rect.Min)
				whole.Pixels[y*size.X+x] = pixel(inView.Y*v.Rect.Dx() + inView.X)
			}
		}
	}
	return whole, nil
}

func (r *Renderer) readRadiance(v *view) (func(int) mgl32.Vec3, error) {
	pre, err := v.exposure.ReadPre()
	if err != nil {
		return nil, err
	}
	if !v.Debug.radiant() {
		pre = 1
	}
	texels, err := gpu.ReadTexture[[4]float16.Float16](r.scope.Device(), v.targets.radiance.Texture, 0)
	return func(i int) mgl32.Vec3 {
		return mgl32.Vec3{texels[i][0].Float32(), texels[i][1].Float32(), texels[i][2].Float32()}.Mul(1 / pre)
	}, err
}

func (r *Renderer) readDistance(v *view) (func(int) mgl32.Vec3, error) {
	depths, err := gpu.ReadTexture[float32](r.scope.Device(), v.targets.depthTexture.Texture, 0)
	return func(i int) mgl32.Vec3 {
		if depths[i] == 0 {
			return mgl32.Vec3{}
		}
		metres := max(v.camera.Distance(depths[i]), 0)
		return mgl32.Vec3{metres, metres, metres}
	}, err
}
