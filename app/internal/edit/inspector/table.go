package inspector

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// The order and the groups are only for the eye: a key that is in neither comes last among the ungrouped.
var (
	firstKeys = []string{
		"name", "type", "file", "shader", "time", "position", "rotation", "look_at", "scale", "parent", "size", "color", "intensity", "density",
		"metallic", "roughness", "emissive", "emissive_strength", "alpha", "opacity", "edge_fade", "keyframes", "params", "effects", "material",
	}
	groups = []struct {
		title string
		keys  *regexp.Regexp
	}{
		{"Motion", regexp.MustCompile(`^(keyframes|interpolation|repeat|spin)$`)},
		{"Glass", regexp.MustCompile(`^(transmission|thickness|ior|attenuation|dispersion)`)},
		{"Coats", regexp.MustCompile(`^(clearcoat|sheen|iridescence|anisotropy|diffuse_transmission)`)},
		{"Maps", regexp.MustCompile(`_map$|^normal_scale$`)},
		{"More", regexp.MustCompile(`^(extras|values|tint|tint_alpha|lod|textures|region|order|max_move|alpha_mode|alpha_cutoff|specular|nodes|materials)$`)},
	}
)

// leastGrouped is how many keys make a group worth its heading.
const leastGrouped = 3

func rank(f *schema.Field) int {
	at := slices.Index(firstKeys, f.Key)
	if at < 0 || f.Kind == schema.File && !f.Required {
		at = len(firstKeys)
	}
	if f.Kind == schema.Table || f.Kind == schema.List && (f.Starter != "%s" || f.Extensions != nil) || f.Expands == "-" {
		at += 100 // a section comes after the rows
	}
	return at
}

// table draws a table's keys. The owner is the nearest table around it that takes keyframes, or nil.
func (f *form) table(at tomledit.Path, table *schema.Field, owner tomledit.Path) {
	if table.Find("keyframes") != nil {
		owner = at
	}
	node, grouped := f.file.Find(at...), make([][]*schema.Field, len(groups)+1)
	for _, field := range table.Fields {
		if node.Find(field.Key) != nil || field.Refusal == "" && field.Kind != schema.Unknown {
			i := f.groupOf(field.Key)
			grouped[i] = append(grouped[i], field)
		}
	}
	for i := 1; i < len(grouped); i++ {
		if len(grouped[i]) < leastGrouped || at.Last() == "params" {
			grouped[0], grouped[i] = append(grouped[0], grouped[i]...), nil
		}
	}
	for i, fields := range grouped {
		if at.Last() != "params" && at.Last() != "in" && at[0] != "emitter" {
			slices.SortStableFunc(fields, func(a, b *schema.Field) int { return rank(a) - rank(b) })
		} else {
			slices.SortStableFunc(fields, func(a, b *schema.Field) int { return rank(a)/100 - rank(b)/100 })
		}
		rows := func() {
			for _, field := range fields {
				f.field(key{at.To(field.Key), field, table, owner}, session.Title(field.Key))
			}
		}
		if i == 0 {
			rows()
		} else if len(fields) > 0 {
			title := groups[i-1].title
			if slices.ContainsFunc(fields, func(field *schema.Field) bool { return node.Find(field.Key) != nil }) {
				title += "  •"
			}
			f.section(title, f.id(at)+" "+groups[i-1].title, false, nil, rows)
		}
	}
}

func (p *Panel) groupOf(key string) int {
	index, known := p.groups[key]
	for i := len(groups); !known && i > 0; i-- {
		if groups[i-1].keys.MatchString(key) {
			index = i
		}
	}
	if p.groups == nil {
		p.groups = map[string]int{}
	}
	p.groups[key] = index
	return index
}

// key is a field in its place.
type key struct {
	at tomledit.Path
	*schema.Field
	within *schema.Field
	owner  tomledit.Path
}

func (f *form) field(k key, title string) {
	n := f.file.Find(k.at...)
	remove := func(row *widget.Box) {
		if n != nil && !k.Required && icon.Cross.Button(f.UI, row.CutRight(rowHeight), "Remove##"+f.id(k.at), false) {
			f.setEach(k, "")
		}
	}
	switch {
	case k.Refusal != "" || k.Kind == schema.Unknown:
		f.raw(k, title)
		f.note(k.Refusal, f.UI.Theme.Error)
	case k.Kind == schema.List:
		f.list(k.at, k.Field, &title)
	case k.Kind == schema.Free:
		f.section(title, f.id(k.at), true, remove, func() { f.free(k.at) })
	case k.Expands == "-":
		f.section(title, f.id(k.at), true, nil, func() { f.material(k) })
	case k.Kind == schema.Table && len(k.Fields) > 0:
		f.section(title, f.id(k.at), k.at[0] != "emitter" || len(k.at) == 2 || k.Key == "shape", remove, func() { f.table(k.at, k.Field, k.owner) })
	case k.Kind != schema.Table:
		f.row(k, title)
	}
}

// material is a name, or else a table of its own.
func (f *form) material(k key) {
	const own = "Its own"
	ui, name := f.UI, f.file.Find(k.at...).Text()
	if len(k.Choices) > 0 || name != "" {
		row := f.next(rowHeight)
		ui.Label(row.CutLeft(f.column), "Use", ui.Theme.Text)
		if edit := row.CutRight(gutter); name != "" && icon.Closed.Button(ui, edit, "Edit this material", false) {
			f.Session.Select(session.Ref{Table: "material", Key: name})
		}
		ui.Choice(row, f.id(k.at)+" name", cmp.Or(name, own), append([]string{own}, k.Choices...), func(chosen string) {
			f.each(k, func(k key) {
				if name := f.file.Find(k.at...).Text(); chosen != own {
					f.set(k.at, tomledit.Quoted(chosen))
				} else if name != "" {
					f.set(k.at, cmp.Or(f.file.Source(f.file.Find("material", name)), "{}"))
				}
			})
		})
	}
	if name == "" && len(k.Fields) > 0 {
		f.table(k.at, k.Field, nil)
	}
}

// raw shows a value as it is written.
func (f *form) raw(k key, title string) {
	row := f.next(rowHeight)
	f.UI.Label(row.CutLeft(f.column), title, f.UI.Theme.Text)
	if icon.Cross.Button(f.UI, row.CutRight(gutter), "Remove##"+f.id(k.at), false) {
		f.setEach(k, "")
	}
	f.UI.Field(row, widget.TextField{ID: f.id(k.at), Text: string(f.file.Source(f.file.Find(k.at...))), Set: func(text string) { f.setEach(k, literal(text)) }})
}

// literal returns typed text as a TOML value, and quotes it if it is not one.
func literal(text string) tomledit.Value {
	if toml.Unmarshal([]byte("v = ["+text+"]"), new(struct{ V []any })) != nil {
		return tomledit.Quoted(text)
	}
	return tomledit.Value(strings.TrimSpace(text))
}

func (f *form) free(at tomledit.Path) {
	for _, child := range f.file.Find(at...).Children() {
		f.raw(key{at: at.To(child.Key)}, child.Key)
	}
	f.UI.Field(f.next(rowHeight), widget.TextField{ID: f.id(at) + " new", Hint: "key = value", Set: func(text string) {
		if name, value, _ := strings.Cut(text, "="); strings.TrimSpace(name) != "" {
			f.setEach(key{at: at.To(strings.TrimSpace(name))}, cmp.Or(literal(strings.TrimSpace(value)), "true"))
		}
	}})
}
