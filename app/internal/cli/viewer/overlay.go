package viewer

import (
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/gpu/printable"
)

func (v *Viewer) paintOverlays(t *engine.Tick) {
	b := brushAt(t, margin, margin)
	if v.replacing && v.fault == nil {
		b.origin[0] += paintChip(b, label("Loading "+printable.Name(v.name()), amber)) + 8
	}
	if v.paused {
		b.origin[0] += paintChip(b, label(fmt.Sprintf("Paused at %.2f s", v.seconds), amber)) + 8
	}
	if v.options.Debug != engine.DebugNone {
		b.origin[0] += paintChip(b, label("Showing "+v.options.Debug.String(), amber)) + 8
	}
	if v.options.GI != engine.GIOff {
		v.refining.paint(t, b)
	}
	right := t.Input.Points()[0]
	if v.showStats {
		v.meter.add(t.Stats(), t.Time)
		right = v.meter.paint(t)
	}
	bottom := t.Input.Points()[1] - margin
	if v.fault != nil && v.replacing {
		bottom = paintFault(t, "Not opened.", v.fault, bottom) - margin
	} else if v.fault != nil {
		bottom = paintFault(t, "Not reloaded. This is the last good scene.", v.fault, bottom) - margin
	} else if faults := t.Stats().ShaderErrors; len(faults) > 0 {
		bottom = paintFault(t, "Not compiled. The last good shader runs, if there was one.", errors.Join(faults...), bottom) - margin
	}
	v.toast.paint(t, bottom)
	if v.showHelp {
		paintHelp(t, right)
	}
}

const chipHeight, chipPadding = 28, 14

func paintChip(b brush, text engine.Text) (width float32) {
	size := text.Measure()
	b.panel(size[0]+2*chipPadding, chipHeight, chipHeight/2)
	b.text(chipPadding, (chipHeight-size[1])/2, text)
	return size[0] + 2*chipPadding
}

// toast is a message that fades away.
type toast struct {
	message string
	until   float64
}

func (o *toast) show(t *engine.Tick, message string) { *o = toast{printable.Name(message), t.Time + 3} }

func (o *toast) paint(t *engine.Tick, bottom float32) {
	if t.Time >= o.until {
		return
	}
	screen := t.Input.Points()
	text := wrap(label(o.message, bright), screen[0]-2*(margin+chipPadding), 1)
	b := brushAt(t, (screen[0]-text.Measure()[0])/2-chipPadding, bottom-margin-chipHeight)
	b.opacity = float32(min((o.until-t.Time)/0.4, 1))
	paintChip(b, text)
}

// paintFault shows a broken edit's error above a height, and returns where it starts.
func paintFault(t *engine.Tick, title string, fault error, bottom float32) (top float32) {
	width := t.Input.Points()[0] - 2*margin
	text := wrap(engine.Text{Text: printable.Message(fault.Error()), Size: textSize, Mono: true, Color: bright}, width-2*padding, 8)
	height := 2*padding + row + 4 + text.Measure()[1]
	b := brushAt(t, margin, bottom-height)
	b.panel(width, height, 10)
	b.rect(padding, padding+4, 8, 8, 4, alarm)
	b.text(padding+16, padding, label(title, alarm))
	b.text(padding, padding+row+4, text)
	return bottom - height
}
