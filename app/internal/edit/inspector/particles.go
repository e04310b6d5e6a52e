package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/particles"
)

// particleFile is the one that was last shown.
type particleFile struct {
	relative string
	file     *document.File
}

var particleKeys = sync.OnceValue(particles.FileKeys)

// particleFile draws the file that a thing plays.
func (f *form) particleFile(relative string) {
	if p := &f.particles; p.relative != relative {
		*p = particleFile{relative, f.Session.OpenFile(f.file, relative)}
	}
	if f.file, f.peers = f.particles.file, nil; f.file == nil || len(f.file.Bytes()) == 0 || f.file.Err() != nil {
		return
	}
	f.area.Y += margin
	root := particleFields(f.file.Find())
	f.section(relative, f.id(nil), true, func(row *widget.Box) {
		if box := row.CutRight(rowHeight); icon.Plus.Button(f.UI, box, "Add an emitter", false) {
			f.add(tomledit.Path{"emitter"}, root.Find("emitter"), box)
		}
	}, func() {
		for _, field := range root.Fields {
			if field.Key != "version" && field.Key != "emitter" {
				f.field(key{at: tomledit.Path{field.Key}, Field: field, within: root}, session.Title(field.Key))
			}
		}
	})
	for i, emitter := range root.Find("emitter").Fields {
		f.item(key{at: tomledit.Path{"emitter"}.At(i), Field: emitter, within: root.Find("emitter")}, i)
	}
}

// particleFields describes a particle file.
func particleFields(root *tomledit.Node) *schema.Field {
	return particleField(particles.FileKey{Form: particles.FormTable, Keys: particleKeys()}, root)
}

var (
	particleKinds = map[particles.FileForm]schema.Kind{
		particles.FormColor: schema.Color, particles.FormFlag: schema.Flag, particles.FormText: schema.Text,
		particles.FormWord: schema.Choice, particles.FormTable: schema.Table, particles.FormList: schema.List,
	}
	particleStarters = map[string]string{
		"emitter": "{ rate = 50, speed = 1 }", "bursts": "{ time = 0, count = 20 }",
		"size_over_life": "{ life = 0, value = 1 }", "color_over_life": "{ life = 0, color = [1, 1, 1, 1] }",
	}
)

func particleField(k particles.FileKey, n *tomledit.Node) *schema.Field {
	f := &schema.Field{
		Key: k.Name, Kind: cmp.Or(particleKinds[k.Form], schema.Numbers), Size: k.Size, Low: k.Low, High: k.High, Choices: k.Words,
		Even: k.Form == particles.FormEven, Whole: k.Form == particles.FormWhole, Required: k.Required, Starter: particleStarters[k.Name],
	}
	for range k.Size {
		f.Default = append(f.Default, k.Default)
	}
	switch {
	case k.Form == particles.FormWord:
		f.Word = k.Words[0]
	case k.Form == particles.FormList:
		for i, item := range n.Children() {
			f.Fields = append(f.Fields, particleField(particles.FileKey{Name: strconv.Itoa(i), Form: particles.FormTable, Keys: k.Keys}, item))
		}
	case k.Form == particles.FormTable:
		for _, inner := range k.Keys {
			field := particleField(inner, n.Find(inner.Name))
			if inner.Shapes != nil && !slices.Contains(inner.Shapes, n.Find("type").Text()) {
				field.Refusal = "this shape has none"
			}
			f.Fields = append(f.Fields, field)
		}
	case k.Name == "image":
		f.Kind, f.Extensions = schema.File, []string{".png", ".jpg", ".jpeg", ".webp"}
	case k.Name == "mesh":
		f.Kind, f.Extensions, f.Choices = schema.File, []string{".glb", ".gltf"}, scenefile.ParticleShapes()
	}
	return f
}

// repairParticles follows an edit with what the reader would otherwise refuse: a shape's old keys go, and a range stays in order.
func (f *form) repairParticles(k key) {
	if k.at[0] != "emitter" {
		return
	}
	for _, other := range cmp.Or(particleFields(f.file.Find()).Find(k.at.Parent()...), k.within).Fields {
		if other.Refusal != "" {
			f.set(k.at.Parent().To(other.Key), "")
		}
	}
	if pair := f.file.Find(k.at...).Numbers(); len(pair) == 2 && pair[0] > pair[1] {
		f.set(k.at, tomledit.Numbers(pair[1], pair[0]))
	}
	if duration := k.at.Parent().To("duration"); k.Key == "repeat" && f.file.Find(k.at...).Text() == "loop" && f.file.Find(duration...).Number() == 0 {
		f.set(duration, "2")
	}
}
