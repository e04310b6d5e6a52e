package bc7

// vector is a colour to compute with. Unlike an array, a struct stays in registers.
type vector struct{ r, g, b, a float32 }

func vectorOf(c Color) vector {
	return vector{float32(c[0]), float32(c[1]), float32(c[2]), float32(c[3])}
}

func (v vector) plus(w vector, times float32) vector {
	return vector{v.r + w.r*times, v.g + w.g*times, v.b + w.b*times, v.a + w.a*times}
}

func (v vector) times(w vector) vector { return vector{v.r * w.r, v.g * w.g, v.b * w.b, v.a * w.a} }

func (v vector) dot(w vector) float32 { return v.r*w.r + v.g*w.g + v.b*w.b + v.a*w.a }

func (v vector) color() Color {
	level := func(x float32) uint8 { return uint8(min(max(int(x+0.5), 0), 255)) }
	return Color{level(v.r), level(v.g), level(v.b), level(v.a)}
}
