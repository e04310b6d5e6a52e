package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/scene"
)

// controls turns keys, a pad, the mouse and fingers into a way to go.
type controls struct {
	goal    mgl32.Vec3 // what was last clicked
	seeking bool
}

// read returns a level direction, of a length up to 1.
func (c *controls) read(t *engine.Tick, world *scene.World, view engine.View, ember mgl32.Vec3) (steer mgl32.Vec3, dash bool) {
	in, pad := &t.Input, t.Input.AnyGamepad()
	dash = in.Pressed(engine.KeySpace) || in.Pressed(engine.MouseRight) || pad.Pressed(engine.PadSouth) || in.Touches[1].Pressed
	if point, found := pick(t, world, view); found && in.Held(engine.MouseLeft) {
		c.goal, c.seeking = point, true
	}
	stick := pad.LeftStick()
	steer = mgl32.Vec3{
		in.Axis(engine.KeyLeft, engine.KeyRight) + in.Axis('A', 'D') + stick[0], 0,
		in.Axis(engine.KeyUp, engine.KeyDown) + in.Axis('W', 'S') - stick[1],
	}
	if c.seeking = c.seeking && steer.Len() == 0 && distance(c.goal, ember) > reach/4; c.seeking {
		steer = level(c.goal.Sub(ember))
	}
	return steer.Mul(1 / max(steer.Len(), 1)), dash
}

// pick returns the point under the mouse. Any part of a lantern stands for its foot, and outlines it.
func pick(t *engine.Tick, world *scene.World, view engine.View) (point mgl32.Vec3, found bool) {
	ray, inside := t.ScreenRay(view, t.Input.Cursor)
	hit, found := t.Raycast(ray)
	if lantern := world.Thing(hit).Owner("lantern"); inside && lantern != nil {
		lantern.Outline(t, gold.Vec3())
		return lantern.Transform().Position, true
	}
	return hit.Point, found && inside
}
