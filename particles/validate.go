package particles

import (
	"cmp"
	"fmt"
	"math"
	"unicode/utf8"
)

// A FieldError says which value of a system is bad, and why.
type FieldError struct {
	// Field is the way to the value in Go, as in Emitters[1].Shape.Radius.
	Field string
	// Problem is what is wrong with it.
	Problem string
}

// Error returns "field: problem".
func (e *FieldError) Error() string { return e.Field + ": " + e.Problem }

// Validate returns a *FieldError for the first value that cannot be played, or nil.
func (s *System) Validate() error {
	var c checker
	c.require("GUID", s.GUID != GUID{}, "must not be zero")
	c.text("Name", s.Name)
	c.require("Emitters", len(s.Emitters) >= 1 && len(s.Emitters) <= MaxEmitters,
		"there must be from 1 to %d, not %d", MaxEmitters, len(s.Emitters))
	for i := range s.Emitters {
		c.prefix = fmt.Sprintf("Emitters[%d].", i)
		c.emitter(&s.Emitters[i])
	}
	return c.err
}

// A checker keeps the first fault that it is shown.
type checker struct {
	prefix string
	err    error
}

func (c *checker) require(field string, ok bool, format string, args ...any) {
	if !ok && c.err == nil {
		c.err = &FieldError{c.prefix + field, fmt.Sprintf(format, args...)}
	}
}

func (c *checker) text(field, text string) {
	c.require(field, utf8.ValidString(text), "must be UTF-8")
}

// within refuses NaN too.
func (c *checker) within(field string, low, high float32, values ...float32) {
	for _, v := range values {
		c.require(field, v >= low && v <= high, "must be from %g to %g, not %g", low, high, v)
	}
}

func (c *checker) finite(field string, values ...float32) {
	c.within(field, -maxMagnitude, maxMagnitude, values...)
}

func (c *checker) notNegative(field string, values ...float32) {
	c.within(field, 0, maxMagnitude, values...)
}

func (c *checker) span(field string, low, high float32, r Range) {
	c.within(field, low, high, r.Min, r.Max)
	c.require(field, r.Min <= r.Max, "its least value is above its greatest")
}

func (c *checker) emitter(given *Emitter) {
	c.finite("Rotation", given.Rotation.W, given.Rotation.V[0], given.Rotation.V[1], given.Rotation.V[2])
	e := given.WithDefaults()
	c.text("Name", e.Name)
	c.span("Lifetime", minPeriod, MaxLifetime, e.Lifetime)
	c.schedule(&e)
	c.shape(e.Shape)
	c.finite("Offset", e.Offset[:]...)
	c.span("Speed", -maxMagnitude, maxMagnitude, e.Speed)
	c.span("Size", 0, maxMagnitude, e.Size)
	c.span("Angle", -maxMagnitude, maxMagnitude, e.Angle)
	c.span("Spin", -maxMagnitude, maxMagnitude, e.Spin)
	c.finite("Gravity", e.Gravity[:]...)
	c.notNegative("Drag", e.Drag)
	c.notNegative("Turbulence.Strength", e.Turbulence.Strength)
	c.within("Turbulence.Scale", minSwirl, maxMagnitude, e.Turbulence.Scale)
	c.notNegative("Turbulence.Speed", e.Turbulence.Speed)
	c.within("Collision.Bounce", 0, 1, e.Collision.Bounce)
	c.within("Collision.Friction", 0, 1, e.Collision.Friction)
	c.notNegative("Collision.Radius", e.Collision.Radius)
	c.curves(&e)
	c.look(given)
}

