package render

import "github.com/sconce3d/sconce/app/internal/post"

// settlingFrames is how many frames a new view takes to find an exposure, however bright the scene.
const settlingFrames = 3

// From this many samples a pixel, FXAA only blurs.
const samplesWithoutFXAA = 4

func recordPost(rec *recording, v *view) error {
	chain := v.targets.chain
	if rec.take.samples > 1 {
		if err := chain.Accumulate(rec.encoder, rec.timer, rec.take.sample); err != nil || !rec.take.last() {
			return err
		}
		if err := chain.Resolve(rec.encoder, rec.timer); err != nil {
			return err
		}
	}
	if !v.Debug.radiant() {
		return chain.Display(rec.encoder, rec.timer, v.exposure, post.Settings{Raw: true})
	}
	v.frames++
	adaptation := post.Adaptation{Instant: rec.take.still || v.frames <= settlingFrames, Seconds: float32(rec.frame.Elapsed.Seconds())}
	if err := chain.Meter(rec.encoder, rec.timer, v.exposure, adaptation); err != nil {
		return err
	}
	on := rec.enabled(Post) && v.runs(PostPass)
	settings := post.Settings{Bloom: on, Dither: on, FXAA: on && rec.take.samples < samplesWithoutFXAA}
	if v.Exposure != nil {
		settings.FixedExposure, settings.ExposureEV = true, *v.Exposure
	}
	return chain.Display(rec.encoder, rec.timer, v.exposure, settings)
}
