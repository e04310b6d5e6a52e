package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// list draws a list's items, under a heading unless the title is nil.
func (f *form) list(at tomledit.Path, list *schema.Field, title *string) {
	items := f.file.Find(at...).Children()
	add := func(row *widget.Box) {
		if box := row.CutRight(rowHeight); icon.Plus.Button(f.UI, box, "Add##"+f.id(at), false) {
			f.add(at, list, box)
		}
	}
	if list.Starter == "%s" && list.Extensions == nil && !slices.ContainsFunc(items, func(n *tomledit.Node) bool { return n.Kind() != tomledit.String }) && at.Last() != "mask" {
		f.names(at, list, *cmp.Or(title, new("Names")))
		return
	}
	rows := func() {
		if along, shown := curveKeys(list); along != nil && len(items) > 0 {
			f.drawCurve(at, along.Key, shown)
		}
		for i := range min(len(items), len(list.Fields)) {
			f.item(key{at: at.At(i), Field: list.Fields[i], within: list}, i)
		}
	}
	f.section(*cmp.Or(title, new("Items")), f.id(at), true, add, rows)
}

func (f *form) item(k key, index int) {
	ui, n := f.UI, f.file.Find(k.at...)
	if k.Kind != schema.Table {
		f.field(k, strconv.Itoa(index+1))
		return
	}
	remove := func(box widget.Box) {
		if icon.Cross.Button(ui, box, "Remove##"+f.id(k.at), false) {
			source := f.file.Source(n)
			f.each(k, func(k key) {
				if f.file.Source(f.file.Find(k.at...)) == source { // else it only has the same number
					f.remove(k.at)
				}
			})
		}
	}
	if along, _ := curveKeys(k.within); along != nil || k.at.Parent().Last() == "bursts" {
		row := f.next(rowHeight)
		remove(row.CutRight(gutter))
		for i, box := range [...]widget.Box{row.CutLeft(f.column - 2), row.CutRight(row.W - 2)} {
			f.numbers(box, key{at: k.at.To(k.Fields[i].Key), Field: k.Fields[i], within: k.Field})
		}
		return
	}
	title := cmp.Or(n.Find("name").Text(), n.Find("shader").Text(), n.Find("node").Text(), strings.TrimSuffix(session.Title(k.at.Parent().Last()), "s")+" "+strconv.Itoa(index+1))
	frame := k.at.Parent().Last() == "keyframes"
	if frame {
		title = widget.Spell(n.Find("time").Number()) + " s"
	}
	f.section(title, f.id(k.at), !frame, func(row *widget.Box) {
		remove(row.CutRight(rowHeight))
		if index > 0 && !frame && icon.Up.Button(ui, row.CutRight(rowHeight), "Move up##"+f.id(k.at), false) {
			source := f.file.Source(n)
			f.Session.Edit(f.file, func(t *tomledit.Text) error { return cmp.Or(t.Remove(k.at), t.Insert(k.at.Parent(), index-1, source)) })
		}
	}, func() { f.table(k.at, k.Field, nil) })
}

// remove takes an item out, and with the last the list.
func (f *form) remove(item tomledit.Path) {
	if len(f.file.Find(item.Parent()...).Children()) == 1 && item.Parent().Last() != "weights" {
		item = item.Parent()
	}
	f.set(item, "")
}

func (f *form) append(at tomledit.Path, list *schema.Field, item tomledit.Value) {
	f.flip(f.id(at), false)
	f.each(key{at: at, Field: list}, func(k key) {
		f.Session.Edit(f.file, func(t *tomledit.Text) error { return t.Append(k.at, item) })
	})
	f.Session.Repair()
}

func (f *form) add(at tomledit.Path, list *schema.Field, button widget.Box) {
	if strings.Contains(list.Starter, "%s") {
		f.UI.Open(widget.Menu{Under: button, Items: f.choices(at, list, "", func(word string) {
			f.append(at, list, tomledit.Value(fmt.Sprintf(list.Starter, tomledit.Quoted(word))))
		})})
		return
	}
	item, items := tomledit.Value(list.Starter), f.file.Find(at...).Children()
	if len(items) > 0 { // these lists are in order of a key
		last := items[len(items)-1]
		for key, next := range map[string]func(float64) float64{
			"time": func(x float64) float64 { return x + 1 }, "below": func(x float64) float64 { return x / 2 },
			"life": func(float64) float64 { return 1 }, "at": func(x float64) float64 { return max(x, 1) },
		} {
			if n := last.Find(key); n != nil {
				item = item.With(tomledit.Path{key}, tomledit.Numbers(next(n.Number())))
			}
		}
	}
	f.append(at, list, item)
}

// names draws a list of names in one row, with a menu that ticks them.
func (f *form) names(at tomledit.Path, list *schema.Field, title string) {
	ui, row, ink := f.UI, f.next(rowHeight), f.UI.Theme.Dim
	var names []string
	for _, n := range f.file.Find(at...).Children() {
		names, ink = append(names, n.Text()), ui.Theme.Text
	}
	set := func(names []string) {
		var items []tomledit.Value
		for _, name := range names {
			if name = strings.TrimSpace(name); name != "" {
				items = append(items, tomledit.Quoted(name))
			}
		}
		if items == nil {
			f.setEach(key{at: at, Field: list}, "")
		} else {
			f.setEach(key{at: at, Field: list}, tomledit.ListOf(items...))
		}
	}
	ui.Label(row.CutLeft(f.column), title, ink)
	row.CutRight(gutter)
	ui.Fill(row, ui.Theme.Well, ui.Theme.Radius)
	if whole := row; icon.Open.Button(ui, row.CutRight(rowHeight), "Choose##"+f.id(at), false) {
		items := f.choices(at, list, "", func(name string) {
			if i := slices.Index(names, name); i >= 0 {
				set(slices.Delete(names, i, i+1))
			} else {
				set(append(names, name))
			}
		})
		for i := range items {
			items[i].Checked = slices.Contains(names, items[i].Label)
		}
		ui.Open(widget.Menu{Under: whole, Items: items})
	}
	ui.Field(row, widget.TextField{ID: f.id(at), Text: strings.Join(names, ", "), Hint: "default", Set: func(text string) { set(strings.Split(text, ",")) }})
}
