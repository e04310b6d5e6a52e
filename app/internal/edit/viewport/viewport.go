// Package viewport is the panel that shows the scene, in which things are picked and moved.
package viewport

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/app/widget"
)

// Tool is what handles do.
type Tool uint8

// The tools.
const (
	Move Tool = iota
	Turn
	Scale
)

// Panel has a camera of its own.
type Panel struct {
	Session *session.Session
	UI      *widget.UI
	// Grid is [GridModel], on the engine.
	Grid *engine.Model

	Tool Tool
	// Snap moves by steps. Local aligns handles with the thing, and Bare leaves out all that is not the scene's own.
	Snap, Local, Bare bool
	// Through looks through the selected camera, or else the scene's own.
	Through bool

	orbit  orbit
	placed bool
	lens   lens
	drag   *drag
	known  known
}

const viewID = 1

// Draw draws the panel, and returns the view to play the scene with.
func (p *Panel) Draw(box widget.Box) engine.View {
	ui := p.UI
	p.know()
	tools := widget.Box{X: box.X + 8, Y: box.Y + 8, W: 2*toolMargin + 8*toolSide + 2*toolGap, H: toolSide + 2*toolMargin}
	var touch widget.Touch
	ui.Inert(ui.Hover(tools), func() { touch = ui.Touch(box, "viewport") })
	p.steer(box, touch)
	view := p.view(box)
	p.lens = lens{ui, view, box}
	ui.Clip(box, func() {
		if !p.Bare {
			p.drawGrid()
			marked := p.drawMarkers()
			p.drawSelection()
			p.drawHandles(touch)
			p.pick(touch, marked)
		} else {
			p.pick(touch, session.Ref{})
		}
		p.drawTools(tools)
	})
	return view
}

func (p *Panel) view(box widget.Box) engine.View {
	in, screen := p.Session.Instance(), p.UI.Screen()
	view := in.Views()[0]
	if thing, _ := p.Session.Thing(p.Session.Current()); p.Through && thing != nil && thing.Camera != nil {
		view.Camera, view.Transform = *thing.Camera, script.Unscaled(thing.At(in.Time).Transform)
	}
	if p.Through = p.Through && len(in.Cameras()) > 0; !p.Through {
		view.Camera = asset.Camera{Name: view.Camera.Name, FovY: fovY, Near: min(0.05, p.orbit.distance/100)}
		view.Transform, view.Teleport, view.Layers = p.orbit.eye(), false, 0
	}
	view.ID = viewID
	view.Area = engine.Area{X: box.X / screen.W, Y: box.Y / screen.H, Width: box.W / screen.W, Height: box.H / screen.H}
	return view
}

func (p *Panel) pick(touch widget.Touch, marked session.Ref) {
	in := &p.UI.Tick.Input
	if p.drag != nil || !touch.Click(engine.MouseLeft) {
		if touch.Released || !touch.Held {
			p.drag = nil
		}
		return
	}
	switch r := cmp.Or(marked, p.under(in.Cursor)); {
	case in.Held(engine.KeyShift) || in.Held(engine.KeyControl):
		if r != (session.Ref{}) {
			p.Session.Toggle(r)
		}
	case r == session.Ref{}:
		p.Session.Select()
	default:
		p.Session.Select(r)
	}
}

func (p *Panel) cast(point mgl32.Vec2) (engine.Ray, engine.Hit, bool) {
	ray, _ := p.UI.Tick.ScreenRay(p.lens.view, point)
	hit, found := p.UI.Tick.Raycast(ray)
	return ray, hit, found
}

// under returns the table whose surface shows at a point of the screen, or the zero Ref.
func (p *Panel) under(point mgl32.Vec2) session.Ref {
	_, hit, _ := p.cast(point)
	return p.Session.Hit(hit)
}

// Spot returns where to put something that is meant for a point of the screen, or if that is outside the panel for its middle:
// on a surface, or else on the ground.
func (p *Panel) Spot(point mgl32.Vec2) (at, normal mgl32.Vec3) {
	pointed := p.lens.box.Contains(point)
	if !pointed {
		point = p.lens.box.At(0.5, 0.5)
	}
	ray, hit, found := p.cast(point)
	if found {
		return hit.Point, hit.Normal
	}
	if x, y, z := p.orbit.pivot.Elem(); !pointed && mgl32.Abs(y) < p.orbit.distance/4 {
		return mgl32.Vec3{x, 0, z}, axes[1]
	}
	if ground, meets := onPlane(ray, mgl32.Vec3{}, axes[1]); meets && ground.Sub(ray.Origin).Len() < 3*p.orbit.distance {
		return ground, axes[1]
	}
	return ray.At(p.orbit.distance), axes[1]
}

// Eye returns where the panel looks from.
func (p *Panel) Eye() asset.Transform { return p.lens.view.Transform }

const toolSide, toolMargin, toolGap = 26, 3, 8

func (p *Panel) drawTools(box widget.Box) {
	ui := p.UI
	ui.Fill(box, widget.Faded(ui.Theme.Panel, 0.92), ui.Theme.Radius+2)
	box = box.Inset(toolMargin, toolMargin)
	for tool, tip := range [...]string{"Move (W)", "Turn (E)", "Scale (R)"} {
		if [...]icon.Icon{icon.Move, icon.Turn, icon.Scale}[tool].Button(ui, box.CutLeft(toolSide), tip, p.Tool == Tool(tool)) {
			p.Tool = Tool(tool)
		}
	}
	toggle := func(shape icon.Icon, tip string, on *bool) {
		*on = *on != shape.Button(ui, box.CutLeft(toolSide), tip, *on)
	}
	box.CutLeft(toolGap)
	toggle(icon.Snap, "Snap to steps (or hold Ctrl)", &p.Snap)
	toggle(icon.Local, "Use the thing's own axes", &p.Local)
	if box.CutLeft(toolGap); icon.Frame.Button(ui, box.CutLeft(toolSide), "Frame the selection (F)", false) {
		p.Frame()
	}
	toggle(icon.Of["camera"], "Look through the camera (C)", &p.Through)
	toggle(icon.Eye, "Hide the grid and the handles (H)", &p.Bare)
}
