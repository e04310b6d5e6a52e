package viewport

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/app/widget"
)

// known is what has been worked out about the scene that is shown.
type known struct {
	content *script.Scene
	markers []marker
	bounds  map[*asset.Model]asset.Box
}

// marker stands for a table that draws no surface.
type marker struct {
	session.Ref
	icon icon.Icon
}

func (p *Panel) know() {
	s, k := p.Session, &p.known
	if k.content == s.Content() {
		return
	}
	k.content, k.markers = s.Content(), k.markers[:0]
	if k.bounds == nil || len(k.bounds) > 2*len(k.content.Things) {
		k.bounds = map[*asset.Model]asset.Box{}
	}
	for _, entry := range s.Entries() {
		if entry.Table != "shape" && entry.Table != "model" && entry.Table != "material" {
			k.markers = append(k.markers, marker{entry.Ref, icon.Of[entry.Table]})
		}
	}
}

// extent returns the box around a table, in its own space.
func (p *Panel) extent(r session.Ref) asset.Box {
	if thing, _ := p.Session.Thing(r); thing != nil && thing.Model != nil {
		if _, known := p.known.bounds[thing.Model]; !known {
			p.known.bounds[thing.Model] = thing.Model.Bounds(asset.Pose{})
		}
		if box := p.known.bounds[thing.Model]; box.Finite() {
			return box
		}
	}
	half := p.Session.Vector(r, "size", 1).Mul(0.5)
	return asset.Box{Min: half.Mul(-1), Max: half}
}

// With more markers than these, they are drawn without their outlines, then without icons, and then not at all. The
// first limit also applies to selected things.
const mostShapes, mostIcons, mostDots = 24, 100, 2000

// drawMarkers returns the one under the mouse, or the zero Ref.
func (p *Panel) drawMarkers() (under session.Ref) {
	ui, shown, nearest := p.UI, 0, float32(12)
	for _, m := range p.known.markers {
		position, placed := p.Session.Position(m.Ref)
		at, ahead := p.lens.point(position)
		if !placed || !ahead || !p.lens.box.Contains(at) || p.lens.depth(position) < 4*p.lens.view.Camera.Near {
			continue
		}
		ink, away := ui.Theme.Text, at.Sub(ui.Tick.Input.Cursor).Len()
		if away < nearest {
			under, nearest = m.Ref, away
		}
		if p.Session.Selected(m.Ref) {
			ink = ui.Theme.Accent
		} else if len(p.known.markers) <= mostShapes && m.Table != "light" {
			p.drawShape(m.Ref, widget.Faded(ink, 0.22), 1)
		}
		if shown++; shown <= mostIcons {
			box := widget.Box{X: at[0] - 11, Y: at[1] - 11, W: 22, H: 22}
			ui.Name("marker "+m.Table+m.Key, box)
			ui.Dot(at, 11, widget.Faded(ui.Theme.Well, 0.7))
			m.icon.Draw(ui, box, ink)
		} else if shown <= mostDots {
			ui.Dot(at, 2, ink)
		}
	}
	return under
}

func (p *Panel) drawSelection() {
	selection := p.Session.Selection()
	for _, r := range selection[max(len(selection)-2*mostShapes, 0):] {
		p.drawShape(r, widget.Faded(p.UI.Theme.Accent, 0.9), 1.25)
	}
}

// pen draws in a thing's space.
type pen struct {
	lens  *lens
	world mgl32.Mat4
	ink   mgl32.Vec4
	width float32
}

func (p pen) lines(points ...mgl32.Vec3) {
	for i := range points {
		points[i] = p.world.Mul4x1(points[i].Vec4(1)).Vec3()
	}
	p.lens.stroke(p.ink, p.width, points...)
}

func (p pen) rectangle(x, y, z float32) {
	p.lines(mgl32.Vec3{-x, -y, z}, mgl32.Vec3{x, -y, z}, mgl32.Vec3{x, y, z}, mgl32.Vec3{-x, y, z}, mgl32.Vec3{-x, -y, z})
}

