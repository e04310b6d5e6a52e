package engine

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/still"
	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

// Headless runs a game with no window, on a simulated clock, so that every run gives the same pixels.
// The game runs inside its methods, and a model is ready in the tick after the one that asked for it.
// It belongs to one goroutine.
type Headless struct {
	// Input is what the next tick gets. Its Size is that of the picture.
	Input Input
	// KeepRadiance makes [Headless.Radiance] work after [Headless.Render] too. It costs a copy in each frame.
	KeepRadiance bool
	// CompileAhead compiles the shaders of all that loads, as a window does, before the next tick. It is for
	// timing frames. Default: a frame compiles only what it shows.
	CompileAhead bool

	presenter *presenter
	camera    *still.Camera
	game      Game
	tick      Tick
	loop      framebuf.Loop
	next      uint64 // the tick to run
	now       time.Duration
	rendered  time.Duration // when the last frame was
	span      framebuf.Span[frame]
	ended     error
}

// Headless opens the GPU, and starts the clock at 0. Release it when done.
func (e *Engine) Headless(width, height int, game Game) (*Headless, error) {
	if err := limits.CheckPicture(width, height); err != nil {
		return nil, fmt.Errorf("the picture: %w", err)
	}
	p, err := e.present(true, nil)
	if err != nil {
		return nil, err
	}
	e.simulated.Store(true)
	budget := still.Config{ProbesAStep: 4096, Rays: 4 * gather.UsualRays, Rounds: 16, Progress: e.config.Progress}
	if p.onCPU {
		// So that Progress is heard often, and a large picture takes about a minute.
		budget.ProbesAStep, budget.Rays, budget.Rounds, budget.PixelRounds = 1024, gather.UsualRays/2, 8, 6<<20
	}
	return &Headless{
		camera:    still.New(p.renderer, budget),
		Input:     Input{Size: image.Pt(width, height), PixelsPerPoint: 1},
		presenter: p, game: game, tick: Tick{engine: e}, loop: framebuf.Loop{Hz: e.config.TickRate},
	}, nil
}

// Release frees the GPU.
func (h *Headless) Release() { h.presenter.release() }

// Times within this of a tick's are taken as that tick's, so that sums of rounded steps land on it.
const tickSlack = 10 * time.Microsecond

// Advance moves the clock forward, and runs ticks up to and including the first at or after the new time. Once the game
// has returned an error, including [ErrQuit], every call returns it.
func (h *Headless) Advance(by time.Duration) error {
	return h.presenter.guard(func() error { return h.advance(by) })
}

func (h *Headless) advance(by time.Duration) error {
	if by < 0 {
		return fmt.Errorf("the clock cannot advance by %v", by)
	}
	h.now += by
	p := h.presenter
	p.rehearses = h.CompileAhead
	for h.ended == nil && (h.next == 0 || h.span.LatestAt < h.now-tickSlack) {
		step := h.loop.Step(h.next)
		h.next++
		p.uploads.finishAll()
		p.reportProgress()
		p.engine.input.put(&h.Input)
		if h.ended = h.tick.run(h.game, step); h.ended == nil {
			h.span, _ = p.engine.timeline.At(step.Time)
			if h.ended = p.follow(); h.ended == nil {
				h.ended = p.rehearse(h.span.Latest, func() bool { return true })
			}
		}
	}
	if h.ended == nil {
		if (h.now - h.span.LatestAt).Abs() <= tickSlack {
			h.now = h.span.LatestAt
		}
		h.span, _ = p.engine.timeline.At(h.now)
	}
	return h.ended
}

// Render draws the present moment as a window would. It does not wait for the GPU.
func (h *Headless) Render() error {
	h.presenter.keepRadiance = h.KeepRadiance
	return h.render(h.presenter.live)
}

// RenderStill draws the present moment fully converged, exposure included, averaging the given number of samples per
// pixel. With [AATemporal] it takes at least 16, as live frames do, or 8 for a large image on a CPU driver. If there
// are [Stats.ShaderErrors] it returns the first, but the image is still drawn and the run can continue.
func (h *Headless) RenderStill(ctx context.Context, samples int) error {
	return h.renderSettled(ctx, samples, h.camera.Render)
}

// RenderFilmFrame is like [Headless.RenderStill], except that automatic exposure carries on from the last
// frame, over the time that has passed since. So a fade or a flash shows as it would in a window.
func (h *Headless) RenderFilmFrame(ctx context.Context, samples int) error {
	return h.renderSettled(ctx, samples, h.camera.RenderFilmFrame)
}

func (h *Headless) renderSettled(ctx context.Context, samples int, draw func(context.Context, *command.Frame, int) error) error {
	if err := limits.CheckSamples(samples); err != nil {
		return fmt.Errorf("samples: %w", err)
	}
	if err := h.render(func(frame *command.Frame) error { return draw(ctx, frame, samples) }); err != nil {
		return err
	}
	return cmp.Or(h.presenter.renderer.ShaderErrors()...)
}

func (h *Headless) render(draw func(*command.Frame) error) error {
	if err := h.Advance(0); err != nil {
		return err
	}
	m := moment{h.span, h.now - h.rendered, h.Input.Size, h.Input.PixelsPerPoint}
	h.rendered = h.now
	return h.presenter.guard(func() error { return h.presenter.render(m, draw) })
}

// Wait waits until the GPU has finished every frame.
func (h *Headless) Wait() {
	if h.presenter.failure == nil {
		h.presenter.renderer.Wait()
	}
}

// Picture waits for the last frame, and returns it as displayed.
func (h *Headless) Picture() (*image.RGBA, error) {
	return guarded(h.presenter, h.presenter.renderer.Picture)
}

// Radiance returns the last still or film frame as linear light, before exposure and
// post-processing. Where a view shows depth it holds metres along the view's axis, and 0 for the sky.
func (h *Headless) Radiance() (asset.Radiance, error) {
	return guarded(h.presenter, h.presenter.renderer.Radiance)
}

// Stats describes the last frame. After [Headless.Wait] none of it is older.
func (h *Headless) Stats() Stats { return h.presenter.stats() }

// Memory returns the bytes of GPU memory that each system has asked for: geometry, textures, targets,
// clusters, shadows, probes, particles, decals and other. It looks at every object, so it is not for each frame.
func (h *Headless) Memory() map[string]int { return h.presenter.renderer.Memory() }
