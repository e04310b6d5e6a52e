package shadowatlas

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

// face is one picture of a shadow: a spot's, a side of a cube, or a cascade.
type face struct {
	origin mgl32.Vec3
	// right and up are scaled so that the field of view, without the border, runs from -1 to 1.
	right, up, forward mgl32.Vec3
	// A cascade's depth is a half less depthScale times the distance along forward. A lamp's scale is 0.
	depthScale float32
	reach      float32
}

func (f *face) parallel() bool { return f.depthScale != 0 }

// patch is a part of a face, in the units of its field of view. The zero value is empty.
type patch struct{ low, high mgl32.Vec2 }

// wholeFace takes in the widest border.
var wholeFace = patch{mgl32.Vec2{-1.125, -1.125}, mgl32.Vec2{1.125, 1.125}}

func (p *patch) empty() bool { return !(p.low[0] < p.high[0] && p.low[1] < p.high[1]) }

func (p *patch) add(other patch) {
	if p.empty() {
		*p = other
	}
	for i := range 2 {
		if other.low[i] < p.low[i] {
			p.low[i] = other.low[i]
		}
		if other.high[i] > p.high[i] {
			p.high[i] = other.high[i]
		}
	}
}

// covered returns the part of the face that a box may cover.
func (f *face) covered(b *aabb.Box) (p patch, ok bool) {
	near, far := float32(1), float32(1)
	if !f.parallel() {
		if near, far = along(b, &f.origin, &f.forward); far < lampNear {
			return patch{}, false
		}
		if near < lampNear {
			near = lampNear
		}
	}
	for i, axis := range [2]*mgl32.Vec3{&f.right, &f.up} {
		low, high := along(b, &f.origin, axis)
		if low > far*wholeFace.high[i] || high < far*wholeFace.low[i] {
			return patch{}, false // before any division
		}
		const rounding = 1e-4 // which also gives a flat box some width
		p.low[i], p.high[i] = -outermost(-low, near, far)-rounding, outermost(high, near, far)+rounding
		if !(p.low[i] < p.high[i]) {
			return patch{}, false
		}
	}
	return p, true
}

// outermost is the greatest of side/distance from near to far, but at most the face's edge.
func outermost(side, near, far float32) float32 {
	switch edge := wholeFace.high[0]; {
	case side < 0:
		return side / far
	case side < near*edge:
		return side / near
	default:
		return edge
	}
}

func (f *face) sees(b *aabb.Box) bool {
	_, ok := f.covered(b)
	return ok
}

// coveredByAll returns the patch around what some boxes of a set may cover.
func (f *face) coveredByAll(set *boxSet, boxes []*aabb.Box) (all patch) {
	if len(boxes) == 0 || !f.sees(&set.whole) {
		return all
	}
	for _, b := range boxes {
		if p, ok := f.covered(b); ok {
			all.add(p)
		}
	}
	return all
}

// seesAny reports whether any box of a set is within the face's reach, and in its view.
func (f *face) seesAny(set *boxSet) bool {
	within := func(b *aabb.Box) bool { return distance2(b, f.origin) <= f.reach*f.reach && f.sees(b) }
	if len(set.boxes) == 0 || !within(&set.whole) {
		return false
	}
	for g := range set.groups {
		if within(&set.groups[g]) {
			for i, group := 0, set.group(g); i < len(group); i++ {
				if within(&group[i]) {
					return true
				}
			}
		}
	}
	return false
}

// layout is how a tile is divided among its faces.
type layout struct{ columns, rows int }

var (
	spotLayout = layout{1, 1}
	// A cube's faces are taller than wide, so that they fill the square.
	cubeLayout = layout{3, 2}
	sunLayout  = layout{2, 2}
)

func (l layout) viewport(t Tile, index int) image.Rectangle {
	size := image.Pt(t.Size/l.columns, t.Size/l.rows)
	corner := image.Pt(t.X+index%l.columns*size.X, t.Y+index/l.columns*size.Y)
	return image.Rectangle{corner, corner.Add(size)}
}

// draw returns the geometry of a draw of a patch.
func (f *face) draw(viewport image.Rectangle, p patch) Draw {
	half := mgl32.Vec2{float32(viewport.Dx()) / 2, float32(viewport.Dy()) / 2}
	inner := half.Sub(mgl32.Vec2{border, border})
	d := Draw{Viewport: viewport, Origin: f.origin, Sun: f.parallel()}
	d.Scissor = image.Rect(
		int(half[0]+p.low[0]*inner[0])-1, int(half[1]-p.high[1]*inner[1])-1,
		int(half[0]+p.high[0]*inner[0])+2, int(half[1]-p.low[1]*inner[1])+2,
	).Add(viewport.Min).Intersect(viewport)
	depth, w := mgl32.Vec4{3: lampNear}, f.forward.Vec4(0)
	if f.parallel() {
		depth, w = f.forward.Mul(-f.depthScale).Vec4(0.5), mgl32.Vec4{3: 1}
	}
	d.ClipFromRelative = mgl32.Mat4FromRows(f.right.Mul(inner[0]/half[0]).Vec4(0), f.up.Mul(inner[1]/half[1]).Vec4(0), depth, w)

	s, x, y := d.Scissor.Sub(viewport.Min), f.right.Vec4(0), f.up.Vec4(0)
	across := func(texel int) float32 { return (float32(texel) - half[0]) / inner[0] }
	down := func(texel int) float32 { return (half[1] - float32(texel)) / inner[1] }
	d.Frustum = camera.Frustum{
		x.Sub(w.Mul(across(s.Min.X))), w.Mul(across(s.Max.X)).Sub(x), y.Sub(w.Mul(down(s.Max.Y))), w.Mul(down(s.Min.Y)).Sub(y),
		w, {3: 1},
	}
	if f.reach < math.MaxFloat32 {
		d.Frustum[5] = f.forward.Mul(-1).Vec4(f.reach)
	}
	for i, plane := range d.Frustum {
		if length := plane.Vec3().Len(); length > 0 {
			d.Frustum[i] = plane.Mul(1 / length)
			d.Frustum[i][3] -= d.Frustum[i].Vec3().Dot(f.origin)
		}
	}
	return d
}
