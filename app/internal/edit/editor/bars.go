package editor

import (
	"path"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/widget"
)

func (e *Editor) drawBar(box widget.Box) {
	ui, whole := &e.ui, box
	ui.Fill(box, ui.Theme.Panel, 0)
	box = box.Inset(6, 5)
	for _, menu := range [...]struct {
		title string
		items func() []widget.Item
	}{
		{"File", func() []widget.Item { return e.items(fileMenu) }}, {"Edit", func() []widget.Item { return e.items(editMenu) }},
		{"Add", e.addItems}, {"View", func() []widget.Item { return e.items(viewMenu) }},
	} {
		button := box.CutLeft(ui.Width(menu.title) + 20)
		touch := ui.Touch(button, menu.title+" menu")
		if touch.Hover {
			ui.Fill(button, ui.Theme.Raised, ui.Theme.Radius)
		}
		if ui.Text(button, menu.title, ui.Theme.Text, 0.5); touch.Click(engine.MouseLeft) {
			ui.Open(widget.Menu{Under: button, Items: menu.items()})
		}
	}
	title := whole.Centred(min(ui.Width(path.Base(e.Scene.Name))+2, whole.W/3), whole.H)
	if ui.Label(title, path.Base(e.Scene.Name), ui.Theme.Dim); len(e.Doc.Unsaved()) > 0 {
		ui.Dot(title.At(1, 0.5).Add(mgl32.Vec2{9, 0}), 3, ui.Theme.Accent)
		if ui.Button(box.CutRight(60), "Save") {
			e.save()
		}
	}
}

const noticeSeconds = 5

func (e *Editor) drawStatus(box widget.Box) {
	ui, t := &e.ui, e.ui.Tick
	ui.Fill(box, ui.Theme.Panel, 0)
	if e.Notice != "" {
		e.notice, e.noticedAt, e.Notice = e.Notice, t.Time, ""
	}
	text, ink := "Drag to orbit  ·  Shift and drag to pan  ·  Wheel to zoom  ·  Right button with W A S D to fly", ui.Theme.Dim
	at, fault := e.Fault()
	switch broken, warnings := e.Broken(t), e.Warnings(); {
	case e.notice != "" && t.Time-e.noticedAt < noticeSeconds && (e.Failed || fault == nil):
		if text, ink = e.notice, ui.Theme.Text; e.Failed {
			ink = ui.Theme.Error
		}
	case fault != nil:
		text, ink = path.Base(e.Scene.Name)+": "+fault.Error(), ui.Theme.Error
		if ui.Touch(box, "status").Click(engine.MouseLeft) && e.Entry(at) != nil {
			e.Select(at)
			e.inGraph = false
		}
	case len(broken) > 0:
		text, ink = "The last good effect is running. "+broken[0].Error(), ui.Theme.Error
	case len(warnings) > 0:
		text, ink = warnings[0], ui.Theme.Accent
	case e.inGraph:
		text = "Right-click to add a node  ·  Drag from a socket to wire it  ·  Right or middle drag to pan  ·  Wheel to zoom"
	}
	if box = box.Inset(10, 0); ink == ui.Theme.Error || ink == ui.Theme.Accent {
		icon.Warning.Draw(ui, box.CutLeft(16), ink)
		box.CutLeft(6)
		ui.Tip(box, text)
	}
	ui.Label(box, text, ink)
}
