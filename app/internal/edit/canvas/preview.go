package canvas

import (
	"errors"
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/graph"
)

// preview is a picture with a tile for each node, which a view that sees nothing draws with one post effect.
type preview struct {
	effect  *decalfx.Effect
	columns int
	target  *asset.Target
	faults  map[string]*graph.Error // the GPU's compiler's
	shown   bool                    // in this tick
}

const previewViewID = 2

func (v *preview) follow(p *Panel, eye asset.Transform) {
	t, survey := p.UI.Tick, p.board.survey
	if v.effect == nil || survey.Preview == nil || v.effect != survey.Preview && v.effect.Text() != survey.Preview.Text() {
		v.effect, v.columns = survey.Preview, survey.Columns
	} else {
		survey.Preview = v.effect // so that the texts are compared only once
	}
	clear(v.faults)
	for _, err := range t.Stats().ShaderErrors {
		if fault, placed := errors.AsType[*graph.Error](err); placed && fault.File == p.board.file.Name {
			v.faults = map[string]*graph.Error{fault.Node: fault}
		}
	}
	if v.effect == nil {
		return
	}
	const widest = 2048
	side := v.columns * min(int(math.Ceil(float64(tileSide*max(t.Input.PixelsPerPoint, 1)))), max(widest/v.columns, 1))
	if v.target == nil || v.target.Width != side {
		v.target = &asset.Target{Name: "node previews", Width: side, Height: side}
	}
	t.View(engine.View{
		ID: previewViewID, Target: v.target, Transform: eye, Camera: asset.Camera{HalfHeight: 1e-3, Far: 1e-3}, AA: engine.AAOff,
		Skip: engine.PassDeferred | engine.PassForward, Exposure: new(float32(0)), Look: engine.Look{Bloom: new(float32(0))},
	})
	v.shown = true
}

// PlayPreviews comes after the scene's own post effects, which would otherwise draw over them.
func (p *Panel) PlayPreviews(t *engine.Tick) {
	if v := &p.preview; v.shown {
		v.shown = false
		t.PostEffect(engine.PostEffect{Listener: decalfx.Listener{Effect: v.effect, Everywhere: true}, AfterToneMapping: true, View: previewViewID})
	}
}

func (v *preview) draw(ui *widget.UI, box widget.Box, tile int) {
	if tile < 0 || v.effect == nil {
		ui.Fill(box, ui.Theme.Well, 0)
		return
	}
	// Less a rim, into which the next tile may bleed.
	whole := box.Inset(-box.W/40, -box.H/40)
	corner := whole.At(-float32(tile%v.columns), -float32(tile/v.columns))
	ui.Clip(box, func() {
		ui.Tick.Image(engine.Image{Position: corner, Size: whole.Size().Mul(float32(v.columns)), Target: v.target})
	})
}
