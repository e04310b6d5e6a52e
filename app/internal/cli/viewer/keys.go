package viewer

import (
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

// stepSeconds is how far the keys that step through time go.
const stepSeconds = 1.0 / 30

// obey does what the keys ask for, other than steering.
func (v *Viewer) obey(t *engine.Tick) {
	pressed, step := t.Input.Pressed, 1
	if t.Input.Held(engine.KeyShift) {
		step = -1
	}
	if pressed('H') || pressed(engine.KeyF1) || pressed(engine.KeyEscape) && v.showHelp {
		v.showHelp = !v.showHelp
	}
	if pressed('I') {
		v.showStats, v.meter = !v.showStats, meter{}
	}
	if pressed('F') {
		v.frame(t)
	}
	if pressed('C') {
		v.nextCamera(t, step)
	}
	if pressed('V') {
		v.options.Debug, _ = cycle(debugViews(), v.options.Debug, step)
	}
	if pressed('G') {
		v.switchGI(t)
	}
	if pressed('L') {
		v.options.Quality, _ = cycle(qualities, v.options.Quality, step)
		v.toast.show(t, "Quality: "+v.options.Quality.String())
	}
	if pressed('N') {
		v.nextClip(t, step)
	}
	if pressed('M') {
		v.nextVariant(t, step)
	}
	if pressed(engine.KeySpace) {
		v.paused = !v.paused
	}
	if pressed(',') {
		v.paused, v.seconds = true, v.seconds-stepSeconds
	}
	if pressed('.') {
		v.paused, v.seconds = true, v.seconds+stepSeconds
	}
	if pressed('P') {
		v.shutter.release(t)
	}
	if pressed('R') && len(v.requests) == 0 {
		v.requests <- struct{}{}
	}
}

// cycle returns the item some steps on from another, and says where in the list it is.
func cycle[T comparable](list []T, from T, step int) (to T, place string) {
	at := (slices.Index(list, from) + step + len(list)) % len(list)
	return list[at], fmt.Sprintf("%d of %d", at+1, len(list))
}

var qualities = []engine.Quality{engine.QualityAuto, engine.QualityHighest, engine.QualityHigh, engine.QualityMedium, engine.QualityLow, engine.QualityLowest}

func debugViews() (views []engine.Debug) {
	for view := engine.DebugNone; view <= engine.DebugDecals; view++ {
		views = append(views, view)
	}
	return views
}

// switchGI goes between off and the source that the viewer began with.
func (v *Viewer) switchGI(t *engine.Tick) {
	switch first := v.config.Options.GI; {
	case v.options.GI != engine.GIOff:
		v.options.GI = engine.GIOff
	case first != engine.GIOff:
		v.options.GI = first
	default:
		v.options.GI = engine.GITraced
	}
	v.refining = refining{began: t.Time}
	v.toast.show(t, "Indirect light: "+v.options.GI.String())
}

func (v *Viewer) frame(t *engine.Tick) {
	from, box := v.shot(t), v.bounds()
	yaw, pitch := angles(from.Transform)
	to := stage.Framing(box, v.scene.Aspect(t.Input.Size), from.Transform.Turned(yaw, pitch).Rotation)
	v.free = newFreeCamera(to, box)
	v.free.glideFrom(from)
}

// nextCamera first goes back to the camera that the user has moved away from.
func (v *Viewer) nextCamera(t *engine.Tick, step int) {
	if v.free != nil {
		v.free, v.options.Free, step = nil, nil, 0
	}
	cameras := unique(v.scene.Cameras())
	if len(cameras) == 0 {
		v.toast.show(t, "The scene has no cameras")
		return
	}
	name, place := cycle(cameras, v.shot(t).Camera.Name, step)
	v.options.Camera = name
	v.toast.show(t, fmt.Sprintf("Camera %s: %s", place, name))
}

// unique drops repeated names, of which only the first can be chosen.
func unique(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) (repeated bool) {
		repeated, seen[name] = seen[name], true
		return repeated
	})
}

func (v *Viewer) clips() (names []string) {
	for _, clip := range v.scene.Clips() {
		names = append(names, clip.Name)
	}
	if len(names) > 1 {
		names = append(names, asset.AllClips)
	}
	return unique(names)
}

func (v *Viewer) nextClip(t *engine.Tick, step int) {
	clips, playing := v.clips(), v.options.Animation
	if len(clips) == 0 {
		v.toast.show(t, "The scene has no animations")
		return
	}
	for _, thing := range v.scene.Script.Things {
		if playing == "" {
			playing = thing.Animation.Clip
		}
	}
	name, place := cycle(clips, playing, step)
	v.options.Animation = name
	v.toast.show(t, fmt.Sprintf("Animation %s: %s", place, name))
}

// nextVariant comes round to the scene's own materials after the last.
func (v *Viewer) nextVariant(t *engine.Tick, step int) {
	variants := v.scene.Variants()
	if len(variants) == 0 {
		v.toast.show(t, "The scene has no material variants")
		return
	}
	name, _ := cycle(slices.Concat(variants, []string{""}), v.options.Variant, step)
	v.options.Variant, v.refining = name, refining{began: t.Time}
	if name == "" {
		v.toast.show(t, "The scene's own materials")
		return
	}
	v.toast.show(t, fmt.Sprintf("Variant %d of %d: %s", slices.Index(variants, name)+1, len(variants), name))
}
