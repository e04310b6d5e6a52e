// Package timebar is the panel that plays and scrubs the scene, and shows the keyframes of what is selected.
package timebar

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/widget"
)

// Panel remembers the keyframes that are being dragged.
type Panel struct {
	Session *session.Session
	UI      *widget.UI

	holding bool
	// held is those keyframes' time, and length the bar's when they were taken.
	held, length float64
}

// Height is the panel's.
const Height = 34

// Draw draws the panel.
func (p *Panel) Draw(box widget.Box) {
	ui, s := p.UI, p.Session
	ui.Fill(box, ui.Theme.Panel, 0)
	box = box.Inset(8, 5)
	if icon.Rewind.Button(ui, box.CutLeft(box.H), "To the start (Home)", false) {
		s.Time = 0
	}
	if shape := map[bool]icon.Icon{false: icon.Play, true: icon.Pause}[s.Playing]; shape.Button(ui, box.CutLeft(box.H), "Play or pause (Space)", s.Playing) {
		s.Playing = !s.Playing
	}
	if icon.Key.Button(ui, box.CutLeft(box.H), "Set a keyframe for the selection's place (K)", false) {
		s.KeyPose()
	}
	box.CutLeft(6)
	ui.Slider(box.CutLeft(52).Inset(0, 1), "time", math.Round(s.Time*100)/100, widget.Range{High: 1e6, Speed: 0.01}, func(x float64) { s.Time, s.Playing = x, false })
	box.CutLeft(8)
	p.drawRuler(box)
}

func (p *Panel) drawRuler(box widget.Box) {
	ui, s := p.UI, p.Session
	touch, span := ui.Touch(box, "time ruler"), box.Inset(10, 0)
	if !touch.Held || touch.Pressed {
		p.length = max(s.Length(), s.Time)
	}
	place := func(seconds float64) float32 { return span.X + span.W*float32(seconds/p.length) }
	ui.Fill(box, ui.Theme.Well, ui.Theme.Radius)
	step := 1.0
	for i := 0; span.W*float32(step/p.length) < 40 && step < p.length; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	for seconds := 0.0; seconds < p.length; seconds += step {
		ui.Fill(widget.Box{X: place(seconds), Y: box.Y + 5, W: 1, H: box.H - 10}, ui.Theme.Raised, 0)
		ui.Label(widget.Box{X: place(seconds) + 8, Y: box.Y, W: 34, H: box.H}, widget.Spell(seconds), widget.Faded(ui.Theme.Dim, 0.7))
	}
	ui.Fill(widget.Box{X: place(s.Time) - 1, Y: box.Y, W: 2, H: box.H}, ui.Theme.Text, 1)
	if touch.Pressed {
		p.holding = false
	}
	for _, frame := range s.Keyframes() {
		seconds := frame.Find("time").Number()
		mark := widget.Box{X: place(seconds) - 6, Y: box.Y, W: 12, H: box.H}
		if touch.Pressed && mark.Contains(touch.From) {
			p.holding, p.held = true, seconds
		}
		ui.Tip(mark, "Drag to move this keyframe, or right-click to remove it")
		icon.Keyed.Draw(ui, mark, ui.Theme.Accent)
	}
	p.obey(touch, float64(mgl32.Clamp((ui.Tick.Input.Cursor[0]-span.X)/span.W, 0, 1))*p.length)
}

func (p *Panel) obey(touch widget.Touch, seconds float64) {
	s, per := p.Session, 10.0
	if p.UI.Tick.Input.Held(engine.KeyShift) {
		per = 100
	}
	switch seconds = math.Round(seconds*per) / per; {
	case p.holding && touch.Click(engine.MouseRight):
		s.DropKeyframes(p.held)
	case p.holding && touch.Left():
		if touch.Dragged && s.MoveKeyframes(p.held, seconds) {
			p.held = seconds
		}
		s.Time, s.Playing = p.held, false
	case touch.Left():
		s.Time, s.Playing = seconds, false
	}
}
