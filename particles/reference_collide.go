package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A wall is a plane that stands in for a solid during one step, which starts at height above it.
// The zero wall is no obstacle.
type wall struct {
	normal mgl32.Vec3
	height float32
}

// wall returns what a ball meets on its way from start, or the nearest surface if it starts inside.
func (c Collider) wall(start, way mgl32.Vec3, radius float32) wall {
	p := start.Sub(c.centre)
	switch c.shape {
	case planeShape:
		return wall{c.extent, c.extent.Dot(p) - radius}
	case sphereShape:
		return sphereWall(p, way, c.extent[0]+radius)
	}
	turn, half := vecQuat(c.rotation), c.extent
	for i := range half {
		half[i] = max(half[i]+radius, minHalfSize)
	}
	w := boxWall(turn.Conjugate().Rotate(p), turn.Conjugate().Rotate(way), half)
	return wall{turn.Rotate(w.normal), w.height}
}

func sphereWall(p, way mgl32.Vec3, radius float32) wall {
	outside, closing := p.Dot(p)-radius*radius, -p.Dot(way)
	root := closing*closing - way.Dot(way)*outside
	if closing <= 0 || root <= 0 {
		return wall{}
	}
	normal := p.Add(way.Mul(max(outside, 0) / (closing + sqrt(root)))).Normalize()
	return wall{normal, normal.Dot(p) - radius}
}

func boxWall(p, way, half mgl32.Vec3) (w wall) {
	last, leave := float32(math.Inf(-1)), float32(1)
	for i := range 3 {
		side, heading := sign(p[i]), sign(way[i])
		height := p[i]*side - half[i]
		enter := height
		if height > 0 {
			enter /= max(-way[i]*side, 1e-20)
		}
		leave = min(leave, (half[i]-p[i]*heading)/max(way[i]*heading, 1e-20))
		if enter > last {
			last, w = enter, wall{height: height}
			w.normal[i] = side
		}
	}
	if last > leave {
		return wall{}
	}
	return w
}

// bounce stops a step that began at start from ending behind a wall.
func (t *tenant) bounce(s state, start mgl32.Vec3, w wall) state {
	n := w.normal
	depth := -n.Dot(s.position.Sub(start)) - max(w.height, 0)
	if !(depth > 0) {
		return s
	}
	s.position = s.position.Add(n.Mul(depth))
	if n.Dot(unpackNormal(s.contact)) < -minWedge {
		s.position = start
	}
	s.contact = packNormal(n)
	if into := -n.Dot(s.velocity); into > 0 {
		impact := sqrt(max(into*into-2*max(-n.Dot(t.Gravity), 0)*depth, 0))
		s.velocity = s.velocity.Add(n.Mul(into)).Mul(1 - t.Collision.Friction).Add(n.Mul(impact * t.Collision.Bounce))
	}
	return s
}

func packNormal(n mgl32.Vec3) (packed uint32) {
	for i, v := range n {
		packed |= uint32(uint8(int8(math.Round(float64(v)*127)))) << (8 * i)
	}
	return packed
}

func unpackNormal(packed uint32) mgl32.Vec3 {
	return mgl32.Vec3{float32(int8(packed)), float32(int8(packed >> 8)), float32(int8(packed >> 16))}.Mul(1.0 / 127)
}

func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
