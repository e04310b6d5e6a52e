package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// row draws a plain value. Its label is dim while the file leaves it at its default.
func (f *form) row(k key, title string) {
	ui, row := f.UI, f.next(rowHeight)
	if k.Lines {
		ui.Label(row, title, ui.Theme.Text)
		f.text(f.next(8*rowHeight), k)
		return
	}
	if !ui.Shows(row) && !ui.Typing(f.id(k.at)) {
		return
	}
	given, ink := f.given(k), ui.Theme.Dim
	if given {
		ink = ui.Theme.Text
	}
	hover, label, side := ui.Hover(row) && !ui.Holding(), row.CutLeft(f.column), row.CutRight(gutter)
	if items := f.options(k); len(items) > 0 && (hover || ui.Hover(label)) {
		if more := label.CutRight(gutter+2).Inset(1, 2); icon.More.Button(ui, more, "Options##"+f.id(k.at), false) {
			ui.Open(widget.Menu{Under: more, Items: items})
		}
	}
	ui.Label(label, title, ink)
	if k.Doc != "" || ui.Width(title) > label.W {
		ui.Tip(label, cmp.Or(k.Doc, title))
	}
	switch {
	case k.Unset && !given:
		if ui.Button(row, "Not set##"+f.id(k.at)) {
			f.each(k, func(k key) {
				if !f.given(k) {
					f.change(k, tomledit.Numbers(k.Default...))
				}
			})
		}
	case k.Kind == schema.Flag:
		on := f.file.Find(k.at...).Bool() || !given && k.Default != nil
		ui.Checkbox(row, "##"+f.id(k.at), on, func(on bool) { f.changeEach(k, tomledit.Flag(on)) })
	case k.Kind == schema.Numbers || k.Kind == schema.Color:
		f.numbers(row, k)
		f.keyButton(side, k)
	default:
		f.text(row, k)
		if file := f.file.Find(k.at...).Text(); k.Graph && strings.HasSuffix(file, ".toml") && icon.Graph.Button(ui, side.Inset(-2, 0), "Open the graph##"+f.id(k.at), false) {
			f.Session.Graph = f.Session.OpenFile(f.file, file)
		}
	}
}

// track returns a key's animation track, if it can have keyframes.
func (f *form) track(k key) (_ session.Track, ok bool) {
	if !k.Keyable || k.owner == nil {
		return session.Track{}, false
	}
	return f.Session.Track(k.owner, k.at[len(k.owner):]...), true
}

func (f *form) given(k key) bool {
	track, keyable := f.track(k)
	return f.file.Find(k.at...) != nil || keyable && track.Animated()
}

// change sets a key, or with "" removes it, and takes away what cannot stand beside it.
func (f *form) change(k key, value tomledit.Value) {
	s := f.Session
	if k.Names == schema.Things && (value == "" || s.Named(unquoted(value)) != session.Ref{}) {
		s.Reparent([]session.Ref{session.RefOf(k.at)}, s.Named(unquoted(value)))
		return
	}
	if track, keyable := f.track(k); keyable && value != "" {
		track.Set(value)
	} else {
		f.set(k.at, value)
	}
	for _, other := range k.within.Fields {
		if k.Rival && other.Rival && other != k.Field && value != "" || k.Key == "shader" && other.Key == "params" && value == "" {
			f.set(k.at.Parent().To(other.Key), "")
			for i := range f.file.Find(k.at.Parent().To("keyframes")...).Children() {
				f.set(k.at.Parent().To("keyframes").At(i).To(other.Key), "")
			}
		}
	}
	if f.file != s.Scene {
		f.repairParticles(k)
	} else if !s.Dragging {
		s.Repair()
	}
}

func unquoted(value tomledit.Value) string {
	_, n, _ := value.Parsed()
	return n.Text()
}

func (f *form) options(k key) (items []widget.Item) {
	n := f.file.Find(k.at...)
	offer := func(label string, value func() tomledit.Value) {
		items = append(items, widget.Item{Label: label, Do: func() { f.change(k, value()) }})
	}
	sized := func(size int) func() tomledit.Value {
		numbers := append(f.now(k), 1, 1, 1)
		if f.size(k) == 1 {
			numbers = slices.Repeat(numbers[:1], 4)
		}
		return func() tomledit.Value { return tomledit.Numbers(numbers[:size]...) }
	}
	if _, item := strconv.Atoi(k.Key); n != nil && item == nil {
		offer("Remove", func() tomledit.Value { return "" })
	} else if n != nil && !k.Required {
		items = append(items, widget.Item{Label: "Reset", Do: func() { f.changeEach(k, "") }})
	}
	for size, label := range [...]string{1: "One number", "Two numbers", "Three numbers, or a colour", "Four numbers"} {
		if size > 0 && (k.Sizable || k.Even && (size == 1 || size == k.Size)) && size != f.size(k) {
			offer(label, sized(size))
		}
	}
	if n.Kind() == tomledit.String && len(k.Expands) > 1 {
		source := f.file.Source(n)
		offer("More settings", func() tomledit.Value { return tomledit.TableOf(tomledit.Pair(tomledit.Path{k.Expands}, source)) })
	} else if n == nil && k.Expands == "file" {
		for _, r := range f.Session.Refs("view") {
			if name := f.Session.Entry(r).Name; name != "" {
				offer("Show the view "+name, func() tomledit.Value { return tomledit.TableOf("view = " + tomledit.Quoted(name)) })
			}
		}
	} else if n == nil && k.Expands == "name" {
		offer("More settings", func() tomledit.Value { return "{}" })
	}
	return items
}

// rivalled reports whether another key stands in this one's place.
func (f *form) rivalled(k key) bool {
	return k.Rival && slices.ContainsFunc(k.within.Fields, func(other *schema.Field) bool {
		return other.Rival && other != k.Field && f.given(key{k.at.Parent().To(other.Key), other, k.within, k.owner})
	})
}

func (f *form) keyButton(box widget.Box, k key) {
	track, keyable := f.track(k)
	if !keyable || f.rivalled(k) {
		return
	}
	ui, shape, ink := f.UI, icon.Key, f.UI.Theme.Hover
	touch, keyed := ui.Touch(box, "key "+f.id(k.at)), track.Keyed()
	if track.Animated() {
		ink = ui.Theme.Accent
	} else if touch.Hover {
		ink = ui.Theme.Text
	}
	if ui.Tip(box, "Set or clear a keyframe at this time"); keyed {
		shape = icon.Keyed
	}
	box.X += 2
	if shape.Draw(ui, box, ink); !touch.Click(engine.MouseLeft) {
		return
	}
	f.each(k, func(k key) {
		if track, keyable := f.track(k); keyable && keyed {
			track.Unkey()
		} else if keyable {
			track.Key(tomledit.Numbers(f.now(k)...))
		}
	})
}
