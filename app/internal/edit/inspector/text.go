package inspector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// text draws a string, with a menu of what it may be.
func (f *form) text(box widget.Box, k key) {
	ui, n, id := f.UI, f.file.Find(k.at...), f.id(k.at)
	text := strings.ReplaceAll(n.Text(), "\r\n", "\n") // an edit gives the file its own line ends back
	if n.Kind() == tomledit.Bool {
		text = string(f.file.Source(n))
	}
	set := func(text string) {
		switch {
		case text == "false" && k.Kind == schema.Choice && k.Expands != "":
			f.changeEach(k, tomledit.Flag(false))
		case text == "":
			f.changeEach(k, "")
		default:
			f.changeEach(k, tomledit.Quoted(text))
		}
	}
	whole, open := box, false
	if k.Kind == schema.Choice {
		open = ui.Dropdown(box, id, cmp.Or(text, k.Word, "none"))
	} else {
		if k.Kind == schema.File || k.Names != schema.NoNames {
			ui.Fill(box, ui.Theme.Well, ui.Theme.Radius)
			open = icon.Open.Button(ui, box.CutRight(rowHeight), "Choose##"+id, false)
		}
		hint := ""
		if !k.Graph {
			hint = k.Word
		}
		ui.Field(box, widget.TextField{ID: id, Text: text, Hint: hint, Set: set, Code: k.Lines})
	}
	if open {
		items := f.choices(k.at, k.Field, cmp.Or(text, k.Word), set)
		if text != "" && !k.Required && k.Word == "" {
			items = append(items, widget.Item{Label: "none", Do: func() { set("") }})
		}
		ui.Open(widget.Menu{Under: whole, Items: items})
	}
}

// choices lists the words, names and files that a field, or a new item of it, may be.
func (f *form) choices(at tomledit.Path, field *schema.Field, chosen string, set func(string)) (items []widget.Item) {
	s, use := f.Session, session.GraphFile
	if field.Graph && field.Word != "" {
		items = append(items, widget.Item{Label: "New graph", Tip: "An effect of your own, made of nodes", Do: func() { set(s.NewGraph(field.Word)) }}, widget.Item{Heading: true})
	} else if !field.Graph {
		use = map[string]session.Use{"particles": session.ParticleFile, "include": session.SceneFile}[at[0]]
	}
	words := slices.Concat(field.Choices, s.Names(field.Names))
	if field.Extensions != nil {
		words = append(words, s.Files(f.file, use, field.Extensions...)...)
	}
	for _, word := range words {
		items = append(items, widget.Item{Label: word, Checked: word == chosen, Do: func() { set(word) }})
	}
	if len(words) == 0 && field.Extensions != nil {
		items = append(items, widget.Item{Label: "No " + strings.Join(field.Extensions, " or ") + " file is in this folder"})
	} else if len(words) == 0 {
		items = append(items, widget.Item{Label: "There is nothing to choose"})
	}
	return items
}
