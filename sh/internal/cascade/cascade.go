// Package cascade decides where the probes that follow cameras stand, and which of them are relit next.
// It has no GPU in it.
//
// A cascade is a window onto an endless lattice whose spacing is a power of two. It scrolls by whole
// cells and its addresses wrap, so the probes that stay keep their place and their light.
package cascade

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/sh"
)

// Cascade is one window of probes. The zero value is not in use.
type Cascade struct {
	Live bool
	// Riding says that it moves with the vehicle that its camera is in.
	Riding bool
	// Shift is added to a cell to find where its probe is stored, and Scrolled is how many cells the
	// window moved in the last update.
	Shift, Scrolled [3]int
	// Focus is the eye's place in the window, in cells.
	Focus mgl32.Vec3

	eye    uint64
	level  int
	wanted bool
	// In 64 bits, since a vehicle's small steps are added up.
	rotation mgl64.Quat
	corner   mgl64.Vec3

	// lit says that all its probes have had light, and fade counts the updates since.
	lit  bool
	fade int
	// fresh says that it has had young probes ever since it started.
	fresh bool
	warmUp
}

func spacingOf(level int) mgl64.Vec3 { return mgl64.Vec3{1, flatness, 1}.Mul(math.Ldexp(1, level)) }

// Solid returns how many cells from its focus a cascade gives all of the light. It fades out over one
// more, which the window always holds.
func Solid() (cells mgl32.Vec3) {
	for axis, count := range counts {
		cells[axis] = float32(count-1)/2 - 1.5
	}
	return cells
}

// reaches reports whether a level gives all of the light at an offset from its eye.
func reaches(level int, offset mgl32.Vec3) bool {
	solid, spacing := Solid(), narrow(spacingOf(level))
	return mgl32.Abs(offset[0]) <= solid[0]*spacing[0] && mgl32.Abs(offset[1]) <= solid[1]*spacing[1] && mgl32.Abs(offset[2]) <= solid[2]*spacing[2]
}

// Grid returns where the window is.
func (c *Cascade) Grid() sh.Grid {
	size := c.across(mgl64.Vec3{float64(counts[0] - 1), float64(counts[1] - 1), float64(counts[2] - 1)})
	centre := c.corner.Add(c.rotation.Rotate(size.Mul(0.5)))
	return sh.Grid{
		Box:    sh.Box{Centre: narrow(centre), Size: narrow(size), Rotation: mgl32.Quat{W: float32(c.rotation.W), V: narrow(c.rotation.V)}},
		Counts: counts,
	}
}

// Strength returns how far the cascade has faded in, from 0 to 1.
func (c *Cascade) Strength() float32 { return float32(c.fade) / fadeUpdates }

// across returns the length of some cells along each of the window's axes.
func (c *Cascade) across(cells mgl64.Vec3) mgl64.Vec3 {
	spacing := spacingOf(c.level)
	return mgl64.Vec3{cells[0] * spacing[0], cells[1] * spacing[1], cells[2] * spacing[2]}
}

// start takes the cascade into use, with no light.
func (c *Cascade) start(eye sh.Eye, level int) {
	*c = Cascade{Live: true, eye: eye.ID, level: level, wanted: true, rotation: mgl64.QuatIdent()}
	// Probes stand between round numbers, where walls seldom are.
	for axis, spacing := range spacingOf(level) {
		c.corner[axis] = (math.Floor(float64(eye.Position[axis])/spacing+0.5) - float64(counts[axis]-1)/2) * spacing
	}
	c.scroll(eye.Position)
	c.renew()
}

// renew forgets every probe.
func (c *Cascade) renew() {
	c.Scrolled, c.lit, c.fade, c.fresh = counts, false, 0, true
	for probe := range Probes {
		c.reset(probe)
	}
}

// carry moves the lattice with a vehicle.
func (c *Cascade) carry(m motion) {
	c.corner, c.rotation = m.apply(c.corner), m.rotation.Mul(c.rotation).Normalize()
}

// scroll centres the window on the eye, to within half a cell.
func (c *Cascade) scroll(eye mgl32.Vec3) {
	local, spacing := c.rotation.Conjugate().Rotate(widen(eye).Sub(c.corner)), spacingOf(c.level)
	var step mgl64.Vec3
	gone := false
	for axis, count := range counts {
		cells := local[axis] / spacing[axis]
		step[axis] = math.RoundToEven(cells - float64(count-1)/2)
		c.Focus[axis] = float32(cells - step[axis])
		c.Scrolled[axis] = int(mgl64.Clamp(step[axis], -float64(count), float64(count)))
		c.Shift[axis] = (c.Shift[axis] + c.Scrolled[axis] + count) % count
		gone = gone || math.Abs(step[axis]) >= float64(count/2)
	}
	c.corner = c.corner.Add(c.rotation.Rotate(c.across(step)))
	switch {
	case gone:
		c.renew()
	case c.Scrolled != [3]int{}:
		for probe := range Probes {
			if c.entered(probe) {
				c.reset(probe)
			}
		}
	}
}

// entered reports whether a probe's cell came into the window in the last scroll.
func (c *Cascade) entered(probe int) bool {
	for axis, count := range counts {
		if before := (probe%count-c.Shift[axis]+count)%count + c.Scrolled[axis]; before < 0 || before >= count {
			return true
		}
		probe /= count
	}
	return false
}

func widen(v mgl32.Vec3) mgl64.Vec3  { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
