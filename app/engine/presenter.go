package engine

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"slices"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/calibrate"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/quality"
	"github.com/sconce3d/sconce/app/internal/render/rehearsal"
	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh"
)

// presenter is the render thread's half of a running engine.
type presenter struct {
	engine   *Engine
	gpu      *gpu.Context
	adapter  string
	onCPU    bool
	renderer *render.Renderer

	pipelines *gpu.PipelineCache
	rehearsal *rehearsal.Rehearsal
	rehearses bool
	expected  []*Expected

	governor    *quality.Governor // nil unless there is a window
	compiled    int               // as of the last frame
	timesPasses bool

	clipboard    Clipboard
	applied      DisplaySettings
	uploads      uploads
	updates      command.Updates // for the next frame
	unplaced     []*Placement    // whose models are loading
	screenshots  []chan<- Screenshot
	interpolator interpolator
	cpu          time.Duration // of the last frame
	checked      *sh.Baked
	keepRadiance bool // of live frames
	warnedFull   bool
	warnedBlind  bool
	warnedOf     []error // the last frame's shader errors
	failure      error   // after which the GPU is left alone
}

func (e *Engine) present(headless bool, window *wgpu.SurfaceDescriptor) (*presenter, error) {
	if err := e.start(); err != nil {
		return nil, err
	}
	context, err := gpu.Open(gpu.Config{LargeLimits: true, Surface: window, Adapter: e.config.Adapter, Backend: e.config.Backend})
	if err != nil {
		return nil, err
	}
	info := context.Info
	onCPU := info.AdapterType == wgpu.AdapterTypeCPU
	if onCPU {
		e.config.Warn("no GPU found: rendering on the CPU with " + info.Device + ", which is slow")
	}
	pipelines := gpu.NewPipelineCache(context.Device)
	renderer, err := render.New(context.Device, render.Config{
		Shadows: e.config.Shadows, Probes: e.config.ProbeCount, ProbesAFrame: e.config.ProbesPerFrame,
		OnCPU: onCPU && !e.config.FullBudgets, WeakRaster: !onCPU && calibrate.WeakRaster(context.Device),
		// Lavapipe's anisotropic filter ignores a bias, draws streaks, and can take minutes at a horizon.
		Anisotropic: !onCPU,
		Repeatable:  headless && !e.config.RealTime,
		Particles:   e.config.Particles, Warn: e.config.Warn,
	})
	if err != nil {
		pipelines.Release()
		context.Release()
		return nil, cmp.Or(gpuFailure(err), err)
	}
	rehearsal := rehearsal.New(renderer, pipelines)
	var governor *quality.Governor
	if !headless {
		governor = newGovernor(info.AdapterType)
	}
	return &presenter{
		engine: e, gpu: context, adapter: info.Device, onCPU: onCPU, renderer: renderer, clipboard: &privateClipboard{},
		uploads:   uploads{loader: &e.loader, world: renderer.World, rehearsal: rehearsal},
		pipelines: pipelines, rehearsal: rehearsal, rehearses: !headless, governor: governor,
	}, nil
}

func (p *presenter) release() {
	if p.failure == errReleased {
		return
	}
	p.failure = errReleased
	p.rehearsal.Release()
	p.renderer.Release()
	p.pipelines.Release()
	p.gpu.Release()
}

// follow does what the game has asked for, up to the latest tick that the renderer holds.
func (p *presenter) follow() (fault error) {
	for do := range p.engine.timeline.Events() {
		fault = cmp.Or(fault, do(p))
	}
	fault = cmp.Or(fault, p.placeReady(0))
	return cmp.Or(p.uploads.failure, fault)
}

// live draws a frame of a game that goes on, whether or not its effects compile.
func (p *presenter) live(frame *command.Frame) error {
	options := p.renderer.Live()
	options.KeepRadiance = p.keepRadiance
	err := p.renderer.Render(frame, options)
	for _, fault := range p.renderer.ShaderErrors() {
		if !slices.Contains(p.warnedOf, fault) {
			p.engine.config.Warn(fault.Error())
		}
	}
	p.warnedOf = p.renderer.ShaderErrors()
	return err
}

// moment says what a frame shows.
type moment struct {
	span           framebuf.Span[frame]
	elapsed        time.Duration
	size           image.Point
	pixelsPerPoint float32
}

func (p *presenter) render(m moment, draw func(*command.Frame) error) error {
	start, in := time.Now(), &p.interpolator
	if err := limits.CheckPicture(m.size.X, m.size.Y); err != nil {
		return fmt.Errorf("the picture: %w", err)
	}
	if err := cmp.Or(p.update(), in.fill(m.span, m.size, p.uploads.shown)); err != nil {
		return err
	}
	in.Elapsed, in.PixelsPerPoint = m.elapsed, m.pixelsPerPoint
	if err := p.applyQuality(&m.span.Latest.settings); err != nil {
		return err
	}
	if err := draw(&in.Frame); err != nil {
		return err
	}
	p.cpu = time.Since(start)
	p.checkBaked()
	p.warnOfBlindViews()
	for _, result := range p.screenshots {
		if runtime.GOOS == "js" && !p.engine.Simulated() {
			go p.screenshot(result) // with one thread that is safe, and it starts when this frame is handed over
		} else {
			p.screenshot(result)
		}
	}
	p.screenshots = nil
	stats := p.engine.stats.Back()
	if *stats = p.stats(); stats.Shadows.Dropped > 0 && !p.warnedFull {
		p.warnedFull = true
		p.engine.config.Warn(fmt.Sprintf("the shadow atlas is full: %d lights in view got no tile", stats.Shadows.Dropped))
	}
	p.engine.stats.Publish()
	return nil
}

func (p *presenter) screenshot(result chan<- Screenshot) {
	picture, err := p.renderer.Picture()
	result <- Screenshot{picture, cmp.Or(gpuFailure(err), err)}
}
