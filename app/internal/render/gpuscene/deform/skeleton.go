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
		anchor = anchor.Add(poser.ModelFromNode(s.skin.Joints[i].Node).Col(3).Vec3())
	}
	for axis, sum := range anchor {
		anchor[axis] = anchorGrid * math.Round(sum/float64(anchorGrid*len(s.joints)))
	}
	s.ModelFromSkinned = mgl64.Translate3D(anchor.Elem())

	handedness := 0
	for i := range s.joints {
		bound, j := &s.skin.Joints[i], &s.joints[i]
		j.set(poser.ModelFromNode(bound.Node), &bound.JointFromMesh, anchor)
		if volume := j[0].Vec3().Cross(j[1].Vec3()).Dot(j[2].Vec3()); volume < 0 {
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

func (j *joint) set(modelFromJoint mgl64.Mat4, jointFromMesh *mgl32.Mat4, anchor mgl64.Vec3) {
	for row := range 3 {
		x, y, z := modelFromJoint[row], modelFromJoint[4+row], modelFromJoint[8+row]
		moved := [4]float64{3: modelFromJoint[12+row] - anchor[row]}
		for col := range 4 {
			axis := jointFromMesh[4*col:][:3]
			j[row][col] = float32(x*float64(axis[0]) + y*float64(axis[1]) + z*float64(axis[2]) + moved[col])
		}
	}
}

// carry returns the box around a transformed one.
func (j *joint) carry(box asset.Box) (carried asset.Box) {
	for row := range 3 {
		low, high := j[row][3], j[row][3]
		for col := range 3 {
			a, b := j[row][col]*box.Min[col], j[row][col]*box.Max[col]
			low, high = low+min(a, b), high+max(a, b)
		}
		carried.Min[row], carried.Max[row] = low, high
	}
	return carried
}
