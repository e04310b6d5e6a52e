// Package editor is the game that sconce edit runs. It lays the panels out, and has the menus, the keys and the dialogs.
// It uses only the engine's own UI and input, and reaches files through a [document.Store].
package editor

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/canvas"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/inspector"
	"github.com/sconce3d/sconce/app/internal/edit/outline"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/timebar"
	"github.com/sconce3d/sconce/app/internal/edit/viewport"
	"github.com/sconce3d/sconce/app/widget"
)

// Config says what to edit.
type Config struct {
	Store document.Store
	// Name is as for [session.Open].
	Name    string
	GI      engine.GI
	Quality engine.Quality
	// Drawn is as in [widget.UI].
	Drawn func(name string, box widget.Box)
}

// Editor belongs to the game's goroutine.
type Editor struct {
	*session.Session
	ui     widget.UI
	config Config

	outline   outline.Panel
	viewport  viewport.Panel
	inspector inspector.Panel
	canvas    canvas.Panel
	timebar   timebar.Panel
	// The panels' sizes, as the user has dragged them. That of the graph is a share of the height.
	left, right, lower float32
	// inGraph says that the keys and the inspector go to the graph, and not to the scene.
	inGraph bool

	recoverable []string
	pasting     <-chan string
	lookedAt    float64
	notice      string
	noticedAt   float64
	// closing says that the window has been asked to close, and quit that it may.
	closing, quit bool
}

// New opens a file. Close the editor when its run has ended.
func New(e *engine.Engine, config Config) (*Editor, error) {
	s, err := session.Open(e, config.Store, config.Name)
	if err != nil {
		return nil, err
	}
	ed := &Editor{Session: s, config: config, lower: 0.52, recoverable: s.Doc.Recoverable()}
	ed.ui.Drawn = config.Drawn
	ed.outline = outline.Panel{Session: s, UI: &ed.ui, Menu: func(at widget.Box) { ed.ui.Open(widget.Menu{Under: at, Items: ed.items(editMenu[3:])}) }}
	ed.viewport = viewport.Panel{Session: s, UI: &ed.ui, Grid: e.Add(viewport.GridModel())}
	ed.inspector, ed.canvas, ed.timebar = inspector.Panel{Session: s, UI: &ed.ui}, canvas.Panel{Session: s, UI: &ed.ui}, timebar.Panel{Session: s, UI: &ed.ui}
	return ed, nil
}

// Close keeps any unsaved edits for the next run, unless the user has given them up.
func (e *Editor) Close() error {
	if e.quit {
		return e.Doc.Discard()
	}
	e.ui.Commit()
	return e.Doc.Flush()
}

// Tick is the [engine.Game].
func (e *Editor) Tick(t *engine.Tick) error {
	t.KeepOpen, t.GI, t.Quality = true, e.config.GI, e.config.Quality
	e.Follow(t)
	var views []engine.View
	e.ui.Frame(t, func() {
		if !e.Dragging { // a field may just have been left
			e.Doc.Seal()
		}
		e.Dragging = e.ui.Holding()
		e.guardWork(t)
		e.obeyKeys()
		e.takeDropped(t)
		if screen := e.ui.Screen(); screen.W >= 1 && screen.H >= 1 {
			views = e.draw(screen)
		}
	})
	if !e.Dragging {
		e.Doc.Seal()
	}
	if e.quit {
		return engine.ErrQuit
	}
	defer e.canvas.PlayPreviews(t)
	return e.Play(t, views...)
}

const barHeight, statusHeight = 34, 24

var seam = widget.Hex(0x141518)

func (e *Editor) draw(screen widget.Box) (views []engine.View) {
	ui := &e.ui
	e.left, e.right = cmp.Or(e.left, mgl32.Clamp(0.17*screen.W, 170, 240)), cmp.Or(e.right, mgl32.Clamp(0.24*screen.W, 284, 340))
	cut := func(box widget.Box) { ui.Fill(box, seam, 0) }
	bar := screen.CutTop(barHeight)
	cut(screen.CutTop(1))
	status := screen.CutBottom(statusHeight)
	cut(screen.CutBottom(1))
	right := screen.CutRight(mgl32.Clamp(e.right, 220, max(screen.W/2, 220)))
	if at, dragged := e.splitter(screen.CutRight(1), "right splitter"); dragged {
		e.right = right.X + right.W - at[0]
	}
	e.timebar.Draw(screen.CutBottom(timebar.Height))
	cut(screen.CutBottom(1))
	var lower widget.Box
	if e.Graph != nil && len(e.Graph.Bytes()) == 0 { // its making has been undone
		e.Graph = nil
	}
	if whole := screen; e.Graph != nil {
		lower = screen.CutBottom(mgl32.Round(e.lower*whole.H, 0))
		if at, dragged := e.splitter(screen.CutBottom(1), "graph splitter"); dragged {
			e.lower = mgl32.Clamp((whole.Y+whole.H-at[1])/whole.H, 0.15, 0.85)
		}
	}
	left := screen.CutLeft(mgl32.Clamp(e.left, 120, max(screen.W/2, 120)))
	if at, dragged := e.splitter(screen.CutLeft(1), "left splitter"); dragged {
		e.left = at[0]
	}
	e.followFocus(lower, left, screen)
	e.outline.Draw(left)
	if screen.W >= 1 && screen.H >= 1 {
		views = append(views, e.viewport.Draw(screen))
		e.drawWelcome(screen)
	}
	if e.Graph != nil {
		e.canvas.Draw(lower, e.viewport.Eye())
	}
	subject := e.inspector.Selected()
	if node := e.canvas.Subject(); e.inGraph && node.Field != nil {
		subject = node
	}
	e.inspector.Draw(right, subject)
	e.drawBar(bar)
	e.drawStatus(status)
	return views
}

// followFocus gives the keys to the panel that was last pressed in.
func (e *Editor) followFocus(lower, left, scene widget.Box) {
	in := &e.ui.Tick.Input
	if in.Pressed(engine.MouseLeft) || in.Pressed(engine.MouseRight) || in.Pressed(engine.MouseMiddle) {
		e.inGraph = e.ui.Hover(lower) || e.inGraph && !e.ui.Hover(left) && !e.ui.Hover(scene)
	}
	e.inGraph = e.inGraph && e.Graph != nil
}

// splitter draws a seam that can be dragged, and returns where to.
func (e *Editor) splitter(line widget.Box, id string) (to mgl32.Vec2, dragged bool) {
	ui, grip, shape := &e.ui, line.Inset(-2, 0), engine.CursorResizeEW
	if line.W > line.H {
		grip, shape = line.Inset(0, -2), engine.CursorResizeNS
	}
	touch := ui.Touch(grip, id)
	if ui.Fill(line, seam, 0); touch.Hover || touch.Held {
		ui.Tick.CursorShape = shape
	}
	return ui.Tick.Input.Cursor, touch.Left() && touch.Dragged
}

func (e *Editor) drawWelcome(box widget.Box) {
	const text = "Add something from the menu, or drop a model here"
	if _, fault := e.Fault(); e.Loaded() && fault == nil && len(e.Content().Things) == 0 {
		note := box.CutBottom(70).Centred(min(e.ui.Width(text)+28, box.W), 30)
		e.ui.Fill(note, widget.Faded(e.ui.Theme.Panel, 0.92), 15)
		e.ui.Text(note, text, e.ui.Theme.Text, 0.5)
	}
}
