// Package outline is the panel that lists all that a scene has, as a tree.
package outline

import (
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/widget"
)

// Panel remembers what is searched for, and what is folded.
type Panel struct {
	Session *session.Session
	UI      *widget.UI
	// Menu is called for a right click, once what is under it is selected.
	Menu func(at widget.Box)

	query    string
	folded   map[session.Ref]bool
	rows     []row
	listed   *session.Entry // the first of the entries that the rows were made from
	revealed session.Ref
	renaming session.Ref
	held     session.Ref
}

type row struct {
	*session.Entry
	depth int
}

const rowHeight = 22

func (p *Panel) list() {
	entries := p.Session.Entries()
	if len(entries) > 0 && p.listed == entries[0] {
		return
	}
	var add func(e *session.Entry, depth int)
	add = func(e *session.Entry, depth int) {
		p.rows = append(p.rows, row{e, depth})
		for i := 0; i < len(e.Children) && !p.folded[e.Ref]; i++ {
			add(e.Children[i], depth+1)
		}
	}
	query := strings.ToLower(strings.TrimSpace(p.query))
	p.rows = p.rows[:0]
	for _, e := range entries {
		if p.listed = entries[0]; query == "" && e.Parent == nil {
			add(e, 0)
		} else if query != "" && (strings.Contains(strings.ToLower(e.Label), query) || strings.Contains(e.Table, query)) {
			p.rows = append(p.rows, row{e, 0})
		}
	}
}

func (p *Panel) index(r session.Ref) int {
	return slices.IndexFunc(p.rows, func(w row) bool { return w.Ref == r })
}

func (p *Panel) search() widget.TextField {
	return widget.TextField{ID: "outline search", Text: p.query, Hint: "Search", Live: true, Set: func(text string) { p.query, p.listed = text, nil }}
}

// Search begins to type in the search field.
func (p *Panel) Search() { p.UI.Type(p.search()) }

// Rename begins to type the current table's name.
func (p *Panel) Rename() {
	if r := p.Session.Current(); r.Named() {
		p.renaming, p.revealed = r, session.Ref{}
		p.UI.Type(p.nameField(r))
	}
}

func (p *Panel) nameField(r session.Ref) widget.TextField {
	return widget.TextField{ID: "rename", Text: p.Session.Entry(r).Label, Set: func(name string) { p.Session.Rename(r, name) }}
}

// Step moves the selection down by some rows, or up if that is negative.
func (p *Panel) Step(by int) {
	if len(p.rows) > 0 {
		p.Session.Select(p.rows[min(max(p.index(p.Session.Current())+by, 0), len(p.rows)-1)].Ref)
	}
}

// Draw draws the panel.
func (p *Panel) Draw(box widget.Box) {
	ui, s := p.UI, p.Session
	ui.Fill(box, ui.Theme.Panel, 0)
	ui.Field(box.CutTop(38).Inset(8, 8), p.search())
	if current := s.Current(); current != p.revealed && current != (session.Ref{}) {
		for above := s.Entry(current).Parent; above != nil; above = above.Parent {
			delete(p.folded, above.Ref)
		}
		p.revealed, p.listed = current, nil
		p.list()
		if i := float32(p.index(current)); i >= 0 {
			ui.Reveal("outline", box.H, i*rowHeight, (i+1)*rowHeight)
		}
	}
	p.list()
	ui.Scroll(box, "outline", float32(len(p.rows)+1)*rowHeight, func(content widget.Box) {
		place := func(i int) widget.Box {
			return widget.Box{X: box.X, Y: content.Y + float32(i)*rowHeight, W: box.W, H: rowHeight}.Inset(4, 0)
		}
		under := session.Ref{}
		for i := int((box.Y - content.Y) / rowHeight); i < len(p.rows) && ui.Shows(place(i)); i++ {
			if p.drawRow(p.rows[i], place(i)); ui.Hover(place(i).Inset(-4, 0)) {
				under = p.rows[i].Ref
			}
		}
		touch := ui.Touch(box, "outline rows")
		if i := int((touch.From[1] - content.Y) / rowHeight); touch.Pressed && i < len(p.rows) {
			p.held = p.rows[i].Ref
		} else if touch.Pressed {
			p.held = session.Ref{}
		}
		if p.handleMouse(touch, under) && ui.Hover(box) {
			p.drawDrop(under, place(p.index(under)))
		}
	})
}

