package widget

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// popup floats over the widgets, which it makes inert, until a press outside it or Escape.
type popup struct {
	box  Box
	draw func(*popup)
}

// drawPopup draws the current popup. It takes input only if it is open, the one that was there when the tick began.
func (ui *UI) drawPopup(open *popup) {
	p := ui.popup
	if p == nil {
		return
	}
	if p == open && (ui.fresh && !p.box.Contains(ui.from) || ui.asks(engine.KeyEscape, engine.PadEast)) {
		ui.popup, ui.editing = nil, nil
		return
	}
	ui.Inert(p != open, func() { p.draw(p) })
}

// Item is a line of a menu, or a button of a dialog.
type Item struct {
	Label string
	// Note is shown at its right, as for a keyboard shortcut. Tip is its tooltip.
	Note, Tip string
	// Do is called when it is chosen. With none it is greyed out.
	Do func()
	// Heading makes it a title for the items below, or a separator if it has no label. Checked marks it as selected.
	Heading, Checked bool
}

// Menu is a list to choose from. A long one runs on in further columns.
type Menu struct {
	// Under is the box that the menu opens below. It may have no size.
	Under Box
	Items []Item
	// Search lets the user type to filter the items. Long menus always allow that.
	Search bool
}

const (
	manyItems = 16
	mostRows  = 19
)

type openMenu struct {
	Menu
	query  string
	marked int // among those shown
}

// Open opens a menu, in place of any other.
func (ui *UI) Open(menu Menu) {
	m := &openMenu{Menu: menu, marked: -1}
	if m.Search = m.Search || len(m.Items) > manyItems; m.Search {
		ui.Type(m.field())
	}
	ui.popup = &popup{draw: func(p *popup) { ui.drawMenu(m, p) }}
}

func (m *openMenu) field() TextField {
	return TextField{ID: "menu search", Text: m.query, Hint: "Type to search", Live: true, Set: func(text string) { m.query, m.marked = text, 0 }}
}

// shown returns the items that match, the best first.
func (m *openMenu) shown() (items []Item) {
	query := strings.ToLower(strings.TrimSpace(m.query))
	if query == "" {
		return m.Items
	}
	rank := func(item Item) int {
		label := strings.ToLower(item.Label)
		return slices.Index([]bool{label == query, strings.HasPrefix(label, query), strings.Contains(label, query)}, true)
	}
	items = slices.DeleteFunc(slices.Clone(m.Items), func(item Item) bool { return item.Heading || rank(item) < 0 })
	slices.SortStableFunc(items, func(a, b Item) int { return rank(a) - rank(b) })
	return items
}

// flow places as many items as fit a size, and returns the size that they take.
func (ui *UI) flow(items []Item, least float32, room mgl32.Vec2) (places []Box, size mgl32.Vec2) {
	row, pad := ui.Theme.Row(), ui.Theme.padding()
	tallest, width := min(room[1], mostRows*row), least
	for _, item := range items {
		width = max(width, min(ui.Width(item.Label)+ui.Width(item.Note)+(4+3*float32(min(len(item.Note), 1)))*pad, room[0]))
	}
	at := Box{W: width}
	for i, item := range items {
		group := 1
		for item.Heading && i+group < len(items) && !items[i+group].Heading {
			group++
		}
		if at.H = row; item.Heading && item.Label == "" {
			at.H, group = pad+1, 0
		}
		if at.Y > 0 && at.Y+float32(min(group, mostRows/2))*row > tallest {
			if at.X, at.Y = at.X+width, 0; at.X+width > room[0] {
				break
			}
		}
		places, size = append(places, at), mgl32.Vec2{at.X + width, max(size[1], at.Y+at.H)}
		at.Y += at.H
	}
	return places, mgl32.Vec2{max(size[0], least), size[1]}
}

func (ui *UI) drawMenu(m *openMenu, p *popup) {
	const margin = 4
	theme, items, top := &ui.Theme, m.shown(), float32(0)
	if m.Search {
		top = theme.Row() + margin
	}
	places, size := ui.flow(items, max(m.Under.W-2*margin, 11*theme.TextSize), ui.Screen().Size().Sub(mgl32.Vec2{24, 24 + top}))
	p.box = ui.onScreen(Box{m.Under.X, m.Under.Y + m.Under.H + 2, size[0] + 2*margin, size[1] + top + 2*margin})
	ui.Card(p.box)
	inner := p.box.Inset(margin, margin)
	if m.Search {
		ui.Field(inner.CutTop(theme.Row()), m.field())
		inner.CutTop(margin)
	}
	chosen := ui.menuKeys(m, items[:len(places)])
	for i, box := range places {
		box.X, box.Y = box.X+inner.X, box.Y+inner.Y
		if ui.drawItem(m, i, items[i], box) {
			chosen = items[i].Do
		}
	}
	if chosen != nil {
		ui.popup, ui.editing = nil, nil
		chosen()
	}
}

func (ui *UI) menuKeys(m *openMenu, items []Item) (chosen func()) {
	step := 0
	switch {
	case ui.inert:
	case ui.asks(engine.KeyDown, engine.PadDown):
		step = 1
	case ui.asks(engine.KeyUp, engine.PadUp):
		step = -1
	case ui.asks(engine.KeyEnter, engine.PadSouth) && m.marked >= 0 && m.marked < len(items):
		return items[m.marked].Do
	}
	for i := m.marked + step; step != 0 && i >= 0 && i < len(items); i += step {
		if items[i].Do != nil {
			m.marked = i
			break
		}
	}
	return nil
}

func (ui *UI) drawItem(m *openMenu, index int, item Item, box Box) (chosen bool) {
	theme, text := &ui.Theme, box.Inset(2*ui.Theme.padding(), 0)
	if item.Heading && item.Label == "" {
		ui.Fill(box.Centred(box.W, 1), theme.Raised, 0)
	}
	if ink := Faded(theme.Dim, 0.7); item.Do == nil {
		if item.Heading {
			ink = Faded(theme.Accent, 0.85)
		}
		ui.Label(text, item.Label, ink)
		ui.Text(text, item.Note, ink, 1)
		return false
	}
	touch := ui.Touch(box, "menu item "+strconv.Itoa(index))
	if touch.Hover && ui.Tick.Input.Motion != (mgl32.Vec2{}) {
		m.marked = index
	}
	if m.marked == index {
		ui.Fill(box, theme.Hover, theme.Radius)
	}
	if item.Checked {
		ui.Dot(box.At(0, 0.5).Add(mgl32.Vec2{theme.padding(), 0}), 2, theme.Accent)
	}
	ui.Label(text, item.Label, theme.Text)
	ui.Text(text, item.Note, theme.Dim, 1)
	ui.Tip(box, item.Tip)
	return touch.Released && touch.Hover
}
