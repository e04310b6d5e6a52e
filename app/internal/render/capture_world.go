package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/camera"
)

const (
	// worldViewID is the last id, which cameras leave free.
	worldViewID = ^ID(0)
	// worldViewSide, in pixels, gives a sun a cascade of 1024 texels, and clusters 16 tiles a side.
	worldViewSide = 256
	// leastShadowMargin is how far beyond the probes shadows reach at least, in metres.
	leastShadowMargin = 16
)

// worldView looks down on the whole scene, and is never drawn. Captures use its clusters and shadows,
// so every light shines in them wherever the cameras look.
type worldView struct {
	view
	views         *views
	aimed, filled bool    // in this frame
	all           []*view // reused
}

func (w *worldView) aim(scene, probes asset.Box) error {
	if !scene.Finite() {
		scene = probes
	}
	// A vast ground plane must not take the texels of the sun's one cascade.
	size, shadowed := probes.Size(), scene
	margin := max(size[0], size[1], size[2], leastShadowMargin)
	for axis := range 3 {
		shadowed.Min[axis] = mgl32.Clamp(probes.Min[axis]-margin, scene.Min[axis], scene.Max[axis])
		shadowed.Max[axis] = mgl32.Clamp(probes.Max[axis]+margin, scene.Min[axis], scene.Max[axis])
	}
	w.View = View{ID: worldViewID, Rect: image.Rect(0, 0, worldViewSide, worldViewSide)}
	w.camera, w.steady = lookingDownOn(scene), lookingDownOn(shadowed)
	w.Transform.Position = w.camera.Position()
	if w.scope == nil {
		if err := w.views.create(&w.view); err != nil {
			return err
		}
	}
	w.aimed = true
	return nil
}

// lookingDownOn returns an orthographic camera that sees a little more than a box.
func lookingDownOn(box asset.Box) camera.View {
	size, centre := box.Size(), box.Centre()
	slack := max(size.Len()/64, centre.Len()/(1<<16), 1e-3)
	half := size.Mul(0.5).Add(mgl32.Vec3{slack, slack, slack})
	down := mgl32.Mat3FromRows(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, -1}, mgl32.Vec3{0, 1, 0}).Mat4()
	return camera.View{
		ViewFromWorld: down.Mul4(mgl32.Translate3D(-centre[0], -centre[1]-half[1], -centre[2])),
		ClipFromView:  camera.Orthographic(half[0], half[2], 0, 2*half[1], camera.Reversed),
	}
}

// after returns the views that need shadows in this frame: the cameras', then this one if it is aimed.
func (w *worldView) after(cameras []*view) []*view {
	if !w.aimed {
		return cameras
	}
	w.all = append(append(w.all[:0], cameras...), &w.view)
	return w.all
}

// fill readies the view for shading, once a frame.
func (w *worldView) fill(rec *recording) error {
	if w.filled {
		return nil
	}
	w.filled = true
	if err := w.views.begin(rec, &w.view); err != nil {
		return err
	}
	return w.views.fillClusters(rec, &w.view)
}

func (w *worldView) submitted() {
	if w.filled {
		w.clusters.Submitted()
	}
	w.aimed, w.filled = false, false
}

// Release lets a scope adopt the view.
func (w *worldView) Release() { w.release() }
