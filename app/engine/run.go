package engine

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"github.com/sconce3d/sconce/app/internal/render/present"
	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/gpu/yield"
)

const (
	// The renderer is this many ticks behind: one to have two to blend, and a half for the tick to run in.
	delayTicks = 1.5
	// How long to sleep when there is nothing to show.
	idleTime = 5 * time.Millisecond
)

// Run runs a game until it quits or fails, the display closes, or ctx ends. Only a failure is an error.
// It renders on the caller's goroutine, at the display's rate. While the window is hidden the game
// goes on, and nothing is rendered.
func (e *Engine) Run(ctx context.Context, display Display, game Game) error {
	window := display.Surface()
	p, err := e.present(false, window)
	if err != nil {
		return err
	}
	defer p.release()
	surface, err := present.New(p.gpu, window)
	if err != nil {
		return err
	}
	defer surface.Release()
	return p.run(ctx, display, game, func(size image.Point) (bool, error) {
		return surface.Show(p.renderer.Screen(), size, !p.applied.NoVSync)
	})
}

// showFunc shows the last frame, which has a size, unless the window is hidden.
type showFunc func(image.Point) (hidden bool, _ error)

func (p *presenter) run(ctx context.Context, display Display, game Game, show showFunc) error {
	e := p.engine
	if clipboard, ok := display.(Clipboard); ok {
		p.clipboard = clipboard
	}
	var input Input
	display.Poll(&input) // the first tick needs the size
	e.input.put(&input)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var clock framebuf.Clock
	tick, ended := &Tick{engine: e}, make(chan error, 1)
	go func() {
		defer stop()
		ended <- clock.Run(ctx, framebuf.Loop{Hz: e.config.TickRate, Tick: func(step framebuf.Step) error {
			defer yield.IfDue() // a game that has fallen behind never sleeps
			return tick.run(game, step)
		}})
	}()
	err := p.guard(func() error { return p.loop(ctx, display, &input, &clock, show) })
	stop()
	if played := <-ended; !errors.Is(played, ErrQuit) {
		err = cmp.Or(err, played)
	}
	return err
}

func (p *presenter) loop(ctx context.Context, display Display, input *Input, clock *framebuf.Clock, show showFunc) error {
	delay := time.Duration(delayTicks / p.engine.config.TickRate * float64(time.Second))
	last := time.Now()
	var limit frameCap
	var unshown image.Point // the size of the last frame, if the window was hidden
	for ctx.Err() == nil && display.Poll(input) {
		p.engine.input.put(input)
		span, ok := p.engine.timeline.Follow(clock.Now(), delay)
		p.uploads.advance(p.interpolator.Elapsed)
		if err := p.follow(); err != nil {
			return err
		}
		if err := p.rehearse(span.Latest, within(loadingTime(p.interpolator.Elapsed))); err != nil {
			return err
		}
		if !ok || input.Size.X <= 0 || input.Size.Y <= 0 {
			time.Sleep(idleTime)
			continue
		}
		if wanted := span.Latest.settings.DisplaySettings; wanted != p.applied {
			p.applied = wanted
			display.Apply(wanted)
		}
		if wait := limit.wait(time.Now(), p.applied.MaxFrameRate); wait > 0 {
			time.Sleep(min(wait, idleTime)) // input goes on being gathered
			continue
		}
		if input.Size != unshown {
			now := time.Now()
			if err := p.render(moment{span, now.Sub(last), input.Size, input.PixelsPerPoint}, p.live); err != nil {
				return err
			}
			last = now
			p.govern(&span.Latest.settings, input.RefreshRate)
		}
		hidden, err := show(input.Size)
		if err != nil {
			return err
		}
		if unshown = (image.Point{}); hidden {
			unshown = input.Size
			time.Sleep(idleTime)
		}
	}
	return nil
}
