package gltf

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/asset"
)

// roundingError is how far from a right angle, in radians, the axes of a matrix may be before it
// counts as sheared. Exporters print as few as six digits.
const roundingError = 1e-5

// transforms returns a node's transform. If it shears, which one Transform cannot, it is outer times inner.
func (n *node) transforms() (outer *asset.Transform, inner asset.Transform, err error) {
	inner = asset.At(0, 0, 0)
	matrix, quaternion := mgl32.Ident4(), mgl32.Vec4{0, 0, 0, 1}
	if err := cmp.Or(
		fill(matrix[:], "matrix", n.Matrix),
		fill(inner.Position[:], "translation", n.Translation),
		fill(quaternion[:], "rotation", n.Rotation),
		fill(inner.Scale[:], "scale", n.Scale),
	); err != nil {
		return nil, inner, err
	}
	if matrix != mgl32.Ident4() {
		return decompose(matrix)
	}
	inner.Rotation = rotation(quaternion)
	return nil, inner, nil
}

// rotation normalises a quaternion in glTF's order. All zeros are taken for no rotation.
func rotation(q mgl32.Vec4) mgl32.Quat {
	x, y, z, w := float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])
	length := math.Sqrt(x*x + y*y + z*z + w*w)
	if length == 0 {
		return mgl32.QuatIdent()
	}
	return mgl32.Quat{W: float32(w / length), V: mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}}
}

// axes are the columns of a 3x3 matrix.
type axes [3]mgl64.Vec3

func decompose(m mgl32.Mat4) (outer *asset.Transform, inner asset.Transform, err error) {
	if m.Row(3).Sub(mgl32.Vec4{0, 0, 0, 1}).Len() > roundingError {
		return nil, inner, errors.New("matrix: its bottom row is not 0, 0, 0, 1; it must be affine, and listed column by column")
	}
	var a axes
	for k := range a {
		a[k] = mgl64.Vec3{float64(m[4*k]), float64(m[4*k+1]), float64(m[4*k+2])}
		if !finite(float32(2 * a[k].Len())) { // unshearing can lengthen an axis, by less than this
			return nil, inner, errors.New("matrix: its scale is too large")
		}
	}
	if !a.sheared() {
		return nil, a.transform(m.Col(3).Vec3()), nil
	}
	turn := a.unshear()
	inner = turn.transform(mgl32.Vec3{})
	inner.Rotation = inner.Rotation.Conjugate()
	return new(a.transform(m.Col(3).Vec3())), inner, nil
}

var axisPairs = [3][2]int{{0, 1}, {0, 2}, {1, 2}}

func (a *axes) sheared() bool {
	for _, pair := range axisPairs {
		if p, q := a[pair[0]], a[pair[1]]; math.Abs(p.Dot(q)) > roundingError*p.Len()*q.Len() {
			return true
		}
	}
	return false
}

// unshear multiplies a from the right by the rotation that leaves its axes at right angles, and
// returns that rotation. This is a singular value decomposition by one-sided Jacobi (Hestenes 1958).
func (a *axes) unshear() axes {
	const sweeps = 8 // the error is squared by each
	turn := axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for range sweeps {
		for _, pair := range axisPairs {
			i, j := pair[0], pair[1]
			overlap := a[i].Dot(a[j])
			if overlap == 0 {
				continue
			}
			sin, cos := math.Sincos(math.Atan(2*overlap/(a[i].LenSqr()-a[j].LenSqr())) / 2)
			for _, m := range [2]*axes{a, &turn} {
				m[i], m[j] = m[i].Mul(cos).Add(m[j].Mul(sin)), m[j].Mul(cos).Sub(m[i].Mul(sin))
			}
		}
	}
	return turn
}

// transform converts axes that are at right angles. Any may have no length, so the rotation is built
// from the longest two. The shortest completes it, and takes the sign of a mirror.
func (a *axes) transform(position mgl32.Vec3) asset.Transform {
	byLength := []int{2, 1, 0}
	slices.SortStableFunc(byLength, func(i, j int) int { return cmp.Compare(a[j].LenSqr(), a[i].LenSqr()) })
	long, middle, short := byLength[0], byLength[1], byLength[2]
	t := asset.Transform{Position: position, Rotation: mgl32.QuatIdent()}
	longest := a[long].Len()
	if longest == 0 {
		return t
	}
	var frame axes
	frame[long] = a[long].Mul(1 / longest)
	across := frame[long].Cross(a[middle])
	if across.Len() <= 1e-12*longest { // the second has no length, or is only noise
		across = frame[long].Cross(mgl64.Vec3{1, 0, 0})
		if across.Len() < 0.5 {
			across = frame[long].Cross(mgl64.Vec3{0, 1, 0})
		}
	}
	frame[middle] = across.Cross(frame[long]).Normalize()
	frame[short] = frame[(short+1)%3].Cross(frame[(short+2)%3])

	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(frame[0], frame[1], frame[2]).Mat4())
	t.Rotation = rotation(mgl32.Vec4{float32(q.X()), float32(q.Y()), float32(q.Z()), float32(q.W)})
	for k := range a {
		t.Scale[k] = float32(a[k].Dot(frame[k]))
	}
	return t
}
