package engine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/gpu/printable"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Config sets an engine up. The zero value works.
type Config struct {
	// TickRate is how many times a second the game is called. Default: 60.
	TickRate float64
	// Adapter and Backend choose the GPU, as in [github.com/sconce3d/sconce/gpu.Config].
	// Default: the best that can draw in the window, unless WGPU_ADAPTER_NAME or WGPU_BACKEND is set.
	Adapter, Backend string
	// Shadows sizes the shadow atlas, which by default takes 256 MiB once there is a shadow.
	Shadows shadowatlas.Config
	// Particles sizes the pool that all particle effects share. An emitter that does not fit waits, with a warning.
	Particles particles.Config
	// ProbeCount is how many probes the engine places, if it has to. Default: 4,096.
	ProbeCount int
	// ProbesPerFrame is the most probes that are relit in each frame, until they have converged. Default: 4,096, or 64
	// on a CPU driver.
	ProbesPerFrame int
	// FullBudgets makes a CPU driver do as much work per frame as a GPU, so that it gives the same images. Default: it
	// does less, for speed.
	FullBudgets bool
	// RealTime makes a [Headless] leave slow work to the background and never wait for the GPU, as a window does. Use it to
	// measure speed. Default: it waits, so that each run gives the same pixels.
	RealTime bool
	// Progress, if not nil, is called with the indirect light's convergence, from 0 to 1, while a [Headless] waits for
	// it.
	Progress func(share float32)
	// Warn is called with each warning, such as for a file's unknown extension. It may be called from any goroutine.
	// Default: print a line on standard error.
	Warn func(message string)
}

// Game is called once a tick. An error ends the run; [ErrQuit] ends it cleanly.
type Game func(*Tick) error

// ErrQuit is what a game returns when it is over.
var ErrQuit = errors.New("the game has quit")

// Engine holds a game's models and static objects. It runs once, in a window or [Headless]. Its methods may be called
// from any goroutine, before or during the run. Their changes appear with the current tick, or with the next if none is
// running.
type Engine struct {
	config     Config
	started    atomic.Bool
	simulated  atomic.Bool
	requests   mailbox[event]
	loader     loader
	progress   progress
	placements placements
	updates    updates

	// From the game to the renderer, and back.
	timeline framebuf.Timeline[frame, event]
	input    sharedInput
	stats    framebuf.Triple[Stats]
}

// New returns an engine with nothing in it. It opens no GPU until it runs.
func New(config Config) *Engine {
	config.TickRate = cmp.Or(config.TickRate, 60)
	if config.Warn == nil {
		config.Warn = func(message string) { fmt.Fprintln(os.Stderr, "sconce:", message) }
	}
	warn := config.Warn
	config.Warn = func(message string) { warn(printable.Message(message)) }
	return &Engine{config: config}
}

// Warn passes a message to [Config.Warn].
func (e *Engine) Warn(message string) { e.config.Warn(message) }

// Simulated reports whether the run is [Headless]. There the clock stops while a tick blocks, so wait for background
// work inside the tick to keep runs deterministic.
func (e *Engine) Simulated() bool { return e.simulated.Load() }

func (e *Engine) start() error {
	if err := (framebuf.Loop{Hz: e.config.TickRate}).Validate(); err != nil {
		return fmt.Errorf("the tick rate: %w", err)
	}
	if err := e.config.checkProbes(); err != nil {
		return err
	}
	if e.started.Swap(true) {
		return errors.New("this engine has run already: make a new one")
	}
	return nil
}

// event is work for the render thread, done once, with the frame that it was sent in.
type event func(*presenter) error
