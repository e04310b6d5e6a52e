package engine

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// ScreenRay returns the ray through a point of the screen, such as [Input.Cursor], and whether that lies in the view.
// The ray has the view's layers, and runs from its near plane to its far one. For a view with a Target, the point is
// in the target's pixels. A view's Parent is taken as queries find it: see [Tick.Raycast].
func (t *Tick) ScreenRay(view View, point mgl32.Vec2) (ray Ray, inside bool) {
	w, ok := t.windowOf(&view)
	if !ok {
		return ray, false
	}
	off := point.Sub(w.centre)
	through := func(depth float32) mgl32.Vec3 { return off.Mul(w.metresAPoint(depth)).Vec3(depth) }
	inWorld := func(v mgl32.Vec3) mgl32.Vec3 { return w.eye.Rotation.Rotate(mgl32.Vec3{v[0], -v[1], -v[2]}) }
	along := mgl32.Vec3{0, 0, 1}
	if w.lens.FovY != 0 {
		along = through(1)
	}
	ray = Ray{Origin: w.eye.Position.Add(inWorld(through(w.lens.Near))), Direction: inWorld(along).Normalize(), Layers: view.Layers}
	if w.lens.Far != 0 || w.lens.FovY == 0 {
		ray.Distance = (w.lens.Far - w.lens.Near) * along.Len()
	}
	return ray, w.holds(off)
}

// ScreenPoint projects a world position into a view, in the units of [Tick.ScreenRay], and reports whether it is in the
// frustum. For a position outside it, even behind the camera, the result still lies in the direction to turn towards.
func (t *Tick) ScreenPoint(view View, world mgl32.Vec3) (point mgl32.Vec2, inside bool) {
	w, ok := t.windowOf(&view)
	if !ok {
		return point, false
	}
	x, y, z := w.eye.Rotation.Conjugate().Rotate(world.Sub(w.eye.Position)).Elem()
	off := mgl32.Vec2{x, -y}.Mul(1 / w.metresAPoint(max(z, -z, 1e-6)))
	endless := w.lens.Far == 0 && w.lens.FovY != 0
	return w.centre.Add(off), w.holds(off) && -z >= w.lens.Near && (endless || -z <= w.lens.Far)
}

// window is a view's camera, and its place on the screen or its target.
type window struct {
	eye          asset.Transform
	lens         asset.Camera
	centre, half mgl32.Vec2
}

func (t *Tick) windowOf(v *View) (w window, ok bool) {
	rect, scale := cmp.Or(v.Area, Area{0, 0, 1, 1}).on(t.Input.Size), 1/cmp.Or(t.Input.PixelsPerPoint, 1)
	if v.Target != nil {
		rect, scale = image.Rect(0, 0, v.Target.Width, v.Target.Height), 1
	}
	half := func(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)}.Mul(scale / 2) }
	parent, ok := t.worldFromDraw(v.Parent)
	w = window{asset.Aim(parent.Mul4(v.Transform.Matrix())), orUsualLens(v.Camera), half(rect.Min.Add(rect.Max)), half(rect.Size())}
	return w, ok && !rect.Empty() && w.lens.Validate() == nil
}

func (w *window) metresAPoint(depth float32) float32 {
	if w.lens.FovY == 0 {
		return w.lens.HalfHeight / w.half[1]
	}
	return depth * float32(math.Tan(float64(w.lens.FovY)/2)) / w.half[1]
}

func (w *window) holds(off mgl32.Vec2) bool {
	return -w.half[0] <= off[0] && off[0] < w.half[0] && -w.half[1] <= off[1] && off[1] < w.half[1]
}

// worldFromDraw returns where a draw was last made, in this tick or the one before.
func (t *Tick) worldFromDraw(id ID) (m mgl32.Mat4, ok bool) {
	if m = mgl32.Ident4(); id == 0 {
		return m, true
	}
	draws, at := t.frame.draws, -1
	if now := t.draws.named.Present(id); now != nil {
		at = int(now.index)
	} else if t.last != nil {
		draws = t.last.draws
		at = slices.IndexFunc(draws, func(d placed[drawn]) bool { return d.what.id == id })
	}
	for ok = at >= 0; at >= 0; at = int(draws[at].parent) {
		m = draws[at].transform.Matrix().Mul4(m)
	}
	return m, ok
}
