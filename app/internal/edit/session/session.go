// Package session is what the editor's panels share: the document, the selection, the clock, and the scene as it plays
// on the engine. Panels change the scene only through it.
package session

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/gpu/printable"
)

// Session is one scene being edited. It belongs to the game's goroutine.
type Session struct {
	Doc   *document.Document
	Store document.Store
	Scene *document.File
	// Graph is the one that is open, or nil.
	Graph *document.File

	// Time is the moment that is shown, in seconds.
	Time    float64
	Playing bool
	// Dragging says that edits are coming in each tick.
	Dragging bool

	// Notice is the last thing that the user was told, and Failed whether that is an error.
	Notice string
	Failed bool

	selection []Ref
	selected  map[Ref]bool
	selects   int // counts the selection's changes
	entries   entries
	live      live
}

// unsavedStage ends the name of a scene that is only there to show another file.
const unsavedStage = ", on a stage that is not saved"

const newScene = "version = 1\n\n[sky]\nsun = [-0.45, 0.7, 0.55]\n"

// Open begins to edit a scene file, which need not exist. Given a model, a graph or a particle file, it makes a scene around that.
func Open(e *engine.Engine, store document.Store, name string) (*Session, error) {
	s := &Session{Store: store, live: newLive(e)}
	first, use := name, UseOf(store, name)
	if use == ModelFile {
		first = strings.TrimSuffix(name, path.Ext(name)) + ".toml"
	} else if !strings.EqualFold(path.Ext(name), ".toml") {
		return nil, errors.New("only a scene, a graph or a particle file can be edited, whose names end in .toml; or a .glb or .gltf can begin a scene")
	}
	s.Doc = document.New(store, first)
	file, err := s.Doc.Open(first, newScene)
	if s.Scene = file; err != nil {
		return nil, err
	}
	named := string(tomledit.Quoted(path.Base(name)))
	switch {
	case use == ModelFile && len(s.Refs("model")) == 0:
		s.Add("model", tomledit.Value("{ file = "+named+" }"))
	case use == ParticleFile:
		s.Scene, s.Playing = s.Doc.Scratch(name+unsavedStage, newScene+"\n[[particles]]\nfile = "+named+"\n"), true
		for _, emitter := range file.Find("emitter").Children() {
			if material := emitter.Find("material").Text(); material != "" { // a plain one stands in for its scene's
				s.Check(s.Scene.Set(tomledit.Path{"material", material}, "{}"))
			}
		}
		s.Select(Ref{"particles", "0"})
	case use == GraphFile:
		s.Scene, s.Graph = s.Doc.Scratch(name+unsavedStage, newScene+stageFor(file, named)), file
	}
	return s, nil
}

// stageFor returns things on which each of a graph's hooks shows.
func stageFor(file *document.File, named string) string {
	has := func(kinds ...string) bool {
		return slices.ContainsFunc(file.Find("node").Children(), func(n *tomledit.Node) bool { return slices.Contains(kinds, n.Find("kind").Text()) })
	}
	text := "\n[[projector]]\ntype = \"sphere\"\nsize = 2.5\nedge_fade = 0.8\nposition = [0, 1, 0.7]\n\n[[shape]]\ntype = \"sphere\"\nsize = 2\nposition = [0, 1, 0]\n"
	if has("surface", "vertex") {
		text += "effects = [{ shader = " + named + " }]\n"
	}
	if has("post") {
		text += "\n[[post_effect]]\nafter_tone_mapping = true\nshader = " + named + "\n"
	}
	if has("source") {
		text += "\n[[decal]]\nsize = 1.5\nposition = [0, 1, 0.7]\nshader = " + named + "\n"
	}
	return text
}

// Say tells the user something.
func (s *Session) Say(format string, args ...any) {
	s.Notice, s.Failed = fmt.Sprintf(format, args...), false
}

// Check tells the user of any error, and reports whether there is none.
func (s *Session) Check(err error) bool {
	if err != nil {
		s.Notice, s.Failed = printable.Message(err.Error()), true
	}
	return err == nil
}

// Edit changes a file, and reports whether it could.
func (s *Session) Edit(f *document.File, edit func(*tomledit.Text) error) bool {
	return s.Check(s.Doc.Edit(f, edit))
}

// Set sets a value of a file, or with "" removes it.
func (s *Session) Set(f *document.File, at tomledit.Path, value tomledit.Value) bool {
	if l := &s.live; f == s.Scene && l.confined == s.Doc.Revision() && RefOf(at) == l.asked.described {
		defer func() { l.confined = s.Doc.Revision() }()
	}
	return s.Edit(f, func(t *tomledit.Text) error {
		if value == "" && f == s.Scene {
			return removeKeys(t, at)
		} else if value == "" {
			return t.Remove(at)
		}
		return t.Set(at, value)
	})
}

// Selection returns what is selected, the latest last.
func (s *Session) Selection() []Ref {
	s.Entries()
	return s.selection
}

// Current returns the last that was selected, or the zero Ref.
func (s *Session) Current() Ref {
	if all := s.Selection(); len(all) > 0 {
		return all[len(all)-1]
	}
	return Ref{}
}

// Selected reports whether something is.
func (s *Session) Selected(r Ref) bool { return s.selected[r] }

// Select replaces the selection, by those of some tables that the file has.
func (s *Session) Select(refs ...Ref) {
	refs = slices.DeleteFunc(slices.Clone(refs), func(r Ref) bool { return s.Entry(r) == nil })
	if !slices.Equal(refs, s.selection) {
		s.selects++
	}
	s.selection, s.selected = refs, map[Ref]bool{}
	for _, r := range s.selection {
		s.selected[r] = true
	}
}

// Toggle adds something to the selection, or takes it out.
func (s *Session) Toggle(r Ref) {
	if s.selected[r] {
		s.Select(slices.DeleteFunc(slices.Clone(s.selection), func(other Ref) bool { return other == r })...)
	} else {
		s.Select(append(s.selection, r)...)
	}
}

// SelectAll selects every thing.
func (s *Session) SelectAll() {
	var refs []Ref
	for _, list := range thingLists {
		refs = append(refs, s.Refs(list)...)
	}
	s.Select(refs...)
}
