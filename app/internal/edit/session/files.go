package session

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/particles"
)

// Use is what a file is for.
type Use uint8

// The uses. All but models, skies and images are TOML.
const (
	OtherFile Use = iota
	SceneFile
	GraphFile
	ParticleFile
	ModelFile
	SkyFile
	ImageFile
)

var usesByExtension = map[string]Use{
	".glb": ModelFile, ".gltf": ModelFile, ".hdr": SkyFile, ".png": ImageFile, ".jpg": ImageFile, ".jpeg": ImageFile, ".webp": ImageFile,
}

// UseOf tells a file's use from its extension, and for TOML from its tables.
func UseOf(files fs.FS, name string) Use {
	if extension := strings.ToLower(path.Ext(name)); extension != ".toml" {
		return usesByExtension[extension]
	}
	data, _ := localfile.Read(files, name, limits.SceneFileBytes)
	switch text := tomledit.Parse(data); {
	case text.Find("node") != nil:
		return GraphFile
	case text.Find("emitter") != nil:
		return ParticleFile
	case text.Find("version") != nil:
		return SceneFile
	}
	return OtherFile
}

// Files lists the files in and below from's folder that have one of some extensions, as paths relative to from. A
// TOML file must also have the given use.
func (s *Session) Files(from *document.File, use Use, extensions ...string) (names []string) {
	const mostEntries, deepest = 5000, 4
	dir, files, seen := path.Dir(from.Name), s.Doc.Snapshot(), 0
	found := s.Doc.Names()
	_ = fs.WalkDir(s.Store, dir, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is not offered
		switch seen++; {
		case seen > mostEntries:
			return fs.SkipAll
		case err == nil && entry.IsDir() && name != dir && (entry.Name()[0] == '.' || strings.Count(name[len(dir):], "/") > deepest):
			return fs.SkipDir
		case err == nil && !entry.IsDir():
			found = append(found, name)
		}
		return nil
	})
	for _, name := range slices.Compact(slices.Sorted(slices.Values(found))) {
		extension := strings.ToLower(path.Ext(name))
		if name != from.Name && slices.Contains(extensions, extension) && (extension != ".toml" || UseOf(files, name) == use) {
			names = append(names, document.Relative(from.Name, name))
		}
	}
	return names
}

// Find resolves a path that is written in a file to its name in the store.
func (s *Session) Find(from *document.File, relative string) (string, error) {
	return (&localfile.Finder{FS: s.Doc.Snapshot()}).Path(path.Dir(from.Name), relative)
}

// OpenFile opens the file at a path that is written in another, or returns nil.
func (s *Session) OpenFile(from *document.File, relative string) *document.File {
	name, err := s.Find(from, relative)
	if !s.Check(err) {
		return nil
	}
	f, err := s.Doc.Open(name, "")
	s.Check(err)
	return f
}

// NewFile adds a TOML file beside the scene, under an unused name that begins with a stem, and returns that. Nothing is written until a save.
func (s *Session) NewFile(stem, text string) (relative string) {
	files := s.Doc.Snapshot()
	relative = Unused(stem, "-", func(name string) bool {
		_, err := fs.Stat(files, path.Join(path.Dir(s.Scene.Name), name+".toml"))
		return err == nil
	}) + ".toml"
	if f := s.OpenFile(s.Scene, relative); f != nil {
		s.Doc.Replace(f, []byte(text))
	}
	return relative
}

// NewGraph makes and opens a graph that has a hook, and changes nothing yet.
func (s *Session) NewGraph(hook string) (relative string) {
	input, wire := "decal", ""
	switch hook {
	case "post":
		input, wire = "screen", "in.color = \"screen.color\"\n"
	case "source":
		input = "projector"
	}
	relative = s.NewFile("effect", fmt.Sprintf("version = 1\n\n[node.%s]\nkind = %[1]q\nat = [0, 0]\n\n[node.%s]\nkind = %[2]q\nat = [460, 0]\n%s", input, hook, wire))
	s.Graph = s.OpenFile(s.Scene, relative)
	return relative
}

// NewParticles makes a particle file of rising sparks.
func (s *Session) NewParticles() (relative string) {
	return s.NewFile("particles", `version = 1
guid = "`+particles.NewGUID().String()+`"

[[emitter]]
rate = 150
shape = { type = "cone", spread = 20 }
lifetime = [1, 2]
speed = [1, 2]
size = 0.06
size_over_life = [{ life = 0, value = 1 }, { life = 1, value = 0.3 }]
color_over_life = [{ life = 0, color = [8, 4, 1] }, { life = 1, color = [3, 0.3, 0, 0] }]
billboard = { blend = "additive" }
`)
}

// Import returns the path by which the scene names a dropped file. One that lies outside the store is copied beside the scene.
func (s *Session) Import(file engine.DroppedFile) (relative string, _ error) {
	if name, inside := s.Store.Name(file.Path); inside {
		return document.Relative(s.Scene.Name, name), nil
	}
	data, err := localfile.Read(file.FS, file.Name, limits.ModelBytes)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file.Name, err)
	}
	dir, extension := path.Dir(s.Scene.Name), path.Ext(file.Name)
	relative = Unused(strings.TrimSuffix(path.Base(file.Name), extension), "-", func(stem string) bool {
		return localfile.StampOf(s.Store, path.Join(dir, stem+extension)) != localfile.Stamp{}
	}) + extension
	return relative, s.Store.Write(path.Join(dir, relative), data)
}
