//go:build !headless && !js

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.4/glfw"
)

func (d *display) setFullscreen(on bool) {
	d.tracked = false // the window moves under the cursor, which is no motion of the mouse
	if !on {
		if d.window.GetMonitor() != nil {
			d.window.SetMonitor(nil, d.windowed.Min.X, d.windowed.Min.Y, d.windowed.Dx(), d.windowed.Dy(), 0)
		}
		return
	}
	d.windowed = image.Rectangle{Max: image.Pt(d.window.GetSize())}
	if glfw.GetPlatform() != glfw.PlatformWayland { // which tells no window where it is
		d.windowed = d.windowed.Add(image.Pt(d.window.GetPos()))
	}
	if monitor, mode := monitorUnder(d.windowed); monitor != nil {
		d.window.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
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
