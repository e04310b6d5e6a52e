package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/gpu/srgb"
	"github.com/sconce3d/sconce/gpu/tomlfile"
)

type vectorValue struct{ to *mgl32.Vec3 }

func (v vectorValue) zero() bool   { return *v.to == mgl32.Vec3{} }
func (v vectorValue) text() string { return numbersText(1, v.to[:]...) }

func (v vectorValue) read(n tomlfile.Value) error {
	return readNumbers(n, "[x, y, z]", 1, &v.to[0], &v.to[1], &v.to[2])
}

// A sizeValue is a vector for which one number may stand.
type sizeValue struct{ vectorValue }

func (v sizeValue) read(n tomlfile.Value) error {
	return readOneOrMore(n, "a finite number or [x, y, z]", 1, &v.to[0], &v.to[1], &v.to[2])
}

// A colorValue is linear numbers, or sRGB in hexadecimal.
type colorValue struct{ to *mgl32.Vec4 }

func (v colorValue) zero() bool   { return *v.to == mgl32.Vec4{} }
func (v colorValue) text() string { return numbersText(1, v.to[:]...) }

func (v colorValue) read(n tomlfile.Value) error {
	v.to[3] = 1
	text, _ := n.Data.(string)
	if rgb, ok := srgb.Parse(text); ok {
		copy(v.to[:], rgb[:])
		return nil
	}
	parts := []*float32{&v.to[0], &v.to[1], &v.to[2], &v.to[3]}
	if n.Len() == 3 {
		parts = parts[:3]
	}
	return readNumbers(n, `[red, green, blue], [red, green, blue, opacity] or "#rrggbb"`, 1, parts...)
}

// A rotationValue is degrees about X, Y and Z, applied as a roll about Z, a pitch about X and a yaw about Y.
type rotationValue struct{ to *mgl32.Quat }

func (v rotationValue) zero() bool { return v.to.V == mgl32.Vec3{} }

func (v rotationValue) read(n tomlfile.Value) error {
	var pitch, yaw, roll float32
	err := readNumbers(n, "[x, y, z]", degree, &pitch, &yaw, &roll)
	*v.to = mgl32.AnglesToQuat(yaw, pitch, roll, mgl32.YXZ)
	return err
}

func (v rotationValue) text() string {
	x, y, z := v.to.V.Elem()
	m := mgl64.Quat{W: float64(v.to.W), V: mgl64.Vec3{float64(x), float64(y), float64(z)}}.Normalize().Mat4().Mat3()
	// At a pitch of 90 degrees any yaw will do, as the roll makes up for it.
	var yaw float64
	if math.Hypot(m.At(0, 2), m.At(2, 2)) > 1e-6 {
		yaw = math.Atan2(m.At(0, 2), m.At(2, 2))
	}
	m = mgl64.Rotate3DY(-yaw).Mul3(m)
	rounded := func(radians float64) float32 { return float32(int(math.Round(radians/degree*1e4))) / 1e4 }
	return numbersText(1, rounded(math.Atan2(-m.At(1, 2), m.At(2, 2))), rounded(yaw), rounded(math.Atan2(-m.At(0, 1), m.At(0, 0))))
}
