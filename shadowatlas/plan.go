package shadowatlas

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

// Frame tells the planner what is looked at, and what the casters did since the last plan.
//
// A caster is still or a mover, as the host likes. Stills are cached in the static half, and movers
// are drawn over a copy of that. A caster that animates in place is best made a mover.
type Frame struct {
	// Views are the cameras of this frame. Plan.Suns follows their order.
	Views []View
	// Scene is a box around every caster. If it is empty or not finite, nothing has a shadow.
	Scene aabb.Box
	// Tight is Scene without the casters whose boxes are far too large, as those of particles are. It says
	// how long shadows get, and so how closely they must follow a turning sun. Default: Scene.
	Tight aabb.Box
	// Movers has a box around each mover, where it is now.
	Movers []aabb.Box
	// StillsChanged and MoversChanged have a box for each place where such a caster appeared, vanished or
	// changed. One that moves, or goes from one kind to the other, vanishes and appears.
	StillsChanged, MoversChanged []aabb.Box
	// Redraw draws every tile anew. It must not change the picture.
	Redraw bool
}

// View is a camera that will be rendered. One that is not finite sees nothing.
type View struct {
	// ID names the view from one plan to the next.
	ID     uint64
	Camera camera.View
	// Height is in pixels.
	Height int
}

func (v *View) valid() bool {
	near, _ := v.Camera.Range()
	return v.Camera.Unproject(1, 1, near).Add(v.Camera.Position()).Dot(mgl32.Vec3{}) == 0
}

// Plan is what to draw, and what shaders need to read the result. It is valid until the next.
type Plan struct {
	// Draws lists those of the static half first. The planner takes them all as done.
	Draws []Draw
	// Changed lists the lamps whose [Planner.Word] is not what it was.
	Changed []int
	// Suns has, for each of the frame's views, each sun's cascades by the sun's index.
	Suns  [][]Cascades
	Stats Stats
}

// Stats says how full the atlas is.
type Stats struct {
	// StaticUsed and DynamicUsed are the share of each half that tiles take.
	StaticUsed, DynamicUsed float32
	// Shrunk counts the dynamic tiles that are smaller than the views call for, Faded the shadows that are
	// being faded out, and Dropped the lights in view that got no dynamic tile though they need one.
	Shrunk, Faded, Dropped int
	// Postponed counts the draws that the budget left for later.
	Postponed int
}

// Casters is a set of kinds of caster.
type Casters uint8

// The kinds of caster.
const (
	Stills Casters = 1 << iota
	Movers
)

// Draw renews part of one face of a tile: it is cleared to a depth of 0 or restored, and then the
// casters are drawn. Depth is reversed.
type Draw struct {
	Half Half
	// Viewport is the face, and Scissor the part of it to renew.
	Viewport, Scissor image.Rectangle
	// Restore says to start from the static half's texels at Scissor moved by From.
	Restore bool
	From    image.Point
	// Casters may be none.
	Casters Casters
	// Sun says that the projection is parallel, and outside every caster: closed ones need only their front faces.
	Sun bool
	// Frustum holds all that can show within Scissor.
	Frustum camera.Frustum
	// ClipFromRelative takes a position less Origin, which keeps it precise far from the world's.
	Origin           mgl32.Vec3
	ClipFromRelative mgl32.Mat4
}