func (c *checker) schedule(e *Emitter) {
	c.notNegative("Rate", e.Rate)
	c.notNegative("Delay", e.Delay)
	c.notNegative("Duration", e.Duration)
	c.require("Loop", !e.Loop || e.Duration >= minPeriod, "needs a duration of at least %g", minPeriod)
	c.require("Rate", e.Rate > 0 || len(e.Bursts) > 0, "must be above 0 if there are no bursts")
	c.require("Bursts", len(e.Bursts) <= MaxBursts, "there may be %d, not %d", MaxBursts, len(e.Bursts))
	for i, burst := range e.Bursts {
		field := fmt.Sprintf("Bursts[%d].", i)
		c.notNegative(field+"Time", burst.Time)
		c.require(field+"Time", i == 0 || burst.Time >= e.Bursts[i-1].Time, "is before the burst above it")
		c.require(field+"Time", e.Duration == 0 || burst.Time < e.Duration, "must be below the duration, %g", e.Duration)
		c.require(field+"Count", burst.Count >= 1 && burst.Count <= MaxCapacity,
			"must be from 1 to %d, not %d", MaxCapacity, burst.Count)
	}
	if c.err == nil {
		field := "Rate"
		if e.Rate == 0 {
			field = "Bursts"
		}
		c.require(field, e.capacity() <= MaxCapacity,
			"%.0f particles could be alive at once, and an emitter holds %d", e.capacity(), MaxCapacity)
	}
}

func (c *checker) shape(s Shape) {
	c.require("Shape.Kind", s.Kind <= Ring, "there is no kind %d", s.Kind)
	c.notNegative("Shape.Radius", s.Radius)
	c.within("Shape.InnerRadius", 0, s.Radius, s.InnerRadius)
	c.notNegative("Shape.Size", s.Size[:]...)
	c.require("Shape.Spread", s.Spread >= 0 && s.Spread <= math.Pi, "must be from 0 to half a turn")
	c.require("Shape.Radius", s.Radius == 0 || s.Kind != Point && s.Kind != Box, "only a sphere, a cone or a ring has one")
	c.require("Shape.Size", s.Size == [3]float32{} || s.Kind == Box, "only a box has one")
	c.require("Shape.Spread", s.Spread == 0 || s.Kind != Point && s.Kind != Sphere, "only a box, a cone or a ring has one")
}

func (c *checker) curves(e *Emitter) {
	c.require("ColorOverLife", len(e.ColorOverLife) <= MaxKeys, "there may be %d keys, not %d", MaxKeys, len(e.ColorOverLife))
	var life float32
	for i, key := range e.ColorOverLife {
		field := fmt.Sprintf("ColorOverLife[%d].", i)
		c.within(field+"Life", life, 1, key.Life)
		c.notNegative(field+"Color", key.Color[:3]...)
		c.require(field+"Color", key.Color[3] >= 0 && key.Color[3] <= 1, "its opacity must be from 0 to 1, not %g", key.Color[3])
		life = key.Life
	}
	c.require("SizeOverLife", len(e.SizeOverLife) <= MaxKeys, "there may be %d keys, not %d", MaxKeys, len(e.SizeOverLife))
	life = 0
	for i, key := range e.SizeOverLife {
		field := fmt.Sprintf("SizeOverLife[%d].", i)
		c.within(field+"Life", life, 1, key.Life)
		c.notNegative(field+"Value", key.Value)
		life = key.Life
	}
}

// look lets a mesh emitter keep its billboard's fields, and the reverse, so that Mesh is the one switch.
func (c *checker) look(e *Emitter) {
	b := e.Billboard
	c.text("Mesh", e.Mesh)
	c.text("Material", e.Material)
	c.text("Billboard.Texture", b.Texture)
	c.within("Billboard.Flipbook.Columns", 1, MaxFlipbookSide, float32(cmp.Or(b.Flipbook.Columns, 1)))
	c.within("Billboard.Flipbook.Rows", 1, MaxFlipbookSide, float32(cmp.Or(b.Flipbook.Rows, 1)))
	c.notNegative("Billboard.Flipbook.Rate", b.Flipbook.Rate)
	c.notNegative("Billboard.Stretch", b.Stretch)
	c.notNegative("Billboard.Softness", b.Softness)
	c.require("Billboard.Blend", b.Blend <= Additive, "there is no blend %d", b.Blend)
}
