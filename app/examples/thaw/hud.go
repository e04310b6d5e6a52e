package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

var (
	paper, gold = mgl32.Vec4{1, 0.93, 0.82, 1}, mgl32.Vec4{1, 0.5, 0.1, 1}
	slate, ink  = mgl32.Vec4{0.05, 0.07, 0.14, 1}, mgl32.Vec4{0.004, 0.007, 0.02, 0.85}
)

// hud lays things out on a screen that is 100 high, with x counted from the middle. On a narrow one all
// is smaller, and keeps to the top, the middle or the bottom.
type hud struct {
	*engine.Tick
	unit float32
}

func newHUD(t *engine.Tick) hud {
	return hud{t, min(t.Input.Points()[1]/100, t.Input.Points()[0]/90)}
}

func drawHUD(t *engine.Tick, r *round, best int) {
	h := newHUD(t)
	h.Rect(engine.Rect{Size: t.Input.Points(), Color: frost.Vec4(0.12 * r.ember.pain)})
	h.rect(-42, 91, 84, 7, ink)
	h.rect(-39, 93.7, 24, 1.6, slate)
	h.rect(-39, 93.7, 24*r.ember.flame, 1.6, gold)
	for i, l := range r.lanterns {
		x := 3*float32(i) - 11
		if h.rect(x, 93.5, 2, 2, slate); l.lit {
			h.rect(x+1-l.warmth, 94.5-l.warmth, 2*l.warmth, 2*l.warmth, gold)
		}
	}
	h.text(28, 94.5, 3.4, paper, fmt.Sprintf("%d   ×%d", r.score, min(r.combo+1, mostCombo)))

	score, again := fmt.Sprintf("Score %d, best %d.", r.score, best), "Enter, Start or a tap plays again."
	switch r.phase {
	case waiting:
		h.banner("Light every lantern before the cold puts you out", "Move with WASD, a stick, a click or a tap.", "Space, A or a second finger dashes through frost.")
	case won:
		h.banner(fmt.Sprintf("Spring, in %.0f seconds", r.clock), score, again)
	case lost:
		h.banner("Your flame has gone out", score, again)
	}
}

func drawLoading(t *engine.Tick, progress float32) {
	h := newHUD(t)
	h.text(0, 45, 6, paper, "Thaw")
	h.rect(-20, 52, 40, 1, slate)
	h.rect(-20, 52, 40*progress, 1, gold)
}

func (h hud) banner(title, hint, more string) {
	h.rect(-43, 2, 86, 16.5, ink)
	h.text(0, 6.3, 3.7, gold, title)
	h.text(0, 11.2, 3, paper, hint)
	h.text(0, 15, 3, paper, more)
}

func (h hud) at(x, y float32) mgl32.Vec2 {
	screen := h.Input.Points()
	return mgl32.Vec2{screen[0]/2 + x*h.unit, y*h.unit + (screen[1]-100*h.unit)*mgl32.Round(y/50, 0)/2}
}

func (h hud) rect(x, y, width, height float32, color mgl32.Vec4) {
	h.Rect(engine.Rect{Position: h.at(x, y), Size: mgl32.Vec2{width, height}.Mul(h.unit), Radius: min(height/2, 3.5) * h.unit, Color: color})
}

func (h hud) text(x, y, size float32, color mgl32.Vec4, words string) {
	h.Text(engine.Text{Position: h.at(x, y), Anchor: mgl32.Vec2{0.5, 0.5}, Text: words, Size: size * h.unit, Color: color})
}