// frustum joins two rectangles, each given by a corner.
func (p pen) frustum(a, b mgl32.Vec3) {
	p.rectangle(a.Elem())
	p.rectangle(b.Elem())
	for _, sign := range [...]mgl32.Vec2{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		p.lines(mgl32.Vec3{sign[0] * a[0], sign[1] * a[1], a[2]}, mgl32.Vec3{sign[0] * b[0], sign[1] * b[1], b[2]})
	}
}

func (p pen) ball(radii mgl32.Vec3) {
	for i := range axes {
		p.lines(circle(mgl32.Vec3{}, axes[i].Mul(radii[i]), axes[(i+1)%3].Mul(radii[(i+1)%3]))...)
	}
}

func (p pen) arrow(from, length float32) {
	tip := from - length
	p.lines(mgl32.Vec3{0, 0, from}, mgl32.Vec3{0, 0, tip})
	p.lines(mgl32.Vec3{-0.1 * length, 0, tip + 0.2*length}, mgl32.Vec3{0, 0, tip}, mgl32.Vec3{0.1 * length, 0, tip + 0.2*length})
}

func (p *Panel) drawShape(r session.Ref, ink mgl32.Vec4, width float32) {
	pose, placed := p.Session.Pose(r)
	if !placed || slices.Contains([]string{"group", "include", "particles"}, r.Table) || p.Through && r.Table == "camera" {
		return
	}
	thing, _ := p.Session.Thing(r)
	draw, unit := pen{&p.lens, script.Unscaled(pose.World).Matrix(), ink, width}, 70*p.lens.metresAPoint(pose.World.Position)
	switch {
	case r.Table == "light":
		drawLight(draw, thing.Light, unit)
		return
	case r.Table == "camera":
		half := func(depth float32) mgl32.Vec3 {
			height := thing.Camera.HalfHeight + depth*float32(math.Tan(float64(thing.Camera.FovY)/2))
			return mgl32.Vec3{height * 16 / 9, height, -depth}
		}
		draw.frustum(half(0), half(min(unit, 1)))
		return
	}
	box, kind := p.extent(r), p.Session.Scene.Find(r.Path().To("type")...).Text()
	half := box.Size().Mul(0.5)
	switch draw.world = pose.World.Matrix().Mul4(mgl32.Translate3D(box.Centre().Elem())); {
	case r.Table == "collider" && kind == "plane":
		draw.world = script.Unscaled(pose.World).Matrix().Mul4(mgl32.HomogRotate3DX(math.Pi / 2))
		draw.rectangle(unit, unit, 0)
		draw.arrow(0, unit/2)
	case r.Table != "shape" && kind == "sphere":
		draw.ball(half)
	default:
		draw.frustum(half, mgl32.Vec3{half[0], half[1], -half[2]})
	}
	if r.Table == "projector" || r.Table == "decal" {
		draw.arrow(half[2], half[2]/2)
	}
}

// drawLight is given a length that looks the same from any distance.
func drawLight(draw pen, l *asset.Light, unit float32) {
	switch reach := cmp.Or(l.Range, 2*unit); l.Kind {
	case asset.Point:
		draw.ball(mgl32.Vec3{1, 1, 1}.Mul(cmp.Or(l.Range, l.Radius, unit/4)))
	case asset.Spot:
		for _, angle := range [...]float32{l.InnerCone, l.OuterCone} {
			sin, cos := math.Sincos(float64(angle))
			rim := circle(axes[2].Mul(-reach*float32(cos)), axes[0].Mul(reach*float32(sin)), axes[1].Mul(reach*float32(sin)))
			for i := 0; i < len(rim)-1 && angle == l.OuterCone; i += len(rim) / 4 {
				draw.lines(mgl32.Vec3{}, rim[i])
			}
			draw.lines(rim...)
		}
	case asset.Tube:
		draw.frustum(mgl32.Vec3{l.Length / 2, l.Radius, l.Radius}, mgl32.Vec3{l.Length / 2, l.Radius, -l.Radius})
	default:
		draw.rectangle(l.Width/2, l.Height/2, 0)
		draw.arrow(0, 1.5*unit)
	}
}
