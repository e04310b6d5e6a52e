// Package viewer is the game that sconce view runs: it shows a scene, lets the user move about in
// it, and follows its files as they are edited.
package viewer

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

// TickRate is the rate to run a viewer at. The picture trails the mouse by a tick and a half.
const TickRate = 120

// Config says what to show at first.
type Config struct {
	// Scene is as in [stage.Open]. If it is empty, the viewer waits for a file to be dropped.
	Scene   string
	Options stage.Options
	Seconds float64
	// Warn gets the scene's warnings and the errors of broken edits, on any goroutine.
	Warn func(string)
	// InPage says that it runs in a browser. There nothing ends the run, and no files can be watched.
	InPage bool

	files fs.FS // that hold the scene, if it has no path
}

// Viewer is the state of the game. It belongs to the game's goroutine.
type Viewer struct {
	engine *engine.Engine
	config Config

	stopLoading context.CancelFunc
	requests    chan struct{}
	arrivals    chan *arrival
	arriving    *arrival
	scene       *stage.Scene // the last good one
	player      *stage.Player
	fault       error // of the last edit
	replacing   bool  // a dropped scene has yet to take the place of this one

	options stage.Options
	seconds float64
	paused  bool
	free    *freeCamera // nil while the scene's own camera is in use

	shutter             shutter
	toast               toast
	meter               meter
	refining            refining
	showHelp, showStats bool
}

// New starts to load the scene in the background. Close the viewer when its run has ended.
func New(e *engine.Engine, config Config) *Viewer {
	v := &Viewer{engine: e, config: config, options: config.Options, seconds: config.Seconds}
	v.startLoading()
	return v
}

func (v *Viewer) startLoading() {
	ctx, stop := context.WithCancel(context.Background())
	v.stopLoading, v.requests, v.arrivals = stop, make(chan struct{}, 1), make(chan *arrival)
	if v.config.Scene != "" {
		go load(ctx, v.config, v.requests, v.arrivals)
	}
}

// Close stops following the scene's files, and waits for a screenshot that is being saved.
func (v *Viewer) Close() {
	v.stopLoading()
	v.shutter.saving.Wait()
}

// Tick is the [engine.Game]. It fails if the scene cannot be loaded at first.
func (v *Viewer) Tick(t *engine.Tick) error {
	if t.Input.Pressed(engine.KeyEscape) && !v.showHelp && !v.config.InPage {
		return engine.ErrQuit
	}
	v.takeDrop(t)
	if err := v.receive(t); err != nil {
		return err
	}
	if v.scene == nil {
		v.paintWaiting(t)
		return nil
	}
	v.obey(t)
	v.steer(t)
	if message := v.shutter.poll(); message != "" {
		v.toast.show(t, message)
	}
	if t.TimePasses = v.showStats; !v.shutter.open() {
		v.paintOverlays(t)
	}
	err := v.player.Play(t, v.seconds, v.options) // last, since it sets the tick's time to the scene's
	if !v.paused {
		v.seconds += float64(t.Delta)
	}
	return err
}

func (v *Viewer) name() string { return filepath.Base(v.config.Scene) }

// receive swaps in a new version of the scene once it is ready.
func (v *Viewer) receive(t *engine.Tick) error {
	if v.arriving == nil {
		select {
		case v.arriving = <-v.arrivals:
		default:
			return nil
		}
	}
	next := v.arriving
	if !next.upload(v.engine, t, v.options) {
		return nil
	}
	if v.arriving, v.fault = nil, next.err; next.err != nil {
		switch {
		case v.replacing || v.config.InPage:
			v.config.Warn(fmt.Sprintf("not opened: %v", next.err))
		case v.scene == nil:
			return next.err
		default:
			v.config.Warn(fmt.Sprintf("not reloaded: %v", next.err))
		}
		return nil
	}
	if v.scene == nil {
		v.toast.show(t, "Press H for help")
	} else {
		v.player.Unmount()
		v.toast.show(t, "Reloaded "+v.name())
	}
	if o := &v.options; v.replacing {
		v.toast.show(t, "Opened "+v.name())
		o.Camera, o.Animation, o.Variant, o.Probes, o.Free = "", "", "", "", nil
		v.replacing, v.free, v.seconds = false, nil, 0
	}
	v.scene, v.player, v.refining = next.scene, next.player, refining{began: t.Time}
	if !slices.Contains(v.scene.Cameras(), v.options.Camera) {
		v.options.Camera = ""
	}
	if v.options.Animation != asset.AllClips && !slices.Contains(v.clips(), v.options.Animation) {
		v.options.Animation = ""
	}
	if !slices.Contains(v.scene.Variants(), v.options.Variant) {
		v.options.Variant = ""
	}
	return nil
}

// shot returns the camera that is in use.
func (v *Viewer) shot(t *engine.Tick) stage.Shot {
	shot, _ := v.scene.Shot(v.seconds, v.options, t.Input.Size) // the options only name what the scene has
	return shot
}

// steer hands the camera to the user as soon as they move it.
func (v *Viewer) steer(t *engine.Tick) {
	t.CaptureMouse = t.Input.Held(engine.MouseRight)
	asked := readMoves(&t.Input, t.Delta)
	if v.free == nil && asked != (moves{}) {
		v.free = newFreeCamera(v.shot(t), v.bounds())
	}
	if v.free != nil {
		v.options.Free = v.free.advance(asked, t.Delta)
	}
}

func (v *Viewer) bounds() asset.Box { return v.scene.Bounds(v.options.Animation) }
