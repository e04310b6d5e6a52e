package scenefile

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/gpu/tomlfile"
)

// Editing reads a scene again and again while it is edited, and decodes each file that it names only once.
// One goroutine uses it at a time.
type Editing struct {
	memory memory
	last   *reader // of the last good reading
}

// Edited is one reading.
type Edited struct {
	// Scene is nil if there is an Err. What has not changed since the last one is at the same address.
	Scene *script.Scene
	// Origins has the table that made each of the scene's things. An include's own thing comes before those it carries.
	Origins []Origin
	Layers  []string
	// Field describes the value that was asked for. It has no kind if an error came before that was read.
	Field *schema.Field
	// Others describe the further values that were asked for.
	Others []*schema.Field

	Err error
	// ErrAt is the offset of the value at fault, counted from after any byte order mark.
	ErrAt int
	// Broken has the faults of the shaders whose last good version stands in.
	Broken []error
}

// Origin is an item of one of the file's lists, such as "shape".
type Origin struct {
	List  string
	Index int
}

// Forget has models, images and the like read anew.
func (e *Editing) Forget() {
	maps.DeleteFunc(e.memory.last, func(key memoryKey, _ any) bool { return key.name != "" && key.kind != "effect" })
	e.memory.this = nil
}

// Load is like the function [Load]. It also describes the value at a path of keys and indices, if there is one.
func (e *Editing) Load(fsys fs.FS, name string, config Config, described []string, others ...[]string) *Edited {
	edited := &Edited{Field: &schema.Field{}}
	r := firstReader(config.noting(fsys), name, config)
	r.files.memory, r.origins = &e.memory, []Origin{}
	root, err := r.open(name)
	if edited.Err = err; err != nil {
		return edited
	}
	root.doc.described = map[*tomlfile.Place]*schema.Field{}
	describe := func(path []string) *schema.Field {
		field := &schema.Field{}
		if v := root.Find(path...); v.Present() {
			root.doc.described[v.Place] = field
		}
		return field
	}
	edited.Field = describe(described)
	for _, other := range others {
		edited.Others = append(edited.Others, describe(other))
	}
	edited.Err = r.readAll(root)
	edited.ErrAt, edited.Layers = root.doc.faultAt, slices.Sorted(maps.Keys(r.layers.masks))
	if edited.Broken = e.memory.end(edited.Err == nil); edited.Err == nil {
		edited.Scene, edited.Origins = new(r.scene), r.origins
		edited.Scene.Share(&cmp.Or(e.last, &reader{}).scene)
		e.last = r
	}
	return edited
}

// Reread reads one thing's table, written inline, with the names and files of the last good reading. Its own name
// and its parent are not checked. It returns nil if there is a fault, or if the table takes a whole reading.
func (e *Editing) Reread(list, inline string) *script.Thing {
	root, err := parse([]byte("thing = " + inline))
	if err != nil || e.last == nil {
		return nil
	}
	shared, files := *e.last.library, *e.last.files
	shared.files, shared.effectMotions, files.warn = &files, map[*asset.Material][]script.Motion{}, func(string) {}
	r := newReader(&shared)
	r.materials, r.targets = e.last.materials, e.last.targets
	read := map[string]func(*table){
		"group": r.readGroup, "shape": r.readShape, "model": r.readModel, "light": r.readLight,
		"projector": r.readProjector, "decal": r.readDecal, "collider": r.readCollider, "fog_volume": r.readFogVolume,
	}[list]
	if read == nil {
		return nil
	}
	maps.Copy(shared.effectMotions, e.last.effectMotions)
	t := root.get("thing").table()
	read(t)
	if t.end(); root.doc.fault != nil || len(shared.effectMotions) > len(e.last.effectMotions) {
		return nil
	}
	return r.scene.Things[0]
}
