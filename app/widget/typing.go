package widget

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// editing is the text of the field that has the keyboard.
type editing struct {
	TextField
	chars         []rune
	caret, anchor int
	loaded        bool
	pasting       <-chan string
	earlier       [][]rune // for undo

	box      Box
	seen     uint64 // the tick that last drew it
	scroll   mgl32.Vec2
	pointing bool
	typedAt  float64
}

// beginEditing comes before the widgets, so that a field is set before a click elsewhere takes it away.
func (ui *UI) beginEditing() {
	e := ui.editing
	if e == nil || !e.loaded {
		return
	}
	before := e.chars
	select {
	case text := <-e.pasting:
		e.insert(text)
	default:
	}
	for _, stroke := range ui.Tick.Input.Keystrokes() {
		if e.typedAt = ui.Tick.Time; ui.editing == e && !ui.ends(e, stroke) {
			e.obey(ui.Tick, stroke)
		}
	}
	if e.Live && ui.editing == e && !slices.Equal(before, e.chars) {
		e.Text = string(e.chars)
		e.Set(e.Text)
	}
	if ui.fresh && !e.box.Contains(ui.from) {
		ui.Commit()
	}
}

func (ui *UI) endEditing() {
	if ui.editing != nil && ui.editing.seen+1 < ui.Tick.Index {
		ui.Commit()
	}
}

func (ui *UI) ends(e *editing, s engine.Keystroke) bool {
	switch {
	case s.Key == engine.KeyEscape:
		ui.editing = nil
	case s.Key == engine.KeyEnter && (!e.Code || s.Control):
		ui.Commit()
	case s.Key == engine.KeyTab && !e.Code:
		ui.Commit()
		if typed, step := ui.focus.typed, 1; len(typed) > 0 {
			if s.Shift {
				step = len(typed) - 1
			}
			ui.editing = &editing{TextField: TextField{ID: typed[(slices.Index(typed, e.ID)+step)%len(typed)]}, seen: ui.Tick.Index}
		}
	default:
		return false
	}
	return true
}

func (e *editing) obey(t *engine.Tick, s engine.Keystroke) {
	command := (s.Control || s.Super) && !s.Alt // with Alt it is the key for a third character
	from, to := e.selection()
	step := func(by int) int {
		if command {
			return e.word(e.caret, by)
		}
		return min(max(e.caret+by, 0), len(e.chars))
	}
	move := func(caret int) {
		if e.caret = caret; !s.Shift {
			e.anchor = caret
		}
	}
	switch column := e.caret - e.lineStart(e.caret); {
	case s.Char != 0 && !command:
		e.insert(string(s.Char))
	case s.Key == engine.KeyEnter:
		e.insert("\n")
	case s.Key == engine.KeyTab:
		e.insert("    ")
	case s.Key == engine.KeyBackspace || s.Key == engine.KeyDelete:
		if from == to && s.Key == engine.KeyDelete {
			e.caret = step(1)
		} else if from == to {
			e.caret = step(-1)
		}
		e.insert("")
	case s.Key == engine.KeyLeft && from < to && !s.Shift:
		move(from)
	case s.Key == engine.KeyRight && from < to && !s.Shift:
		move(to)
	case s.Key == engine.KeyLeft:
		move(step(-1))
	case s.Key == engine.KeyRight:
		move(step(1))
	case s.Key == engine.KeyHome:
		move(e.lineStart(e.caret))
	case s.Key == engine.KeyEnd:
		move(e.lineEnd(e.caret))
	case s.Key == engine.KeyUp && e.caret > column:
		move(min(e.lineStart(e.caret-column-1)+column, e.caret-column-1))
	case s.Key == engine.KeyDown && e.lineEnd(e.caret) < len(e.chars):
		next := e.lineEnd(e.caret) + 1
		move(min(next+column, e.lineEnd(next)))
	case command:
		e.command(t, s.Shortcut())
	}
}

func (e *editing) command(t *engine.Tick, key engine.Key) {
	switch from, to := e.selection(); {
	case key == 'A':
		e.anchor, e.caret = 0, len(e.chars)
	case key == 'V':
		e.pasting = t.Clipboard()
	case key == 'Z' && len(e.earlier) > 0:
		last := len(e.earlier) - 1
		e.chars, e.earlier = e.earlier[last], e.earlier[:last]
		e.caret = min(e.caret, len(e.chars))
		e.anchor = e.caret
	case (key == 'C' || key == 'X') && from < to:
		if t.SetClipboard(string(e.chars[from:to])); key == 'X' {
			e.insert("")
		}
	}
}

func (e *editing) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// insert replaces the selection.
func (e *editing) insert(text string) {
	from, to := e.selection()
	added := slices.DeleteFunc([]rune(strings.ReplaceAll(text, "\t", "    ")), func(r rune) bool { return unicode.IsControl(r) && (r != '\n' || !e.Code) })
	e.earlier, e.chars = append(e.earlier, e.chars), slices.Concat(e.chars[:from], added, e.chars[to:])
	e.caret, e.anchor = from+len(added), from+len(added)
}

func (e *editing) lineStart(at int) int {
	for at > 0 && e.chars[at-1] != '\n' {
		at--
	}
	return at
}

func (e *editing) lineEnd(at int) int {
	for at < len(e.chars) && e.chars[at] != '\n' {
		at++
	}
	return at
}

// word returns the far end of the next word in a direction.
func (e *editing) word(at, by int) int {
	for _, letters := range [...]bool{false, true} {
		for next := at + min(by, 0); next >= 0 && next < len(e.chars); next += by {
			if r := e.chars[next]; letters != (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_') {
				break
			}
			at += by
		}
	}
	return at
}
