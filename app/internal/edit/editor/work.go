package editor

import (
	"path"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/widget"
)

const lookSeconds = 0.5

// guardWork keeps the journal, follows the disk, and asks whatever has to be asked before work could be lost.
func (e *Editor) guardWork(t *engine.Tick) {
	if t.Time-e.lookedAt >= lookSeconds && !e.Dragging {
		e.lookedAt = t.Time
		for _, f := range e.Doc.Look() {
			e.Say("Reloaded %s, which changed on the disk", path.Base(f.Name))
		}
		e.Check(e.Doc.Backup())
	}
	e.closing = e.closing || t.Input.Closing
	switch f := e.Doc.Conflict(); {
	case e.ui.Asking():
		e.closing = false
	case len(e.recoverable) > 0:
		e.ui.Ask("Restore unsaved edits?", "The editor ended last time before these were saved: "+bases(e.recoverable)+".",
			widget.Item{Label: "Restore", Do: func() { e.Check(e.Doc.Recover(true)) }},
			widget.Item{Label: "Discard", Do: func() { e.Check(e.Doc.Recover(false)) }},
			widget.Item{Label: "Quit", Do: func() { e.quit = true }})
		e.recoverable = nil
	case f != nil:
		e.ui.Ask(path.Base(f.Name)+" changed on the disk", "It also has unsaved edits here. If you load it, Undo brings those back. If you keep them, the next save replaces it.",
			widget.Item{Label: "Load it", Do: func() { e.Doc.Resolve(f, true) }},
			widget.Item{Label: "Keep my edits", Do: func() { e.Doc.Resolve(f, false) }})
	case e.closing:
		e.closing = false
		e.leave()
	}
}

func bases(names []string) string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = path.Base(name)
	}
	return strings.Join(short, ", ")
}

func (e *Editor) save() (saved bool) {
	e.ui.Commit()
	e.Doc.Seal()
	if saved = e.Check(e.Doc.Save()); saved {
		e.Say("Saved")
	}
	return saved
}

func (e *Editor) leave() {
	e.ui.Commit()
	var names []string
	for _, f := range e.Doc.Unsaved() {
		names = append(names, f.Name)
	}
	if e.quit = names == nil; !e.quit {
		e.ui.Ask("Save before closing?", "There are unsaved edits in "+bases(names)+".",
			widget.Item{Label: "Save", Do: func() { e.quit = e.save() }},
			widget.Item{Label: "Don't save", Do: func() { e.quit = true }},
			widget.Item{Label: "Cancel"})
	}
}