func (p *Panel) drawRow(w row, box widget.Box) {
	ui, s, ink := p.UI, p.Session, p.UI.Theme.Dim
	if s.Selected(w.Ref) {
		ink = ui.Theme.Accent
		ui.Fill(box, widget.Faded(ink, 0.16), ui.Theme.Radius)
	} else if ui.Hover(box) && !ui.Holding() {
		ui.Fill(box, widget.Faded(ui.Theme.Raised, 0.6), ui.Theme.Radius)
	}
	if at, _ := s.Fault(); at == w.Ref {
		icon.Warning.Draw(ui, box.CutRight(rowHeight), ui.Theme.Error)
	}
	box.CutLeft(float32(14 * w.depth))
	if arrow := box.CutLeft(14); len(w.Children) > 0 && p.query == "" {
		if ui.Touch(arrow, "fold "+w.Table+w.Key).Click(engine.MouseLeft) {
			p.fold(w.Ref)
		}
		map[bool]icon.Icon{true: icon.Closed, false: icon.Open}[p.folded[w.Ref]].Draw(ui, arrow, ui.Theme.Dim)
	}
	icon.Of[w.Table].Draw(ui, box.CutLeft(18), ink)
	if w.Ref == p.renaming && ui.Typing("rename") {
		ui.Field(box.Inset(0, 1), p.nameField(w.Ref))
	} else {
		ui.Label(box.Inset(6, 0), w.Label, ui.Theme.Text)
	}
}

func (p *Panel) fold(r session.Ref) {
	if p.folded == nil {
		p.folded = map[session.Ref]bool{}
	}
	p.folded[r], p.listed = !p.folded[r], nil
}

// handleMouse acts on clicks and drags in the list, and reports whether rows are being dragged.
func (p *Panel) handleMouse(touch widget.Touch, under session.Ref) (dragging bool) {
	s, in, none := p.Session, &p.UI.Tick.Input, session.Ref{}
	switch dragging = touch.Left() && touch.Dragged && p.held.Thing(); {
	case dragging && touch.Released && touch.Hover && (under == none || under.Thing()):
		s.Reparent(p.carried(), under)
	case touch.Click(engine.MouseRight):
		if under != none && !s.Selected(under) {
			s.Select(under)
		}
		p.Menu(widget.Box{X: in.Cursor[0], Y: in.Cursor[1]})
	case !touch.Click(engine.MouseLeft):
	case under == none:
		s.Select()
	case in.Held(engine.KeyControl) || in.Held(engine.KeySuper):
		s.Toggle(under)
	case in.Held(engine.KeyShift) && p.index(s.Current()) >= 0:
		from, to := p.index(s.Current()), p.index(under)
		var refs []session.Ref
		for _, w := range p.rows[min(from, to) : max(from, to)+1] {
			refs = append(refs, w.Ref)
		}
		if from < to { // so that it stays the current one
			slices.Reverse(refs)
		}
		s.Select(refs...)
	default:
		if s.Select(under); touch.Double {
			p.Rename()
		}
	}
	return dragging && !touch.Released
}

func (p *Panel) carried() []session.Ref {
	if p.Session.Selected(p.held) {
		return p.Session.Roots()
	}
	return []session.Ref{p.held}
}

func (p *Panel) drawDrop(under session.Ref, target widget.Box) {
	ui, held := p.UI, p.Session.Entry(p.held)
	if held == nil {
		return
	}
	if under.Thing() && under != p.held {
		ui.Fill(target, widget.Faded(ui.Theme.Accent, 0.3), ui.Theme.Radius)
	}
	at := ui.Tick.Input.Cursor
	tag := widget.Box{X: at[0] + 12, Y: at[1] + 6, W: ui.Width(held.Label) + 16, H: rowHeight}
	ui.Card(tag)
	ui.Text(tag, held.Label, ui.Theme.Text, 0.5)
}
