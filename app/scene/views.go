package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// camera is one of an instance's.
type camera struct {
	script.Tracker
	thing   *Thing
	segment int // as last played
}

// view is one of an instance's. Its camera is nil if the scene has none.
type view struct {
	script.View
	camera *camera
}

// viewName tells an instance's views apart from one reload to the next: the file's by number, and others by camera.
type viewName struct {
	number int
	camera string
}

// sceneView is a view that this tick has. One on the screen has no scene.
type sceneView struct {
	id     engine.ID
	camera string
	scene  *Scene
}

func (in *Instance) bindViews(handles map[*script.Thing]*Thing) {
	for _, c := range in.content.Cameras() {
		in.cameras = append(in.cameras, &camera{Tracker: script.Tracker{Camera: c}, thing: handles[c.Thing]})
	}
	bound := func(written script.View) view {
		v := view{View: written}
		if i := slices.IndexFunc(in.cameras, func(c *camera) bool { return c.Thing == v.From.Thing && c.Node == v.From.Node }); i >= 0 {
			v.camera = in.cameras[i]
		}
		v.ID = in.viewID(viewName{number: len(in.screen) + len(in.offScreen)})
		return v
	}
	for _, written := range in.content.Screen() {
		in.screen = append(in.screen, bound(written))
	}
	for _, written := range in.content.Views {
		if written.Target != nil {
			in.offScreen = append(in.offScreen, bound(written))
		}
	}
}

func (in *Instance) viewID(name viewName) engine.ID {
	id := in.viewIDs[name]
	in.viewIDs[name] = in.scene.world.id(&id)
	return id
}

// Cameras lists the names that [Instance.View] takes.
func (in *Instance) Cameras() (names []string) {
	for _, c := range in.cameras {
		names = append(names, c.Lens.Name)
	}
	return names
}

// View returns the view through the named camera at Time, for [World.Play] or [engine.Tick.ScreenRay]. It is the file's
// first on-screen view that uses this camera, or else a full-screen view with the file's [engine.Look].
func (in *Instance) View(name string) (_ engine.View, found bool) {
	i := slices.IndexFunc(in.cameras, func(c *camera) bool { return c.Lens.Name == name })
	if i < 0 {
		return engine.View{}, false
	}
	if k := slices.IndexFunc(in.screen, func(v view) bool { return v.camera == in.cameras[i] }); k >= 0 {
		return in.view(&in.screen[k]), true
	}
	v := view{script.View{View: in.content.ScreenView}, in.cameras[i]}
	v.ID = in.viewID(viewName{camera: name})
	return in.view(&v), true
}

// Views returns the file's on-screen views at Time. If the file has none, it returns one through the first camera, or
// else from the origin. There are none until the scene is ready. Off-screen views are rendered automatically.
func (in *Instance) Views() (views []engine.View) {
	for i := range in.screen {
		views = append(views, in.view(&in.screen[i]))
	}
	return views
}

func (in *Instance) view(written *view) engine.View {
	v, c := written.View.View, written.camera
	if v.Teleport = in.Jumps(); c == nil {
		v.Transform = script.Unscaled(in.root.Transform())
		return v
	}
	var pose asset.Pose
	if c.Node != script.NoNode && !c.thing.changes.model.set {
		pose = c.thing.pose(in.Time)
	}
	v.Camera, v.Transform = c.At(in.Time, pose)
	v.Teleport = v.Teleport || c.Thing.At(in.Time).Segment != c.segment
	return v
}

func (in *Instance) playViews(t *engine.Tick) {
	w := in.scene.world
	for i := 0; i < len(in.offScreen) && !in.root.hidden; i++ {
		v := in.view(&in.offScreen[i])
		t.View(v)
		w.views = append(w.views, sceneView{v.ID, v.Camera.Name, in.scene})
		if caption, line := in.offScreen[i].Caption, float32(v.Target.Height)/13; caption != "" {
			t.Text(engine.Text{View: v.ID, Position: mgl32.Vec2{0.8 * line, 0.5 * line}, Text: caption, Size: line, Mono: true})
		}
	}
	for _, c := range in.cameras {
		c.segment = c.thing.now.Segment
	}
}

// playEffects makes each scene's post effects once, however often it is placed.
func (w *World) playEffects(t *engine.Tick) {
	for _, in := range slices.Backward(w.instances) { // so that the first wins where they share a material
		in.playEffectParams(t)
	}
	for _, in := range w.instances {
		if in.content == nil || in.root.hidden || in.scene.effected == w.played {
			continue
		}
		in.scene.effected = w.played
		for _, effect := range in.content.PostEffects {
			if effect.Move != nil {
				effect.Params = effect.Move.At(in.seconds, script.State{Params: effect.Params}).Params
			}
			if effect.Cameras == nil {
				t.PostEffect(effect.PostEffect)
				continue
			}
			for _, v := range w.views {
				if effect.View = v.id; (v.scene == nil || v.scene == in.scene) && slices.Contains(effect.Cameras, v.camera) {
					t.PostEffect(effect.PostEffect)
				}
			}
		}
	}
}

func (in *Instance) playEffectParams(t *engine.Tick) {
	if in.content == nil || in.root.hidden {
		return
	}
	for m, motions := range in.content.EffectMotions {
		for i, motion := range motions {
			if motion != nil {
				t.EffectParams(engine.EffectParams{Material: m, Effect: i, Params: motion.At(in.seconds, script.State{Params: m.Effects[i].Params}).Params})
			}
		}
	}
}
