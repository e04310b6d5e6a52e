package particles

import "github.com/go-gl/mathgl/mgl32"

// A Curve is a value over a particle's life. It is linear between its keys, which are in order of Life, and constant
// before the first and after the last. Two keys with the same Life make a step.
type Curve []Key

// A Key is a curve's value at the fraction Life, 0 to 1, of a particle's lifetime.
type Key struct{ Life, Value float32 }

// At returns the value at the fraction life of a lifetime. An empty curve is 1.
func (c Curve) At(life float32) float32 {
	if len(c) == 0 {
		return 1
	}
	a, b, u := between(len(c), func(i int) float32 { return c[i].Life }, life)
	return c[a].Value + (c[b].Value-c[a].Value)*u
}

// Max returns the curve's greatest value.
func (c Curve) Max() float32 {
	most := c.At(0)
	for _, key := range c {
		most = max(most, key.Value)
	}
	return most
}

// A ColorCurve is a Curve of colours.
type ColorCurve []ColorKey

// A ColorKey is a linear colour, with opacity, at the fraction Life of a particle's lifetime.
type ColorKey struct {
	Life  float32
	Color mgl32.Vec4
}

// At returns the colour at the fraction life of a lifetime. An empty curve is opaque white.
func (c ColorCurve) At(life float32) mgl32.Vec4 {
	if len(c) == 0 {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	a, b, u := between(len(c), func(i int) float32 { return c[i].Life }, life)
	return c[a].Color.Add(c[b].Color.Sub(c[a].Color).Mul(u))
}

// between finds the two of n keys that life lies between, and how far it is from a to b.
func between(n int, lifeOf func(int) float32, life float32) (a, b int, u float32) {
	for b < n && lifeOf(b) <= life {
		b++
	}
	switch b {
	case 0:
		return 0, 0, 0
	case n:
		return n - 1, n - 1, 0
	}
	return b - 1, b, (life - lifeOf(b-1)) / (lifeOf(b) - lifeOf(b-1))
}
