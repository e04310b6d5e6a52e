package capture

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu/camera"
)

const (
	// viewSide, in pixels, gives a sun a cascade of 1024 texels, and clusters 16 tiles a side.
	viewSide = 256
	// leastShadowMargin is how far beyond the probes shadows reach at least, in metres.
	leastShadowMargin = 16
)

// Aim returns a view that looks down on the whole scene, and is never drawn. Captures use its clusters
// and shadows, so every light shines in them wherever the cameras look. Scene is the box around all that
// is drawn, and probes the box around the probes.
func (p *Pass) Aim(scene, probes asset.Box) *frame.View {
	if p.visible == nil {
		p.view = frame.Own(p.scope, frame.Must(frame.NewView(p.scope.Device(), p.scene.Layouts.View)))
		p.visible = frame.Must(p.scene.Culler.NewList())
	}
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
	v := p.view
	v.View, v.Size = command.View{ID: gpuscene.ProbeViewID, Rect: image.Rect(0, 0, viewSide, viewSide)}, image.Pt(viewSide, viewSide)
	v.Eye, v.Steady = lookingDownOn(scene), lookingDownOn(shadowed)
	v.Transform.Position = v.Eye.Position()
	return v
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
