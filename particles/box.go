package particles

import "github.com/go-gl/mathgl/mgl32"

// A box is aligned with the axes.
type box struct{ low, high mgl32.Vec3 }

func (b box) union(c box) box {
	for i := range 3 {
		if c.low[i] < b.low[i] {
			b.low[i] = c.low[i]
		}
		if c.high[i] > b.high[i] {
			b.high[i] = c.high[i]
		}
	}
	return b
}

// plus holds every sum of a point of each box.
func (b box) plus(c box) box { return box{b.low.Add(c.low), b.high.Add(c.high)} }

func (b box) grown(by float32) box {
	return b.plus(box{mgl32.Vec3{-by, -by, -by}, mgl32.Vec3{by, by, by}})
}

func (b box) scaled(by float32) box {
	if by < 0 {
		b.low, b.high = b.high, b.low
	}
	return box{b.low.Mul(by), b.high.Mul(by)}
}

// radius is how far the box reaches from the origin.
func (b box) radius() float32 {
	return mgl32.Vec3{max(-b.low[0], b.high[0]), max(-b.low[1], b.high[1]), max(-b.low[2], b.high[2])}.Len()
}

// placed holds the box after a pose has turned and moved it.
func (b box) placed(p pose) box {
	x, y, z, w := p.rotation.V[0], p.rotation.V[1], p.rotation.V[2], p.rotation.W
	row := func(i int, mx, my, mz float32) (low, high float32) {
		centre := p.offset[i] + (mx*(b.low[0]+b.high[0])+my*(b.low[1]+b.high[1])+mz*(b.low[2]+b.high[2]))/2
		half := (mgl32.Abs(mx)*(b.high[0]-b.low[0]) + mgl32.Abs(my)*(b.high[1]-b.low[1]) + mgl32.Abs(mz)*(b.high[2]-b.low[2])) / 2
		return centre - half, centre + half
	}
	var c box
	c.low[0], c.high[0] = row(0, 1-2*(y*y+z*z), 2*(x*y-w*z), 2*(x*z+w*y))
	c.low[1], c.high[1] = row(1, 2*(x*y+w*z), 1-2*(x*x+z*z), 2*(y*z-w*x))
	c.low[2], c.high[2] = row(2, 2*(x*z-w*y), 2*(y*z+w*x), 1-2*(x*x+y*y))
	return c
}
