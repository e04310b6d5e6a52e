package widget

import "github.com/go-gl/mathgl/mgl32"

// Scroll draws a scrolling area for content of the given height. It calls draw with the box of the whole content.
func (ui *UI) Scroll(box Box, id string, height float32, draw func(content Box)) {
	const notch, leastThumb = 56, 24
	most, offset := max(height-box.H, 0), ui.scrolls[id]
	track := Box{box.X + box.W - 7, box.Y, 7, box.H}
	thumb := Box{track.X + 2, box.Y, 4, max(box.H*box.H/max(height, 1), leastThumb)}
	var touch Touch
	if most > 0 {
		if touch = ui.Touch(track, id); touch.Left() {
			offset = (ui.Tick.Input.Cursor[1] - box.Y - thumb.H/2) / max(box.H-thumb.H, 1) * most
		}
		offset -= notch * ui.Wheel(box)[1]
	}
	offset = mgl32.Clamp(offset, 0, most)
	ui.setScroll(id, offset)
	ui.Clip(box, func() { draw(Box{box.X, box.Y - offset, box.W, max(height, box.H)}) })
	if fill := ui.Theme.Hover; most > 0 {
		if thumb.Y += offset / most * (box.H - thumb.H); touch.Hover || touch.Held {
			fill = ui.Theme.Dim
		}
		ui.Fill(thumb, fill, 2)
	}
}

// Reveal scrolls the area id just enough to show its content from top to bottom. height is the area's visible height.
func (ui *UI) Reveal(id string, height, top, bottom float32) {
	ui.setScroll(id, min(max(ui.scrolls[id], bottom-height), top))
}

func (ui *UI) setScroll(id string, offset float32) {
	if ui.scrolls == nil {
		ui.scrolls = map[string]float32{}
	}
	if ui.scrolls[id] = offset; offset == 0 {
		delete(ui.scrolls, id)
	}
}
