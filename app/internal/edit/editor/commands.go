package editor

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/viewport"
	"github.com/sconce3d/sconce/app/widget"
)

// command is an item of a menu, with its keys. One with no label is a line.
type command struct {
	label, keys string
	do          func(*Editor)
	// ready, if not nil, says whether it can be done.
	ready func(*Editor) bool
}

var (
	fileMenu = []command{
		{"Save", "Ctrl+S", func(e *Editor) { e.save() }, nil},
		{"Quit", "Ctrl+Q", (*Editor).leave, nil},
	}
	editMenu = []command{
		{"Undo", "Ctrl+Z", func(e *Editor) { e.Doc.Undo() }, func(e *Editor) bool { undo, _ := e.Doc.Steps(); return undo > 0 }},
		{"Redo", "Ctrl+Shift+Z", func(e *Editor) { e.Doc.Redo() }, func(e *Editor) bool { _, redo := e.Doc.Steps(); return redo > 0 }},
		{},
		{"Cut", "Ctrl+X", func(e *Editor) { e.copy(); e.target().Delete() }, (*Editor).hasSelection},
		{"Copy", "Ctrl+C", (*Editor).copy, (*Editor).hasSelection},
		{"Paste", "Ctrl+V", func(e *Editor) { e.pasting = e.ui.Tick.Clipboard() }, nil},
		{"Duplicate", "Ctrl+D", func(e *Editor) { e.target().Paste(e.target().Copy()) }, (*Editor).hasSelection},
		{"Rename", "F2", (*Editor).rename, (*Editor).hasSelection},
		{"Delete", "Del", func(e *Editor) { e.target().Delete() }, (*Editor).hasSelection},
		{},
		{"Select all", "Ctrl+A", func(e *Editor) { e.target().SelectAll() }, nil},
		{"Search", "Ctrl+F", func(e *Editor) { e.outline.Search() }, nil},
		{"Set a keyframe", "K", func(e *Editor) { e.KeyPose() }, func(e *Editor) bool { return e.Current().Thing() }},
	}
	viewMenu = []command{
		{"Move", "W", func(e *Editor) { e.viewport.Tool = viewport.Move }, nil},
		{"Turn", "E", func(e *Editor) { e.viewport.Tool = viewport.Turn }, nil},
		{"Scale", "R", func(e *Editor) { e.viewport.Tool = viewport.Scale }, nil},
		{},
		{"Frame the selection", "F", (*Editor).frame, nil},
		{"Look through the camera", "C", func(e *Editor) { e.viewport.Through = !e.viewport.Through }, func(e *Editor) bool { return len(e.Instance().Cameras()) > 0 }},
		{"Grid and handles", "H", func(e *Editor) { e.viewport.Bare = !e.viewport.Bare }, nil},
		{},
		{"Play or pause", "Space", func(e *Editor) { e.Playing = !e.Playing }, nil},
		{"To the start", "Home", func(e *Editor) { e.Time = 0 }, nil},
	}
	// unlisted are only keys.
	unlisted = []command{
		{keys: "Ctrl+Y", do: editMenu[1].do}, {keys: "Backspace", do: editMenu[8].do},
		{keys: "Tab", do: (*Editor).add}, {keys: "Shift+A", do: (*Editor).add},
		{keys: "Up", do: func(e *Editor) { e.outline.Step(-1) }}, {keys: "Down", do: func(e *Editor) { e.outline.Step(1) }},
		{keys: "Esc", do: func(e *Editor) { e.Select(); e.canvas.Select() }},
	}
	keyNames = map[engine.Key]string{
		engine.KeySpace: "Space", engine.KeyDelete: "Del", engine.KeyBackspace: "Backspace", engine.KeyF2: "F2", engine.KeyHome: "Home",
		engine.KeyTab: "Tab", engine.KeyUp: "Up", engine.KeyDown: "Down", engine.KeyEscape: "Esc",
	}
)

func (c *command) possible(e *Editor) bool { return c.do != nil && (c.ready == nil || c.ready(e)) }

func (e *Editor) items(commands []command) (items []widget.Item) {
	for _, c := range commands {
		item := widget.Item{Label: c.label, Note: c.keys, Heading: c.label == ""}
		if c.possible(e) {
			item.Do = func() { c.do(e) }
		}
		items = append(items, item)
	}
	return items
}

func spell(s engine.Keystroke) string {
	keys := cmp.Or(keyNames[s.Key], string(rune(s.Shortcut())))
	if s.Shift {
		keys = "Shift+" + keys
	}
	if s.Control || s.Super {
		keys = "Ctrl+" + keys
	}
	return keys
}

func (e *Editor) obeyKeys() {
	ui := &e.ui
	select {
	case text := <-e.pasting:
		e.target().Paste(text)
	default:
	}
	strokes := ui.Keystrokes()
	if strokes == nil && !ui.Asking() { // a save does not wait for a field to be left
		strokes = slices.DeleteFunc(slices.Clone(ui.Tick.Input.Keystrokes()), func(s engine.Keystroke) bool { return spell(s) != "Ctrl+S" })
	}
	for _, stroke := range strokes {
		for _, c := range slices.Concat(fileMenu, editMenu, viewMenu, unlisted) {
			if c.keys == spell(stroke) && !stroke.Alt && !e.Dragging && c.possible(e) {
				c.do(e)
				e.Doc.Seal()
			}
		}
	}
}

// selector is a panel's selection.
type selector interface {
	Copy() string
	Paste(string)
	Delete()
	SelectAll()
}

func (e *Editor) target() selector {
	if e.inGraph {
		return &e.canvas
	}
	return e.Session
}

func (e *Editor) hasSelection() bool {
	if e.inGraph {
		return e.canvas.Any()
	}
	return len(e.Selection()) > 0
}

func (e *Editor) copy() { e.ui.Tick.SetClipboard(e.target().Copy()) }

func (e *Editor) rename() {
	if node := e.canvas.Subject(); e.inGraph && node.Field != nil {
		e.ui.Type(widget.TextField{ID: "name", Text: node.Name, Set: node.Rename})
	} else {
		e.outline.Rename()
	}
}

func (e *Editor) frame() {
	if e.inGraph {
		e.canvas.Frame()
	} else {
		e.viewport.Frame()
	}
}

func (e *Editor) add() {
	if cursor := e.ui.Tick.Input.Cursor; e.inGraph {
		e.canvas.AddAtCursor()
	} else {
		e.ui.Open(widget.Menu{Under: widget.Box{X: cursor[0], Y: cursor[1]}, Items: e.addItems()})
	}
}
