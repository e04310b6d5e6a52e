package editor

import (
	"fmt"
	"path"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/widget"
)

// starter is an item of the Add menu. Unless lift is unplaced, the new table is put that far off the surface in the
// middle of the view.
type starter struct {
	label, table string
	keys         tomledit.Value
	lift         float32
}

const unplaced = -1

// starters is the Add menu. An item with no table is a heading.
var starters = []starter{
	{label: "Shapes"},
	{"Box", "shape", `type = "box"`, 0.5},
	{"Sphere", "shape", `type = "sphere"`, 0.5},
	{"Cylinder", "shape", `type = "cylinder"`, 0.5},
	{"Torus", "shape", `type = "torus"`, 0.125},
	{"Quad", "shape", `type = "quad"`, 0.5},
	{"Floor", "shape", `name = "Floor", type = "plane", size = 10`, unplaced},
	{"Wall", "shape", `name = "Wall", type = "box", size = [4, 2.5, 0.2], position = [0, 1.25, 0]`, unplaced},
	{label: "Lights"},
	{"Point light", "light", `type = "point", intensity = 20`, 1.5},
	{"Spot light", "light", `type = "spot", intensity = 40, inner_angle = 20, outer_angle = 35`, 2},
	{"Directional light", "light", `type = "directional", intensity = 3, rotation = [-50, -30, 0]`, 2},
	{"Rectangle light", "light", `type = "rectangle", intensity = 20`, 1.5},
	{"Tube light", "light", `type = "tube", intensity = 20, radius = 0.03`, 1.5},
	{label: "Effects"},
	{"Projector", "projector", `type = "sphere", size = 2, edge_fade = 0.8`, 0},
	{"Decal", "decal", `color = "#d9482b", edge_fade = 0.1`, 0},
	{"Post effect", "post_effect", `shader = "sketch", after_tone_mapping = true`, unplaced},
	{"Particles", "particles", "", 0},
	{"Collider", "collider", `type = "box"`, 0.5},
	{"Fog volume", "fog_volume", `type = "sphere", size = 3, density = 0.5`, 1},
	{label: "Things"},
	{"Model", "model", "", 0},
	{"Another scene", "include", "", 0},
	{"Camera", "camera", `name = "Camera"`, unplaced},
	{"Group", "group", "", unplaced},
	{"Material", "material", `color = "#c8c8c8"`, unplaced},
	{label: "The whole scene"},
	{"Sky", "sky", "sun = [-0.45, 0.7, 0.55]", unplaced},
	{"Fog", "fog", "density = 0.03", unplaced},
	{"Look", "look", "", unplaced},
	{"View", "view", "", unplaced},
	{"Probe grid", "probe_grid", "size = 4", 2},
	{"Reflection probe", "reflection_probe", "size = 4", 2},
	{"Baked light", "baked", "", unplaced},
	{"Layers", "layers", "", unplaced},
}

// fileUses lists the tables that name a file, with the extensions that it may have and, for TOML, its kind.
var fileUses = map[string]struct {
	use        session.Use
	extensions []string
}{
	"model": {extensions: []string{".glb", ".gltf"}}, "include": {session.SceneFile, []string{".toml"}},
	"particles": {session.ParticleFile, []string{".toml"}}, "baked": {extensions: []string{".probes"}},
}

func (e *Editor) addItems() (items []widget.Item) {
	for _, s := range starters {
		item := widget.Item{Label: s.label, Heading: s.table == ""}
		if _, needsFile := fileUses[s.table]; needsFile {
			item.Label, item.Do = s.label+"…", func() { e.chooseFile(s) }
		} else if !item.Heading && (s.table != "view" || len(e.Instance().Cameras()) > 0) {
			item.Do = func() { e.start(s, offScreen) }
		}
		items = append(items, item)
	}
	return items
}

var offScreen = mgl32.Vec2{-1, -1}

