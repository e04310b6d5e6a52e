package widget

import (
	"math"
	"sort"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// TextField is text that can be edited.
type TextField struct {
	ID, Text string
	// Hint shows while it is empty.
	Hint string
	// Set is called with the edited text after Enter, Tab or a click elsewhere. Escape discards the edit.
	Set func(string)
	// Live also calls Set after each change.
	Live bool
	// Code makes it a multi-line field in a monospaced font. Enter then inserts a line break, and Ctrl+Enter finishes
	// editing.
	Code bool
}

// Type begins to edit a field, as a click would, with all its text selected. The field must be drawn by the next tick.
func (ui *UI) Type(f TextField) {
	ui.Commit()
	chars := []rune(f.Text)
	ui.editing = &editing{TextField: f, chars: chars, caret: len(chars), loaded: true, seen: ui.Tick.Index}
}

// Commit ends the editing of any field, and sets its text.
func (ui *UI) Commit() {
	if e := ui.editing; e != nil {
		if ui.editing = nil; e.loaded && (len(e.earlier) > 0 || string(e.chars) != e.Text) {
			e.Set(string(e.chars))
		}
	}
}

// Typing reports whether the field of an id is being edited.
func (ui *UI) Typing(id string) bool { return ui.editing != nil && ui.editing.ID == id }

// Field draws a text field.
func (ui *UI) Field(box Box, f TextField) {
	ui.focus.typed = append(ui.focus.typed, f.ID)
	touch, theme, was := ui.Touch(box, f.ID), &ui.Theme, ui.Typing(f.ID)
	if touch.Hover {
		ui.Tick.CursorShape = engine.CursorText
	}
	if focused := ui.focused(box, f.ID); !was && (touch.Pressed || focused && ui.focus.press) {
		ui.Type(f)
	}
	inner := box.Inset(theme.padding(), 0)
	if !ui.Typing(f.ID) {
		ui.Fill(box, theme.Well, theme.Radius)
		if f.Code {
			ui.Clip(box, func() { ui.Tick.Text(ui.code(f.Text, inner.Min().Add(mgl32.Vec2{0, codeMargin}))) })
		} else if ui.Label(inner, f.Text, theme.Text); f.Text == "" {
			ui.Label(inner, f.Hint, theme.Dim)
		}
		return
	}
	e := ui.editing
	if !e.loaded { // it was reached by Tab
		ui.Type(f)
		e = ui.editing
	}
	e.box, e.seen = box, ui.Tick.Index
	ui.Fill(box, theme.Accent, theme.Radius)
	ui.Fill(box.Inset(1, 1), theme.Well, theme.Radius-1)
	if e.pointing = e.pointing && touch.Held || touch.Pressed && (was || f.Code); e.pointing {
		ui.point(e, inner, touch)
	}
	ui.Clip(box.Inset(2, 1), func() { ui.drawEditing(e, inner) })
}

const (
	codeMargin  = 4
	linePitch   = 1.35
	blinkPeriod = 1.1
)

func (ui *UI) code(text string, at mgl32.Vec2) engine.Text {
	return engine.Text{Text: text, Position: at, Mono: true, Size: ui.Theme.TextSize - 1, LineHeight: linePitch, Color: ui.Theme.Text}
}

func (ui *UI) edited(e *editing, text string) engine.Text {
	if e.Code {
		return ui.code(text, mgl32.Vec2{})
	}
	line := ui.styled(text)
	line.LineHeight, line.Color = linePitch, ui.Theme.Text
	return line
}

// place returns where the caret is before a character, from the text's top left.
func (ui *UI) place(e *editing, index int) mgl32.Vec2 {
	start := e.lineStart(index)
	// A line's width leaves out any spaces at its end.
	line := ui.edited(e, string(e.chars[start:index])+"|")
	return mgl32.Vec2{line.Measure()[0] - ui.edited(e, "|").Measure()[0], float32(strings.Count(string(e.chars[:start]), "\n")) * line.Size * linePitch}
}

func (ui *UI) origin(e *editing, inner Box) mgl32.Vec2 {
	top := (inner.H - ui.Theme.TextSize*linePitch) / 2
	if e.Code {
		top = codeMargin
	}
	return inner.Min().Add(mgl32.Vec2{0, top}).Sub(e.scroll)
}

func (ui *UI) point(e *editing, inner Box, touch Touch) {
	at, pitch := ui.Tick.Input.Cursor.Sub(ui.origin(e, inner)), ui.edited(e, "").Size*linePitch
	if !e.Code {
		at[1] = 0
	}
	e.caret = sort.Search(len(e.chars), func(i int) bool {
		p := ui.place(e, i)
		return p[1] > at[1] || p[1]+pitch > at[1] && (e.chars[i] == '\n' || p[0]+ui.place(e, i+1)[0] > 2*at[0])
	})
	if touch.Pressed && !ui.Tick.Input.Held(engine.KeyShift) {
		e.anchor = e.caret
	}
	if touch.Double {
		e.anchor, e.caret = e.word(min(e.caret+1, len(e.chars)), -1), e.word(e.caret, 1)
	}
}

func (ui *UI) drawEditing(e *editing, inner Box) {
	text := ui.edited(e, string(e.chars))
	caret, pitch := ui.place(e, e.caret), text.Size*linePitch
	e.scroll[0] = max(min(e.scroll[0], caret[0]), caret[0]-inner.W)
	if e.Code {
		e.scroll[1] = max(min(e.scroll[1], caret[1]), caret[1]+pitch+2*codeMargin-inner.H)
	}
	text.Position = ui.origin(e, inner)
	for from, to := e.selection(); from < to; from = e.lineEnd(from) + 1 {
		a, b := ui.place(e, from).Add(text.Position), ui.place(e, min(to, e.lineEnd(from))).Add(text.Position)
		ui.Fill(Box{a[0], a[1], b[0] - a[0], pitch}, Faded(ui.Theme.Accent, 0.35), 0)
	}
	if ui.Tick.Text(text); len(e.chars) == 0 {
		ui.Label(inner.Inset(2, 0), e.Hint, ui.Theme.Dim)
	}
	if caret = caret.Add(text.Position); math.Mod(ui.Tick.Time-e.typedAt, blinkPeriod) < blinkPeriod*0.6 {
		ui.Fill(Box{caret[0], caret[1], 1, pitch}, ui.Theme.Text, 0)
	}
}
