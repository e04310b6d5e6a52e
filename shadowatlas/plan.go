package shadowatlas

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

// Frame gives the planner the cameras, and the changes to shadow casters since the last plan.
//
// You decide whether each caster is static (a still) or dynamic (a mover). Stills are cached in the static half, and
// movers are drawn over a copy of that. A caster that animates in place should be a mover.
type Frame struct {
	// Views are the cameras of this frame. Plan.Suns follows their order.
	Views []View
	// Scene is a box around every caster. If it is empty or not finite, nothing has a shadow.
	Scene aabb.Box
	// Tight is Scene without the casters whose bounds are very loose, such as particles. It is used to estimate the
	// length of shadows, and so how often a rotating sun's must be redrawn. Default: Scene.
	Tight aabb.Box
	// Movers has a box around each mover, where it is now.
	Movers []aabb.Box
	// StillsChanged and MoversChanged have a box for each place where such a caster appeared, vanished or changed. For
	// a caster that moved, or switched between still and mover, list both its old box and its new one.
	StillsChanged, MoversChanged []aabb.Box
	// Redraw ignores the cache, and draws every tile again. The result is the same.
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
	// Draws has the static half's draws first. The planner assumes that you carry them all out.
	Draws []Draw
	// Changed lists the indices of the lamps whose [Planner.Word] has changed.
	Changed []int
	// Suns has the cascades of each view and sun, as Suns[view][sun].
	Suns  [][]Cascades
	Stats Stats
}

// Stats says how full the atlas is.
type Stats struct {
	// StaticUsed and DynamicUsed are the fraction of each half that is allocated, from 0 to 1.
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

// Draw updates part of one face of a tile. That part is cleared to a depth of 0, or restored from the static half, and
// then the casters are drawn. Depth is reversed.
type Draw struct {
	Half Half
	// Viewport is the face, and Scissor the part of it to update. Both are in texels.
	Viewport, Scissor image.Rectangle
	// Restore means to copy from the static half instead of clearing. The source is Scissor offset by From.
	Restore bool
	From    image.Point
	// Casters is the kinds of caster to draw. It may be empty.
	Casters Casters
	// Sun means that the projection is orthographic and starts outside every caster, so closed meshes need only their
	// front faces.
	Sun bool
	// Frustum bounds everything that can appear within Scissor. Cull casters against it.
	Frustum camera.Frustum
	// Origin is subtracted from a world position, and ClipFromRelative transforms the result to clip space. That keeps
	// precision far from the world's origin.
	Origin           mgl32.Vec3
	ClipFromRelative mgl32.Mat4
}