func (s starter) withFile(name string) starter {
	s.keys = "file = " + tomledit.Quoted(name)
	return s
}

func (e *Editor) chooseFile(s starter) {
	var items []widget.Item
	if s.table == "particles" {
		items = append(items, widget.Item{Label: "New particle file", Do: func() { e.start(s.withFile(e.NewParticles()), offScreen) }})
	}
	wanted := fileUses[s.table]
	for _, name := range e.Files(e.Scene, wanted.use, wanted.extensions...) {
		items = append(items, widget.Item{Label: name, Do: func() { e.start(s.withFile(name), offScreen) }})
	}
	if items == nil {
		items = []widget.Item{{Label: "There is none in the scene's folder. Drop one on the window."}}
	}
	cursor := e.ui.Tick.Input.Cursor
	e.ui.Open(widget.Menu{Under: widget.Box{X: cursor[0], Y: cursor[1]}, Items: items})
}

// start adds a table, for a point of the screen.
func (e *Editor) start(s starter, point mgl32.Vec2) {
	table := tomledit.Value("{" + s.keys + "}")
	if _, keys, _ := table.Parsed(); keys.Find("name") != nil {
		table = table.With(tomledit.Path{"name"}, tomledit.Quoted(session.Unused(keys.Find("name").Text(), " ", func(name string) bool { return e.Named(name) != session.Ref{} })))
	}
	set := func(key string, places int, v mgl32.Vec3) {
		if v.Len() > 0.005 {
			table = table.With(tomledit.Path{key}, session.Rounded(places, v[:]...))
		}
	}
	switch at, normal := e.viewport.Spot(point); {
	case s.table == "layers":
		table = `["default"]`
	case s.table == "view":
		table = table.With(tomledit.Path{"camera"}, tomledit.Quoted(e.Instance().Cameras()[0]))
	case s.table == "camera":
		set("position", 2, e.viewport.Eye().Position)
		set("rotation", 1, session.Angles(e.viewport.Eye().Rotation, mgl32.Vec3{}))
	case s.lift != unplaced:
		position := at.Add(normal.Mul(s.lift))
		if s.table == "light" && normal[1] < 0.5 { // and not in the way of the view
			position[1] += s.lift
		}
		set("position", 2, position)
		if s.table == "decal" || s.table == "projector" {
			set("rotation", 0, session.Angles(asset.At(normal.Elem()).LookingAt(mgl32.Vec3{}).Rotation, mgl32.Vec3{}))
		} else if s.label == "Spot light" || s.label == "Rectangle light" {
			set("rotation", 0, session.Angles(asset.At(position.Elem()).LookingAt(at).Rotation, mgl32.Vec3{}))
		}
	}
	e.Add(s.table, table)
	e.inGraph, e.Playing = false, e.Playing || s.table == "particles"
}

// takeDropped adds each file as what it is, where it was dropped.
func (e *Editor) takeDropped(t *engine.Tick) {
	for _, file := range t.Input.Dropped() {
		use := session.UseOf(file.FS, file.Name)
		if use == session.OtherFile {
			e.Check(fmt.Errorf("%s is not a model, an image, a sky, a scene, a graph or a particle file", path.Base(file.Name)))
			continue
		}
		name, err := e.Import(file)
		switch {
		case !e.Check(err):
		case use == session.GraphFile:
			e.Graph = e.OpenFile(e.Scene, name)
		case use == session.SkyFile:
			e.Set(e.Scene, tomledit.Path{"sky"}, tomledit.TableOf("file = "+tomledit.Quoted(name)))
		case use == session.ImageFile:
			e.start(starter{table: "decal", keys: "image = " + tomledit.Quoted(name)}, t.Input.Cursor)
		default:
			table := map[session.Use]string{session.ModelFile: "model", session.SceneFile: "include", session.ParticleFile: "particles"}[use]
			e.start(starter{table: table}.withFile(name), t.Input.Cursor)
		}
	}
}
