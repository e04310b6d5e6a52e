package render

import "github.com/sconce3d/sconce/app/internal/render/post"

// settlingFrames is how many frames a new view takes to find an exposure, however bright the scene.
const settlingFrames = 3

// From this many samples a pixel, FXAA only blurs.
const samplesWithoutFXAA = 4

func (r *Renderer) recordPost(rec *recording, v *view) error {
	chain := v.targets.chain
	if rec.take.samples > 1 {
		if err := chain.Accumulate(rec.encoder, rec.timer, rec.take.sample); err != nil || !rec.take.last() {
			return err
		}
		if err := chain.Resolve(rec.encoder, rec.timer); err != nil {
			return err
		}
	}
	if v.Debug.radiant() {
		v.frames++
		adaptation := post.Adaptation{Instant: rec.take.still || v.frames <= settlingFrames, Seconds: float32(rec.frame.Elapsed.Seconds())}
		if err := chain.Meter(rec.encoder, rec.timer, v.exposure, adaptation); err != nil {
			return err
		}
	}
	return r.display(rec, v)
}

// restyle adds a sample to a still picture whose radiance is finished. Only its post effects differ.
func (r *Renderer) restyle(rec *recording, v *view) error {
	if err := r.display(rec, v); err != nil {
		return err
	}
	return v.targets.chain.AccumulatePicture(rec.encoder, rec.timer, rec.take.sample)
}

func (r *Renderer) display(rec *recording, v *view) error {
	chain, on := v.targets.chain, rec.enabled(Post) && v.runs(PostPass)
	settings := post.Settings{
		Raw: !v.Debug.radiant(), Bloom: on, Dither: on, FXAA: on && rec.take.samples < samplesWithoutFXAA,
		Onto: r.screen.canvas(rec, v),
	}
	if v.Exposure != nil {
		settings.FixedExposure, settings.ExposureEV = true, *v.Exposure
	}
	if r.effects.styles(v) {
		settings.Styler = styler{rec, v, &r.effects}
	}
	display := func() error { return chain.Display(rec.encoder, rec.timer, v.exposure, settings) }
	if rec.take.still && settings.Styler != nil {
		return chain.Keeping(rec.encoder, display)
	}
	return display()
}
