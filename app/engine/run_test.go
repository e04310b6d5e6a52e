package engine

import (
	"context"
	"image"
	"io/fs"
	"sync/atomic"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

type openDisplay struct{}

func (openDisplay) Surface() *wgpu.SurfaceDescriptor { return nil }
func (openDisplay) Apply(DisplaySettings)            {}
func (openDisplay) Poll(in *Input) bool {
	in.Size = image.Pt(2, 2)
	return true
}

// runLive runs a game on the real clock, and calls shown in place of showing each frame.
func runLive(t *testing.T, e *Engine, game Game, shown func()) {
	t.Helper()
	p, err := e.present(false, nil)
	require.NoError(t, err)
	defer p.release()
	require.NoError(t, p.run(t.Context(), openDisplay{}, direct(game), func(image.Point) (bool, error) {
		p.renderer.Wait()
		shown()
		return false, nil
	}))
}

// Each side stands still until the other has done ten rounds, so a wait would be a deadlock.
func TestNeitherSideWaitsForTheOther(t *testing.T) {
	frames, ticks := make(chan struct{}), make(chan struct{})
	var frameCount, ticksSince int
	var stalled atomic.Bool
	runLive(t, quiet(200), func(t *Tick) error {
		if t.View(View{}); t.Index == 1 {
			<-frames
		}
		if stalled.Load() {
			if ticksSince++; ticksSince == 10 {
				close(ticks)
				return ErrQuit
			}
		}
		return nil
	}, func() {
		if frameCount++; frameCount == 10 {
			close(frames)
			stalled.Store(true)
			<-ticks
		}
	})
	assert.GreaterOrEqual(t, frameCount, 10)
	assert.Equal(t, 10, ticksSince)
}

func TestAHiddenWindowRendersNothingAndCanBeInterrupted(t *testing.T) {
	p, err := quiet(200).present(false, nil)
	require.NoError(t, err)
	defer p.release()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	hidden := []bool{false, true, true, true, false, false, true, true}
	var rendered []bool
	game := direct(func(t *Tick) error { t.View(View{}); return nil })
	require.NoError(t, p.run(ctx, openDisplay{}, game, func(image.Point) (bool, error) {
		rendered, p.cpu = append(rendered, p.cpu >= 0), -1 // rendering sets it
		if len(rendered) == len(hidden) {
			interrupt()
		}
		return hidden[len(rendered)-1], nil
	}))
	assert.Equal(t, []bool{true, true, false, false, false, true, true, false}, rendered)
}

// gatedFS opens nothing until its gate does.
type gatedFS struct {
	files fs.FS
	gate  chan struct{}
}

func (g gatedFS) Open(name string) (fs.File, error) {
	<-g.gate
	return g.files.Open(name)
}

func TestFramesGoOnWhileAModelLoads(t *testing.T) {
	e, slow := quiet(200), gatedFS{files, make(chan struct{})}
	model := e.LoadFS(slow, "green.gltf")
	var frames int
	var pending <-chan Screenshot
	var shot Screenshot
	runLive(t, e, func(t *Tick) error {
		t.Draw(Draw{Model: model})
		t.View(plain(0, asset.At(0, 0, 0)))
		if model.Ready() && pending == nil {
			pending = t.Screenshot()
		}
		select {
		case shot = <-pending:
			return ErrQuit
		default:
			return model.Err()
		}
	}, func() {
		if frames++; frames == 5 {
			close(slow.gate)
		}
	})
	require.NoError(t, shot.Err)
	assert.Equal(t, green, primary(shot.Image.RGBAAt(0, 0)))
}
