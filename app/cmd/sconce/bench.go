package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

type benchCommand struct {
	Scene  string `arg:"" help:"A .gltf, .glb or .toml file, or demo:NAME."`
	Frames uint   `placeholder:"N" help:"Frames in each of the five timed batches. Default: a second's worth, and at least 10."`
	Orbit  bool   `help:"Move the camera in every frame: it circles about its place, and pans."`
	JSON   bool   `name:"json" help:"Print one line of JSON."`
	pictureFlags
}

type benchResult struct {
	Adapter    string             `json:"adapter"`
	MsPerFrame float64            `json:"ms_per_frame"`
	CPUMs      float64            `json:"cpu_ms"`
	WorstMs    float64            `json:"worst_ms"`
	WorstOf    int                `json:"worst_of"` // how many frames
	Passes     map[string]float64 `json:"passes"`
	Counters   engine.Counters    `json:"counters"`
	Memory     map[string]int     `json:"memory"`

	passOrder []string
}

const (
	benchBatches = 5
	timedFrames  = 9 // for the medians of the passes, and the least that are run alone

	// Frames are timed one at a time for this many seconds of the scene's clock or of real time, whichever passes
	// first.
	aloneSeconds = 10
	// That run has at most this many batches' worth of frames, so that small batches keep a benchmark short.
	aloneBatches = 20
)

func (b *benchCommand) Validate() error {
	if b.Frames > limits.Frames {
		return fmt.Errorf("--frames: %d is past the limit of %d", b.Frames, limits.Frames)
	}
	return nil
}

func (b *benchCommand) Run(c *console) error {
	s, err := openStudio(c, b.Scene, &b.pictureFlags, engine.Config{TickRate: liveFPS, RealTime: true})
	if err != nil {
		return err
	}
	defer s.Release()
	if b.Orbit {
		s.orbit = orbitRadius(s.scene.Bounds(b.Animation))
	}
	result, err := b.measure(c, s)
	if err != nil {
		return fmt.Errorf("%s: %w", b.Scene, err)
	}
	if b.JSON {
		return json.NewEncoder(c.out).Encode(result)
	}
	result.print(c.out)
	return nil
}

func (b *benchCommand) measure(ctx context.Context, s *studio) (*benchResult, error) {
	if b.GI != engine.GIOff { // or the frames would pay for the probes' first light
		if err := s.expose(ctx, 1); err != nil {
			return nil, err
		}
	}
	// The first frames compile shaders and size buffers; then a second's worth warms the GPU up.
	var last batch
	var err error
	for _, frames := range []int{1, 1, 1, 1, 1, 3, 0} {
		if frames == 0 {
			frames = last.framesInASecond()
		}
		if last, err = runBatch(ctx, s, frames); err != nil {
			return nil, err
		}
	}
	frames := int(b.Frames)
	if frames == 0 {
		frames = max(last.framesInASecond(), 10)
	}
	walls := make([]time.Duration, benchBatches)
	for i := range walls {
		if last, err = runBatch(ctx, s, frames); err != nil {
			return nil, err
		}
		walls[i] = last.wall
	}
	result := &benchResult{Adapter: s.Stats().Adapter, MsPerFrame: milliseconds(median(walls)), Memory: s.Memory()}
	if err := result.timeAlone(ctx, s, min(aloneBatches*frames, aloneSeconds*liveFPS)); err != nil {
		return nil, err
	}
	return result, result.timePasses(ctx, s)
}

// batch holds times for one frame: on the wall, and in the scene's tick and the renderer's call.
type batch struct{ wall, cpu time.Duration }

func (b batch) framesInASecond() int { return int(time.Second/max(b.wall, time.Microsecond)) + 1 }

func runBatch(ctx context.Context, s *studio, frames int) (batch, error) {
	var cpu time.Duration
	start := time.Now()
	for range frames {
		if err := context.Cause(ctx); err != nil {
			return batch{}, err
		}
		before := time.Now()
		if err := s.step(); err != nil {
			return batch{}, err
		}
		if err := s.Render(); err != nil {
			return batch{}, err
		}
		cpu += time.Since(before)
	}
	s.Wait()
	return batch{time.Since(start) / time.Duration(frames), cpu / time.Duration(frames)}, cmp.Or(s.Stats().ShaderErrors...)
}

// timeAlone runs frames one at a time. In a batch, a driver may make each wait for the GPU, and a slow one hides among the rest.
func (r *benchResult) timeAlone(ctx context.Context, s *studio, frames int) error {
	var cpu []time.Duration
	r.WorstMs = r.MsPerFrame // the batches had a frame at least as slow as their mean
	for start := time.Now(); len(cpu) < timedFrames || len(cpu) < frames && time.Since(start) < aloneSeconds*time.Second; {
		alone, err := runBatch(ctx, s, 1)
		if err != nil {
			return err
		}
		// In a game the CPU's part and the GPU's overlap.
		cpu, r.WorstMs = append(cpu, alone.cpu), max(r.WorstMs, milliseconds(max(alone.cpu, alone.wall-alone.cpu)))
	}
	r.CPUMs, r.WorstOf = milliseconds(median(cpu)), len(cpu)
	return nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// timePasses runs frames of its own, so that timestamps do not slow the batches.
func (r *benchResult) timePasses(ctx context.Context, s *studio) error {
	s.timePasses = true
	times := map[string][]time.Duration{}
	for range timedFrames {
		if _, err := runBatch(ctx, s, 1); err != nil {
			return err
		}
		for _, pass := range s.Stats().Passes {
			if times[pass.Name] == nil {
				r.passOrder = append(r.passOrder, pass.Name)
			}
			times[pass.Name] = append(times[pass.Name], pass.Time)
		}
	}
	r.Passes, r.Counters = map[string]float64{}, s.Stats().Counters
	for name, samples := range times {
		r.Passes[name] = milliseconds(median(samples))
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return math.Round(d.Seconds()*1e7) / 1e4 }
