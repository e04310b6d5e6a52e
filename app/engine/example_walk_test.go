package engine_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

// walker is a ball that floats a step's height above its feet, so that steps pass under it.
type walker struct {
	feet    mgl32.Vec3
	falling float32 // in metres a second
}

const (
	radius, stepHeight = 0.3, 0.3
	foot               = 0.1  // the radius that feels for the ground
	skin               = 0.01 // the gap that it keeps
	steepest           = 0.7  // the least Y of a normal that it walks up: about 45 degrees
)

func (w *walker) move(t *engine.Tick, by mgl32.Vec3) {
	up := mgl32.Vec3{0, 1, 0}
	centre := w.feet.Add(up.Mul(stepHeight + radius))
	toe := engine.Ray{Origin: centre, Direction: by}.At(by.Len() + foot)
	if hit, ok := t.Raycast(engine.Ray{Origin: toe, Direction: up.Mul(-1), Distance: stepHeight + radius}); ok && hit.Normal[1] < steepest {
		by = slide(by, hit.Normal)
	}
	for range 3 {
		ray := engine.Ray{Origin: centre, Direction: by, Distance: by.Len() + skin}
		hit, blocked := t.SphereCast(ray, radius)
		if !blocked {
			centre = centre.Add(by)
			break
		}
		gone := ray.At(max(hit.Distance-skin, 0)).Sub(centre)
		centre, by = centre.Add(gone), slide(by.Sub(gone), hit.Normal)
	}

	// On the ground it reaches a step down; in the air, as far as it falls.
	legs, reach := float32(stepHeight+radius-foot), float32(stepHeight)
	if w.falling > 0 {
		reach = w.falling * t.Delta
	}
	hit, grounded := t.SphereCast(engine.Ray{Origin: centre, Direction: up.Mul(-1), Distance: legs + reach}, foot)
	if grounded {
		w.feet, w.falling = centre.Sub(up.Mul(hit.Distance+foot)), 0
	} else {
		w.feet, w.falling = centre.Sub(up.Mul(stepHeight+radius+w.falling*t.Delta)), w.falling+9.8*t.Delta
	}
}

// slide takes from a move what goes into a surface. A steep slope counts as a wall.
func slide(by, normal mgl32.Vec3) mgl32.Vec3 {
	if wall := (mgl32.Vec3{normal[0], 0, normal[2]}); normal[1] < steepest && wall.Len() > 0 {
		normal = wall.Normalize()
	}
	return by.Sub(normal.Mul(min(by.Dot(normal), 0)))
}

// Walkers meet stairs, a gentle slope, a steep one, a slanting wall and a drop, each in its own lane.
func ExampleTick_SphereCast() {
	e := engine.New(engine.Config{Warn: func(string) {}})
	block := e.Add(asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)))
	put := func(at asset.Transform) { e.Place(engine.Still{Model: block, Transform: at}) }
	put(asset.At(20, -0.5, 0).Scaled(100, 1, 100))
	for step := range 5 {
		put(asset.At(0, 0.1+0.2*float32(step), -11-0.3*float32(step)).Scaled(2, 0.2, 20))
	}
	put(asset.At(10, 0, -2).Turned(0, mgl32.DegToRad(30)).Scaled(2, 0.001, 20))
	put(asset.At(20, 0, -2).Turned(0, mgl32.DegToRad(65)).Scaled(2, 0.001, 20))
	put(asset.At(30, 0, -2).Turned(mgl32.DegToRad(45), 0).Scaled(20, 4, 0.001))
	put(asset.At(40, 1, 0).Scaled(2, 2, 2))

	walkers := []walker{{}, {feet: mgl32.Vec3{10, 0, 0}}, {feet: mgl32.Vec3{20, 0, 0}}, {feet: mgl32.Vec3{30, 0, 0}}, {feet: mgl32.Vec3{40, 2, 0}}}
	h, err := e.Headless(1, 1, func(t *engine.Tick) error {
		for i := range walkers {
			walkers[i].move(t, mgl32.Vec3{0, 0, -2 * t.Delta})
		}
		return nil
	})
	if err != nil {
		panic(err)
	}
	defer h.Release()
	if err := h.Advance(3 * time.Second); err != nil {
		panic(err)
	}
	for _, w := range walkers {
		fmt.Printf("%.1f %.1f %.1f\n", w.feet[0], mgl32.Abs(w.feet[1]), w.feet[2])
	}
	// Output:
	// 0.0 1.0 -6.0
	// 10.0 2.3 -6.0
	// 20.0 0.0 -1.9
	// 32.2 0.0 -3.8
	// 40.0 0.0 -6.0
}
