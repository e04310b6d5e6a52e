package main

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

// studio plays a scene with no window, as the flags say. Each frame has a tick of its own, so it
// shows exactly its moment, and never a blend of two.
type studio struct {
	*engine.Headless
	scene      *stage.Scene
	timePasses bool
	orbit      float32 // the radius, if the camera does
	progress   *progress

	fps    float64
	frames int
	clock  time.Duration
}

func openStudio(c *console, name string, flags *pictureFlags, config engine.Config) (*studio, error) {
	scene, _, err := stage.Open(name, c.warn)
	if err != nil {
		return nil, err
	}
	options := flags.options()
	if err := scene.Check(options); err != nil {
		return nil, err
	}
	s := &studio{scene: scene, fps: config.TickRate, progress: newProgress(c.err)}
	config.Progress = s.progress.report
	e := c.newEngine(config)
	player := scene.Mount(e, options)
	s.Headless, err = e.Headless(flags.Size.width, flags.Size.height, func(t *engine.Tick) error {
		t.TimePasses = s.timePasses
		seconds, options := float64(flags.Time)+t.Time, options
		if s.orbit > 0 {
			shot, err := scene.Shot(seconds, options, t.Input.Size)
			if err != nil {
				return err
			}
			options.Free = orbited(shot, s.orbit, t.Time)
		}
		return player.Play(t, seconds, options)
	})
	return s, err
}

// step goes to the next frame's moment. The first is --time.
func (s *studio) step() error {
	before := s.clock
	s.clock = time.Duration(float64(s.frames) / s.fps * float64(time.Second))
	s.frames++
	return s.Advance(s.clock - before)
}

// liveFPS is the rate of the window that --live and bench stand for.
const liveFPS = 60

// play renders ordinary frames, no further apart than a window's, until one shows a moment after the first.
func (s *studio) play(ctx context.Context, seconds float64) error {
	from, to := s.clock, time.Duration(seconds*float64(time.Second))
	steps := int(math.Ceil((to-from).Seconds()*liveFPS - 1e-3))
	for step := min(s.frames, 1); step <= steps; step++ {
		before := s.clock
		s.clock = from + time.Duration(float64(to-from)*float64(step)/float64(max(steps, 1)))
		if err := s.Advance(s.clock - before); err != nil {
			return err
		}
		s.frames, s.KeepRadiance = s.frames+1, step == steps
		if err := s.Render(); err != nil {
			return err
		}
		// Waiting makes the GPU's readbacks arrive in the same frame in every run.
		s.Wait()
		if err := cmp.Or(context.Cause(ctx), cmp.Or(s.Stats().ShaderErrors...)); err != nil {
			return err
		}
	}
	return nil
}

// expose renders the next frame. The first is a converged still, and later ones adapt their exposure from it.
func (s *studio) expose(ctx context.Context, samples int) error {
	if err := s.step(); err != nil {
		return err
	}
	defer s.progress.begin()()
	if s.frames == 1 {
		return s.RenderStill(ctx, samples)
	}
	return s.RenderFilmFrame(ctx, samples)
}
