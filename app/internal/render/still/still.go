// Package still makes pictures with nothing left to settle, by rendering a frame again and again. It drives
// the renderer from outside: no pass knows of it.
package still

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/fog"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/app/internal/render/indirect"
	"github.com/sconce3d/sconce/app/internal/render/taa"
)

// Camera takes still pictures with one renderer. It waits for the GPU.
type Camera struct {
	renderer *render.Renderer
	config   Config
	mean     *mean
}

// Config is what a camera is made with.
type Config struct {
	// ProbesAStep is how many probes are relit between two calls of Progress.
	ProbesAStep int
	// Rays is what each sample may spend on a view's indirect light, and the first spends Rounds times that. Each cell
	// of the fog takes Rounds samples in all.
	Rays, Rounds int
	// PixelRounds, if not 0, bounds the picture's pixels times its rounds. Past it, all samples share the first's light,
	// the fog is coarser, and anti-aliasing asks for half as many samples.
	PixelRounds int
	// Progress, if not nil, hears how far the light has converged.
	Progress func(share float32)
}

// New returns a camera, which is released with its renderer.
func New(renderer *render.Renderer, config Config) *Camera {
	return &Camera{renderer, config, newMean(renderer.Scope())}
}

const (
	// mostRounds is enough for exposure to fit, and for a view that sees itself to fill with echoes.
	mostRounds = 7
	// forever is long enough for any exposure to adapt.
	forever = 24 * time.Hour
	// From this many samples a pixel, FXAA only blurs.
	samplesWithoutFXAA = 4
	// These are enough to find an exposure.
	meteringRays = 1 << 12
)

// Render draws a frame as the mean of some samples a pixel.
func (s *Camera) Render(ctx context.Context, commands *command.Frame, samples int) error {
	return s.expose(ctx, *commands, samples, forever, forever)
}

// RenderFilmFrame is like [Camera.Render], but exposure adapts only over the frame's elapsed time.
func (s *Camera) RenderFilmFrame(ctx context.Context, commands *command.Frame, samples int) error {
	// Until some time has passed, a new view's exposure jumps: so it would in a film's second frame.
	return s.expose(ctx, *commands, samples, 0, max(commands.Elapsed, time.Nanosecond))
}

// expose lets the time last pass in the render that completes the light, and the time others in each of the rest.
func (s *Camera) expose(ctx context.Context, f command.Frame, samples int, others, last time.Duration) error {
	f.Elapsed, f.Views = others, slices.Clone(f.Views)
	if f.NeedsMotion() {
		least := taa.Phases // so that it is as smooth as a live picture
		if s.large(&f) {
			least /= 2
		}
		samples = max(samples, least)
	}
	for i := range f.Views {
		if f.Views[i].Scale = 0; samples >= samplesWithoutFXAA {
			f.Views[i].AA = command.AAOff
		}
	}
	if err := s.SettleLight(ctx, &f); err != nil {
		return err
	}
	m := s.mean
	// Detail is as for pixels of a sample's size, from the first render on, since that one sizes the shadows.
	m.samples, m.again, m.mipBias = 1, false, -float32(math.Log2(float64(max(samples, 1))))/2
	if err := s.settle(&f); err != nil || samples <= 1 && last == others && !f.Traces() && !f.Foggy() {
		return err
	}
	m.samples, m.wanted = max(samples, 1), false
	if err := s.sample(ctx, f, last); err != nil || !m.wanted || samples <= 1 {
		return err
	}
	m.again = true
	return s.sample(ctx, f, others)
}

func (s *Camera) large(f *command.Frame) bool {
	return s.config.PixelRounds > 0 && f.Width*f.Height*s.config.Rounds > s.config.PixelRounds
}

// render relights no probes.
func (s *Camera) render(f *command.Frame, gather indirect.Budget, fogSamples int) error {
	gather.Wait = true
	air := fog.Budget{Samples: fogSamples, Coarse: s.large(f)}
	return s.renderer.Render(f, render.Options{Light: gi.Budget{Exact: true}, Gather: gather, Fog: air, Sampler: s.mean, KeepRadiance: true})
}

func (s *Camera) settle(f *command.Frame) error {
	for range mostRounds {
		// The shadow budget may put tiles off, so this repeats until it has put off none. With the cache off that
		// would never happen.
		for pending := true; pending; pending = s.renderer.Shadows().Postponed > 0 && f.Enabled(command.ShadowCache) {
			if err := s.render(f, indirect.Budget{Rays: meteringRays, Rounds: 1}, 1); err != nil {
				return err
			}
		}
		if settled, err := s.renderer.Settled(); settled || err != nil {
			return err
		}
	}
	return nil
}

// sample renders each sample, the final one with its own elapsed time.
func (s *Camera) sample(ctx context.Context, f command.Frame, last time.Duration) error {
	for s.mean.sample = range s.mean.samples {
		if s.mean.sample == s.mean.samples-1 {
			f.Elapsed = last
		}
		if err := s.render(&f, s.gatherFor(&f), max(s.config.Rounds/s.mean.samples, 1)); err != nil {
			return err
		}
		s.renderer.Wait()
		if err := context.Cause(ctx); err != nil {
			return err
		}
	}
	return nil
}
