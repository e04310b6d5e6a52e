package asset

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Every mix here has the form a + (b-a)*t, so between equal values it gives the very same bits, and
// the node counts as still.

// sample sets the channel's property in a local pose.
func (c *Channel) sample(s *localPose, seconds float64) {
	at := c.locate(seconds)
	switch c.Property {
	case Position:
		c.mix(s.Position[:], at)
	case Scale:
		c.mix(s.Scale[:], at)
	case Weights:
		c.mix(s.weights, at)
	case Weight:
		c.mix(s.weights[c.Morph:][:1], at)
	case Rotation:
		if c.Interpolation == Linear {
			slerp(quaternion(c.Values[4*at.before:]), quaternion(c.Values[4*at.after:]), at.share).store(&s.Rotation)
			return
		}
		var xyzw [4]float32
		c.mix(xyzw[:], at)
		quaternion(xyzw[:]).store(&s.Rotation)
	}
}

// between is a moment that lies a share of the way from one key to another, some seconds later.
type between struct {
	before, after  int
	share, seconds float64
}

func (c *Channel) locate(seconds float64) between {
	// Rounded as the keys were, a time of 0.1 has reached the key at 0.1.
	rounded := float32(seconds)
	after := sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > rounded })
	before := max(after-1, 0)
	if after == 0 || after == len(c.Times) || c.Interpolation == Step {
		return between{before: before, after: before}
	}
	start, end := float64(c.Times[before]), float64(c.Times[after])
	return between{before, after, max(seconds-start, 0) / (end - start), end - start}
}

func (c *Channel) mix(value []float32, at between) {
	n := len(value)
	if c.Interpolation != Cubic {
		lerp(value, c.Values[n*at.before:], c.Values[n*at.after:], at.share)
		return
	}
	t, from, to := at.share, c.Values[3*n*at.before:], c.Values[3*n*at.after:]
	rise, leaving, arriving := t*t*(3-2*t), at.seconds*t*(t-1)*(t-1), at.seconds*t*t*(t-1)
	for i := range value {
		a, b := float64(from[n+i]), float64(to[n+i])
		value[i] = float32(a + (b-a)*rise + float64(from[2*n+i])*leaving + float64(to[i])*arriving)
	}
}

func lerp(value, from, to []float32, share float64) {
	for i := range value {
		a, b := float64(from[i]), float64(to[i])
		value[i] = float32(a + (b-a)*share)
	}
}

// rotation is a quaternion in a form that Go keeps in registers, as it does no array.
type rotation struct{ x, y, z, w float64 }

// slerp turns at a steady rate, the shorter way round.
func slerp(a, b rotation, share float64) rotation {
	cos := a.w*b.w + a.x*b.x + a.y*b.y + a.z*b.z
	if cos < 0 {
		b, cos = rotation{-b.x, -b.y, -b.z, -b.w}, -cos
	}
	// The point of the chord that lies under the wanted point of the arc. On a short arc they agree.
	if cos < 1-1e-6 {
		angle := math.Acos(cos)
		towards := math.Sin(share * angle)
		share = towards / (towards + math.Sin((1-share)*angle))
	}
	return rotation{a.x + (b.x-a.x)*share, a.y + (b.y-a.y)*share, a.z + (b.z-a.z)*share, a.w + (b.w-a.w)*share}.unit()
}

// quaternion reads a rotation of any length. All zeros are taken for no rotation.
func quaternion(xyzw []float32) rotation {
	return rotation{float64(xyzw[0]), float64(xyzw[1]), float64(xyzw[2]), float64(xyzw[3])}.unit()
}

func rotationOf(q *mgl32.Quat) rotation {
	return rotation{float64(q.V[0]), float64(q.V[1]), float64(q.V[2]), float64(q.W)}.unit()
}

func (r rotation) unit() rotation {
	squared := r.w*r.w + r.x*r.x + r.y*r.y + r.z*r.z
	if squared == 0 {
		return rotation{w: 1}
	}
	scale := 1 / math.Sqrt(squared)
	return rotation{r.x * scale, r.y * scale, r.z * scale, r.w * scale}
}

func (r rotation) store(q *mgl32.Quat) {
	q.V[0], q.V[1], q.V[2], q.W = float32(r.x), float32(r.y), float32(r.z), float32(r.w)
}

func widen(q mgl32.Quat) mgl64.Quat {
	r := rotationOf(&q)
	return mgl64.Quat{W: r.w, V: mgl64.Vec3{r.x, r.y, r.z}}
}

func narrow(q mgl64.Quat) mgl32.Quat {
	return mgl32.Quat{W: float32(q.W), V: mgl32.Vec3{float32(q.V[0]), float32(q.V[1]), float32(q.V[2])}}
}
