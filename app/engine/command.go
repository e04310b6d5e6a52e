package engine

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// ID names a draw, a light, a projector or a view from one tick to the next, so that it moves smoothly between
// them. Each kind has its own ids. Any number of commands may have the id 0, and they move in steps.
type ID uint64

// Layers is a set of up to 16 layers: layer n is bit n. A view sees what shares a layer with it, and a
// projector lands on it. Shadows are the same in all views, so a thing casts even where it is not seen.
type Layers = decalfx.Layers

// AllLayers has every layer.
const AllLayers = ^Layers(0)

func orFirst(l Layers) uint32 { return uint32(cmp.Or(l, 1)) }

// Draw shows a model, with its lights, for one tick.
type Draw struct {
	ID    ID
	Model *Model // with none, the draw only carries its children
	// Transform is in the parent's space.
	Transform asset.Transform
	// Parent, if not 0, is a draw that this tick has already made.
	Parent ID
	// Teleport puts the draw, and its children, in their new place without showing them on the way.
	// A draw that the last tick did not have, or that had another parent, does so by itself.
	Teleport bool
	// Pose may have a Mix, which the engine does not keep.
	Pose asset.Pose
	// Variant names one of the model's [asset.Model.Variants]. The first frame that shows it waits for its maps.
	Variant string
	// Copies, if not nil, draws the model's meshes at each of these places in the draw's space, all in the one
	// Pose, instead of once. A copy moves from where that of its index was in the last tick, so add and
	// drop them at the end. The engine does not keep the slice.
	Copies []asset.Transform
	// Layers defaults to the first layer.
	Layers Layers
	// Tint, which is linear, multiplies the colour, alpha and emission of the model's materials. All zeros stand for white.
	Tint mgl32.Vec4
	// Values are numbers for the materials' effects.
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
// Teleport is also a cut: the view forgets its last frames, and its automatic exposure starts afresh.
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
	// Target, if not nil, takes the picture instead of the screen, at its own resolution. The view is
	// then rendered only while a visible material or [Image] shows it, and before the view that sees
	// that. A view that sees itself sees its last frame.
	Target *asset.Target
	// Layers defaults to all.
	Layers Layers
	// AA defaults to [AATemporal].
	AA AA
	// Scale, from 0.5 to 1, draws the scene at that share of the view's width and height. [AATemporal] then
	// upscales it; without that it is only enlarged. UI and still pictures keep the full size. Default: 1.
	Scale float32
	// Skip leaves passes out.
	Skip Pass
	// Exposure, if not nil, shows radiance times 2 to this power. Default: automatic.
	Exposure *float32
	// Look steers the automatic exposure, and sets bloom, tone mapping and colour grading.
	Look  Look
	Debug Debug
}

// Area is a rectangle in shares of the screen, from its top left.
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
