package material

import (
	"unique"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu"
)

// Factors mirrors its namesake in bindings.wgsl.
type Factors struct {
	BaseColor   mgl32.Vec4
	Emissive    mgl32.Vec3
	Metallic    float32
	Reflectance mgl32.Vec3
	Roughness   float32
}

// Kin is equal for materials that differ only in their [Factors] and their [MapSet]. A pass that brings those can draw
// them all with the uniform of one.
type Kin unique.Handle[[unsafe.Sizeof(uniform{})]byte]

// Kin returns that of a material, and its factors.
func (s *Store) Kin(id ID) (Kin, *Factors) {
	b := &s.bound.Items[id]
	return b.kin, &b.factors
}

func (b *bound) findKin(u uniform) {
	b.factors = Factors{u.BaseColor, u.Emissive, u.Metallic, u.Reflectance, u.Roughness}
	u.BaseColor, u.Emissive, u.Metallic, u.Reflectance, u.Roughness = mgl32.Vec4{}, mgl32.Vec3{}, 0, mgl32.Vec3{}, 0
	b.kin = Kin(unique.Make([unsafe.Sizeof(u)]byte(gpu.Bytes(&u))))
}
