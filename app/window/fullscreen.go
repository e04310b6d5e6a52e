//go:build !headless && !js

package window

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.4/glfw"

	"github.com/sconce3d/sconce/app/engine"
)

func (d *display) setFullscreen(on bool) {
	d.tracked = false // the window moves under the cursor, which is no motion of the mouse
	if !on {
		if d.window.GetMonitor() != nil {
			d.window.SetMonitor(nil, d.windowed.Min.X, d.windowed.Min.Y, d.windowed.Dx(), d.windowed.Dy(), 0)
		}
		return
	}
	d.windowed = d.place()
	if monitor, mode := monitorUnder(d.windowed); monitor != nil {
		d.window.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

func (d *display) place() image.Rectangle {
	place := image.Rectangle{Max: image.Pt(d.window.GetSize())}
	if glfw.GetPlatform() == glfw.PlatformWayland { // which tells no window where it is
		return place
	}
	return place.Add(image.Pt(d.window.GetPos()))
}

// measureRate asks only once a second, as the window system is slow to answer.
func (d *display) measureRate() {
	if time.Since(d.rateKnown) < time.Second {
		return
	}
	d.rateKnown = time.Now()
	if monitor, mode := monitorUnder(d.place()); monitor != nil {
		d.report(func(in *engine.Input) { in.RefreshRate = float64(mode.RefreshRate) })
	}
}

// monitorUnder returns the monitor that shows most of a window, or nil if there is none at all.
func monitorUnder(window image.Rectangle) (best *glfw.Monitor, bestMode *glfw.VidMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shown := window.Intersect(image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())))
		if area := shown.Dx() * shown.Dy(); area > most {
			best, bestMode, most = monitor, mode, area
		}
	}
	return best, bestMode
}
