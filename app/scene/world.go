package scene

import (
	"cmp"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/kept"
)

// FirstID and all ids above it belong to the [World]. A game keeps its own below.
const FirstID engine.ID = 1 << 63

// World holds a game's scenes, so that they share IDs, layers and the sky. Use one World per engine.
type World struct {
	// NoSky leaves out the scenes' skies and their suns, for a game that has its own.
	NoSky bool

	engine    *engine.Engine
	scenes    []*Scene
	instances []*Instance
	layers    layerTable
	fault     error

	ids, effectIDs engine.ID // how many have been given out
	byDraw         map[engine.ID]*Thing
	byPlacement    map[*engine.Placement]*Thing
	// spare has the placements of things that have been replaced, for their heirs to take in the next Play.
	spare map[look][]*engine.Placement
	// frees wait for the next Play, since the tick under way may have drawn what they free.
	frees []func()

	played      uint64          // the last tick's index, plus 1
	settings    engine.Settings // as that began
	mixes       kept.Mixes
	views       []sceneView
	environment environment
}

// NewWorld returns a world with nothing in it.
func NewWorld(e *engine.Engine) *World {
	return &World{engine: e, byDraw: map[engine.ID]*Thing{}, byPlacement: map[*engine.Placement]*Thing{}}
}

// Play draws every instance at its Time, and then advances their clocks. Call it once in each tick, after the game has
// made its changes. It also renders the given views, as [engine.Tick.View] would, and adds the post effects that name
// their cameras.
//
// It fails if a scene that is placed could not be loaded at all, or if [World.Layer] has run out.
func (w *World) Play(t *engine.Tick, views ...engine.View) error {
	w.settings = t.Settings
	for _, s := range w.scenes {
		s.watch(t.Time)
		s.advance()
		s.freeRetired(false)
	}
	w.free()
	w.mixes.Reset()
	w.played, w.views = t.Index+1, w.views[:0]
	fault := w.fault
	for _, in := range w.instances {
		if in.content == nil {
			fault = cmp.Or(fault, in.scene.err)
		}
		in.settle()
	}
	w.removeSpare()
	w.playEnvironment(t)
	for _, in := range w.instances {
		in.play(t)
	}
	for _, view := range views {
		t.View(view)
		w.views = append(w.views, sceneView{id: view.ID, camera: view.Camera.Name})
	}
	w.playEffects(t)
	return fault
}

// Thing returns the thing that a query has hit, or nil if that belongs to no scene.
func (w *World) Thing(hit engine.Hit) *Thing {
	if hit.Placement != nil {
		return w.byPlacement[hit.Placement]
	}
	return w.byDraw[hit.Draw]
}

// Release unloads every scene at once, for a game that will not play the world again. Call it before the tick's
// Play or in its place. It leaves the tick's sky, fog and probes as they are.
func (w *World) Release() {
	for len(w.scenes) > 0 {
		w.scenes[0].Unload()
	}
	w.removeSpare()
	w.free()
}

func (w *World) free() {
	for _, free := range w.frees {
		free()
	}
	w.frees = nil
}

// id gives out an id the first time, and returns it.
func (w *World) id(id *engine.ID) engine.ID {
	if *id == 0 {
		w.ids++
		*id = FirstID + w.ids
	}
	return *id
}
