package engine

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// ID identifies a draw, a light, a projector or a view across ticks, so that it can be interpolated. Each kind has its
// own IDs. Any number of commands may have ID 0, and those are not interpolated.
type ID uint64

// Layers is a set of up to 16 layers: layer n is bit n. A view sees, and a projector marks, the objects that share a
// layer with it. Shadows are the same in all views, so an object casts one even in a view that does not see it.
type Layers = decalfx.Layers

// AllLayers has every layer.
const AllLayers = ^Layers(0)

func orFirst(l Layers) uint32 { return uint32(cmp.Or(l, 1)) }

// Draw shows a model, with its lights, for one tick.
type Draw struct {
	ID    ID
	Model *Model // if nil, the draw is only a parent for others
	// Transform is in the parent's space.
	Transform asset.Transform
	// Parent, if not 0, is a draw that this tick has already made.
	Parent ID
	// Teleport moves the draw and its children without interpolation. That is automatic for a draw that is new, or has
	// changed its Parent.
	Teleport bool
	// Pose may have a Mix, which the engine does not keep.
	Pose asset.Pose
	// Variant names one of the model's [asset.Model.Variants]. The first frame that shows it waits for its textures to
	// upload.
	Variant string
	// Copies, if not nil, instances the model's meshes: they are drawn at each of these transforms, relative to the
	// draw, all in the same Pose. Each copy is interpolated from the one at the same index in the last tick, so add and
	// remove copies at the end. The engine does not keep the slice.
	Copies []asset.Transform
	// Layers defaults to the first layer.
	Layers Layers
	// Tint, which is linear, multiplies the colour, alpha and emission of the model's materials. All zeros stand for white.
	Tint mgl32.Vec4
	// Values are four numbers that the materials' effects can read, as decal_mesh().values.
	Values mgl32.Vec4
	// CopyTints and CopyValues are each empty, or as long as Copies. A copy's tint multiplies Tint, and
	// its values add to Values. The engine does not keep the slices.
	CopyTints, CopyValues []mgl32.Vec4
}

// Light shines a light for one tick. Transform, Parent and Teleport are as in [Draw].
type Light struct {
	ID        ID
	Light     asset.Light
	Transform asset.Transform
	Parent    ID
	Teleport  bool
}

// View renders what a camera sees, for one tick. Transform, Parent and Teleport are as in [Draw].
// Teleport also marks a camera cut, which resets the view's temporal history and its automatic exposure.
// Views on the screen cover each other in the order they are made.
type View struct {
	ID ID
	// Camera defaults to a field of view of 50 degrees, and a perspective camera's Near to 5 cm.
	Camera    asset.Camera
	Transform asset.Transform
	Parent    ID
	Teleport  bool
	// Area is the view's part of the screen. Default: all of it.
	Area Area
	// Target, if not nil, renders the view to a texture instead of the screen, at the target's resolution. The view is
	// then rendered only while a visible material or [Image] shows the target, and before the view that sees it. A view
	// that sees its own target gets the previous frame.
	Target *asset.Target
	// Layers defaults to all.
	Layers Layers
	// AA defaults to [AATemporal].
	AA AA
	// Scale is the render resolution, as a fraction from 0.5 to 1 of the view's width and height. [AATemporal] upscales
	// the result; otherwise it is just stretched. UI and still images keep the full resolution. Default: 1.
	Scale float32
	// Skip leaves passes out.
	Skip Pass
	// Exposure, if not nil, is a manual exposure in stops: radiance is multiplied by 2 to this power. Default:
	// automatic.
	Exposure *float32
	// Look steers the automatic exposure, and sets bloom, tone mapping and colour grading.
	Look  Look
	Debug Debug
}

// Area is a rectangle in fractions of the screen's size, from its top left.
type Area struct{ X, Y, Width, Height float32 }

func orUsualLens(c asset.Camera) asset.Camera {
	if c.HalfHeight == 0 {
		c.FovY = cmp.Or(c.FovY, mgl32.DegToRad(50))
	}
	if c.FovY != 0 {
		c.Near = cmp.Or(c.Near, 0.05)
	}
	return c
}
