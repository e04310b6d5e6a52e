package scenefile

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

var passes = map[string]engine.Pass{"deferred": engine.PassDeferred, "forward": engine.PassForward, "post": engine.PassPost, "ui": engine.PassUI}

// nameTargets makes the pictures of off-screen views, which materials need before the views' cameras exist.
func (r *reader) nameTargets(views value) {
	for _, item := range views.list("a list of tables; begin each with [[view]]") {
		t := item.table()
		if name := t.peek("name"); name.Present() {
			if r.targets[name.text()] != nil {
				name.fail("another view is named %.60q", name.text())
			}
			r.targets[name.text()] = &asset.Target{Name: name.text()}
		}
	}
}

func (r *reader) cameras() map[string]script.Camera {
	cameras := map[string]script.Camera{}
	for _, c := range r.scene.Cameras() {
		cameras[c.Lens.Name] = c
	}
	return cameras
}

func (r *reader) readViews(views value) {
	cameras := r.cameras()
	for t := range views.tables() {
		var view script.View
		view.From, _ = lookUp(t.need("camera"), "camera", cameras)
		if name, area := t.get("name"), t.get("area"); name.text() != "" {
			area.refuse("a view has an area on the screen, or a name to be off screen, not both")
			view.Target = r.targets[name.text()]
			view.Target.Width, view.Target.Height = resolution(t.need("resolution"))
		} else {
			t.get("resolution").refuse("a view with a resolution is off screen, and needs a name for materials to show it by")
			view.View = r.scene.ScreenView
			a := area.rectangle("the screen")
			view.Area = engine.Area{X: a[0], Y: a[1], Width: a[2], Height: a[3]}
		}
		view.Layers = engine.Layers(r.layers.choose(t.get("layers")))
		for _, pass := range startingFrom(t.get("skip"), "%s", passes).list(`a list of passes, such as ["post"]`) {
			view.Skip |= choice(pass, passes, 0)
		}
		r.look(t, &view.View)
		if r.scene.Views = append(r.scene.Views, view); len(r.scene.Views) > limits.SceneViews {
			t.fail("the scene has more than the limit of %d views", limits.SceneViews)
		}
	}
}

func resolution(v value) (width, height int) {
	size := []float32{1, 1}
	v.usually(640, 360).noting(func(f *schema.Field) { f.Whole = true }).numbers(size, span{1, limits.PictureSide, fmt.Sprint("from 1 to the limit of ", limits.PictureSide, " pixels")}, "[width, height]")
	switch width, height = int(size[0]), int(size[1]); {
	case float32(width) != size[0] || float32(height) != size[1]:
		v.fail("%vx%v is not in whole pixels", size[0], size[1])
	case width*height > limits.PicturePixels:
		v.fail("%dx%d is past the limit of %d pixels", width, height, limits.PicturePixels)
	}
	return width, height
}
