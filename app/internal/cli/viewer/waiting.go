package viewer

import (
	"math"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/gpu/printable"
)

// paintWaiting fills the screen while there is no scene to show.
func (v *Viewer) paintWaiting(t *engine.Tick) {
	screen := t.Input.Points()
	brushAt(t, 0, 0).rect(0, 0, screen[0], screen[1], 0, glass.Vec3().Vec4(1))
	b := brushAt(t, screen[0]/2, screen[1]/2)
	centred := func(y float32, text engine.Text) {
		text = wrap(text, screen[0]-2*margin, 1)
		b.text(-text.Measure()[0]/2, y, text)
	}
	bottom := screen[1] - margin
	if v.fault != nil {
		bottom = paintFault(t, "Not opened.", v.fault, bottom) - margin
	}
	v.toast.paint(t, bottom)
	if v.config.Scene == "" || v.fault != nil {
		centred(-2*row, engine.Text{Text: "Drop a glTF file here", Size: 24, Color: bright})
		centred(4, label("A .glb, or a .gltf with its files or folder", muted))
		return
	}
	centred(-row-4, label("Loading "+printable.Name(v.name()), muted))
	const track, runner = 160, 48
	b.rect(-track/2, 4, track, 3, 1.5, rim)
	if v.arriving != nil && v.arriving.player != nil {
		b.rect(-track/2, 4, max(track*v.arriving.player.Progress(), 3), 3, 1.5, amber)
	} else { // reading, which does not say how far it is
		b.rect(float32(1-math.Cos(4*t.Time))/2*(track-runner)-track/2, 4, runner, 3, 1.5, amber)
	}
}
