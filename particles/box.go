package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A box is aligned with the axes. It has no arrays, so the compiler keeps it in registers.
type box struct{ x, y, z interval }

type interval struct{ low, high float32 }

func boxOf(low, high mgl32.Vec3) box {
	return box{interval{low[0], high[0]}, interval{low[1], high[1]}, interval{low[2], high[2]}}
}

func (b box) union(c box) box { return box{b.x.union(c.x), b.y.union(c.y), b.z.union(c.z)} }

// plus holds every sum of a point of each box.
func (b box) plus(c box) box { return box{b.x.plus(c.x), b.y.plus(c.y), b.z.plus(c.z)} }

func (b box) grown(by float32) box {
	margin := interval{-by, by}
	return b.plus(box{margin, margin, margin})
}

func (b box) scaled(by float32) box { return box{b.x.scaled(by), b.y.scaled(by), b.z.scaled(by)} }

// radius is how far the box reaches from the origin.
func (b box) radius() float32 {
	x, y, z := max(-b.x.low, b.x.high), max(-b.y.low, b.y.high), max(-b.z.low, b.z.high)
	return sqrt(x*x + y*y + z*z)
}

func (b box) moved(by *mgl32.Vec3) box {
	return b.plus(box{interval{by[0], by[0]}, interval{by[1], by[1]}, interval{by[2], by[2]}})
}

// turned holds the box after a rotation.
func (b box) turned(q *mgl32.Quat) box {
	x, y, z, w := q.V[0], q.V[1], q.V[2], q.W
	return box{
		b.along(1-2*(y*y+z*z), 2*(x*y-w*z), 2*(x*z+w*y)),
		b.along(2*(x*y+w*z), 1-2*(x*x+z*z), 2*(y*z-w*x)),
		b.along(2*(x*z-w*y), 2*(y*z+w*x), 1-2*(x*x+y*y)),
	}
}

// along holds the products of the box's points with a row of a matrix.
func (b box) along(x, y, z float32) interval {
	return b.x.scaled(x).plus(b.y.scaled(y)).plus(b.z.scaled(z))
}

func (a interval) union(b interval) interval {
	if b.low < a.low {
		a.low = b.low
	}
	if b.high > a.high {
		a.high = b.high
	}
	return a
}

func (a interval) plus(b interval) interval { return interval{a.low + b.low, a.high + b.high} }

func (a interval) scaled(by float32) interval {
	if by < 0 {
		return interval{a.high * by, a.low * by}
	}
	return interval{a.low * by, a.high * by}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
