package deform

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/asset"
)

// anchorGrid spaces the origins that skinned vertices may have. Within half of it 32 bits resolve
// 0.03 mm, and a figure that stays that near its model's origin uses that very origin.
const anchorGrid = 1024

// Skeleton is a skin in one object's pose.
type Skeleton struct {
	// ModelFromSkinned places the vertices that the skeleton skins. It takes over from the joints what
	// they could not do themselves: a great distance, and a mirroring, which reverses the triangles.
	ModelFromSkinned mgl64.Mat4

	skin   *asset.Skin
	joints []joint
	// In the deformer's frame of this number, the joints were sent to this index.
	frame uint64
	first uint32
}

// joint is the rows of an affine transform.
type joint [3]mgl32.Vec4

// NewSkeleton returns a skeleton in a poser's pose.
func NewSkeleton(skin *asset.Skin, poser *asset.Poser) *Skeleton {
	s := &Skeleton{skin: skin, joints: make([]joint, len(skin.Joints))}
	s.Follow(poser)
	return s
}

// Follow takes up a poser's pose.
func (s *Skeleton) Follow(poser *asset.Poser) {
	var anchor mgl64.Vec3
	for i := range s.skin.Joints {
		m := poser.ModelFromNode(s.skin.Joints[i].Node)
		anchor[0], anchor[1], anchor[2] = anchor[0]+m[12], anchor[1]+m[13], anchor[2]+m[14]
	}
	for axis, sum := range anchor {
		anchor[axis] = anchorGrid * math.Round(sum/float64(anchorGrid*len(s.joints)))
	}
	s.ModelFromSkinned = mgl64.Translate3D(anchor.Elem())

	handedness := 0
	for i := range s.joints {
		bound, j := &s.skin.Joints[i], &s.joints[i]
		modelFromJoint := poser.ModelFromNode(bound.Node)
		j.set(&modelFromJoint, &bound.JointFromMesh, &anchor)
		if volume := j.volume(); volume < 0 {
			handedness--
		} else if volume > 0 {
			handedness++
		}
	}
	if handedness < 0 {
		s.ModelFromSkinned[0] = -1
		for i := range s.joints {
			s.joints[i][0] = s.joints[i][0].Mul(-1)
		}
	}
}

// These run for each joint of each figure, so they work in place and in scalars, which Go keeps in registers.

func (j *joint) set(modelFromJoint *mgl64.Mat4, jointFromMesh *mgl32.Mat4, anchor *mgl64.Vec3) {
	a := modelFromJoint
	var moved mgl64.Vec3
	for col := range 4 {
		x, y, z := float64(jointFromMesh[4*col]), float64(jointFromMesh[4*col+1]), float64(jointFromMesh[4*col+2])
		if col == 3 {
			moved[0], moved[1], moved[2] = a[12]-anchor[0], a[13]-anchor[1], a[14]-anchor[2]
		}
		j[0][col] = float32(a[0]*x + a[4]*y + a[8]*z + moved[0])
		j[1][col] = float32(a[1]*x + a[5]*y + a[9]*z + moved[1])
		j[2][col] = float32(a[2]*x + a[6]*y + a[10]*z + moved[2])
	}
}

func (j *joint) volume() float32 {
	a, b, c := &j[0], &j[1], &j[2]
	return (a[1]*b[2]-a[2]*b[1])*c[0] + (a[2]*b[0]-a[0]*b[2])*c[1] + (a[0]*b[1]-a[1]*b[0])*c[2]
}

// include makes a box hold another, after the joint's transform.
func (j *joint) include(whole, box *asset.Box) {
	for row := range 3 {
		low, high := j[row][3], j[row][3]
		for col := range 3 {
			a, b := j[row][col]*box.Min[col], j[row][col]*box.Max[col]
			low, high = low+min(a, b), high+max(a, b)
		}
		whole.Min[row], whole.Max[row] = min(whole.Min[row], low), max(whole.Max[row], high)
	}
}
