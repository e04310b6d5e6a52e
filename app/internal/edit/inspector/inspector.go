// Package inspector is the panel that edits the keys of what is selected. It knows no key: it draws the [schema.Field]s
// that a loader has noted.
package inspector

import (
	"fmt"
	"math"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// Panel remembers which of its sections are open.
type Panel struct {
	Session *session.Session
	UI      *widget.UI

	flipped   map[string]bool // the sections that are not as they begin
	height    float32         // of the last tick's rows
	particles particleFile
	curve     curveDrag
	groups    map[string]int // by key
}

// Subject is a table to show.
type Subject struct {
	Icon        icon.Icon
	Title, Note string
	File        *document.File
	Path        tomledit.Path
	Field       *schema.Field
	// Peers take each change too.
	Peers []session.Peer
	// Rename, if not nil, lets its Name be edited.
	Name   string
	Rename func(string)
	Fault  error
}

// Selected returns the subject of the scene's selection, whose Field is nil if there is none.
func (p *Panel) Selected() Subject {
	s := p.Session
	r, field := s.Described()
	entry := s.Entry(r)
	if entry == nil || s.Current() == (session.Ref{}) {
		return Subject{}
	}
	subject := Subject{Icon: icon.Of[r.Table], Title: session.Title(r.Table), File: s.Scene, Path: r.Path(), Field: field, Name: entry.Name}
	if r.Named() {
		subject.Rename = func(name string) { s.Rename(r, name) }
	}
	if subject.Peers = s.Peers(); len(subject.Peers) > 0 {
		subject.Note = fmt.Sprintf("%d are selected. A change goes to all that have the key.", len(subject.Peers)+1)
	}
	if at, fault := s.Fault(); at == r || field.Kind == schema.Unknown {
		subject.Fault = fault
	}
	return subject
}

// Draw draws the panel.
func (p *Panel) Draw(box widget.Box, subject Subject) {
	ui := p.UI
	ui.Fill(box, ui.Theme.Panel, 0)
	if subject.Field == nil {
		ui.Text(box.CutTop(120), "Select something to edit it", ui.Theme.Dim, 0.5)
		return
	}
	head := box.CutTop(38).Inset(margin, 8)
	subject.Icon.Draw(ui, head.CutLeft(18), ui.Theme.Accent)
	if head.CutLeft(6); subject.Rename != nil {
		name := head.CutRight(head.W + 24 - labelWidth(box.W))
		ui.Field(name.CutLeft(name.W-gutter), widget.TextField{ID: "name", Text: subject.Name, Hint: "Name", Set: subject.Rename})
	}
	ui.Label(head, subject.Title, ui.Theme.Text)
	ui.Scroll(box, "inspector "+subject.Path.String(), p.height, func(content widget.Box) {
		f := &form{Panel: p, file: subject.File, peers: subject.Peers, area: content.Inset(margin, 0), column: labelWidth(box.W)}
		f.note(subject.Note, ui.Theme.Dim)
		if subject.Fault != nil {
			f.note(subject.Fault.Error(), ui.Theme.Error)
		}
		if subject.Field.Kind == schema.List {
			f.list(subject.Path, subject.Field, nil)
		} else if subject.Rename != nil {
			f.table(subject.Path, without(subject.Field, "name"), nil)
		} else {
			f.table(subject.Path, subject.Field, nil)
		}
		if subject.File == p.Session.Scene && subject.Path[0] == "particles" {
			inner := *f // since fields and menus keep their form, and set its file later
			inner.particleFile(subject.File.Find(subject.Path.To("file")...).Text())
			f.area = inner.area
		}
		p.height = f.area.Y - content.Y + margin
	})
}

func without(table *schema.Field, key string) *schema.Field {
	return &schema.Field{Fields: slices.DeleteFunc(slices.Clone(table.Fields), func(f *schema.Field) bool { return f.Key == key })}
}

const (
	margin    = 10
	rowHeight = 22
	rowGap    = 3
	indent    = 8
	gutter    = 18
)

func labelWidth(panel float32) float32 { return float32(math.Round(float64(panel) * 0.36)) }

// form lays out the rows of one file, from the top of an area.
type form struct {
	*Panel
	file   *document.File
	peers  []session.Peer
	area   widget.Box
	column float32 // the width of labels
}

func (f *form) next(height float32) widget.Box {
	f.area.Y += height + rowGap
	return widget.Box{X: f.area.X, Y: f.area.Y - height - rowGap, W: f.area.W, H: height}
}

func (f *form) note(text string, ink mgl32.Vec4) {
	if text != "" {
		f.next(f.UI.Paragraph(f.area, text, ink) + 2*rowGap)
	}
}

func (f *form) id(at tomledit.Path) string { return path.Base(f.file.Name) + ":" + at.String() }

func (f *form) set(at tomledit.Path, value tomledit.Value) { f.Session.Set(f.file, at, value) }

// section draws a heading, and if that is open its rows. Extra may draw buttons at its right.
func (f *form) section(title, id string, open bool, extra func(row *widget.Box), rows func()) {
	ui := f.UI
	f.area.Y += 2
	row := f.next(rowHeight)
	ui.Fill(row.Inset(-3, 0), widget.Faded(ui.Theme.Raised, 0.45), ui.Theme.Radius)
	if extra != nil {
		extra(&row)
	}
	if ui.Touch(row, id).Click(engine.MouseLeft) {
		f.flip(id, !f.flipped[id])
	}
	open = open != f.flipped[id]
	map[bool]icon.Icon{true: icon.Open, false: icon.Closed}[open].Draw(ui, row.CutLeft(14), ui.Theme.Dim)
	row.CutLeft(2)
	if ui.Label(row, title, ui.Theme.Text); open {
		f.area.X, f.area.W, f.column = f.area.X+indent, f.area.W-indent, f.column-indent
		rows()
		f.area.X, f.area.W, f.column = f.area.X-indent, f.area.W+indent, f.column+indent
	}
}

func (p *Panel) flip(id string, flipped bool) {
	if p.flipped == nil {
		p.flipped = map[string]bool{}
	}
	p.flipped[id] = flipped
}
