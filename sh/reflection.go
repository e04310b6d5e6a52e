package sh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// ReflectionConfig says how reflection probes are stored. The zero value suits most scenes.
type ReflectionConfig struct {
	// CubeSize is the side of each probe's cube: a power of two from [MinCubeSize] to [MaxCubeSize].
	// Default: 128, which takes 1 MiB a probe.
	CubeSize int
}

// Camera returns the camera that draws one of the probe's six faces, which look along +X, -X, +Y, -Y,
// +Z and -Z. It is square, not mirrored and has no far plane. Its depth is in the order that the host draws with.
func (p ReflectionProbe) Camera(face int, order camera.DepthOrder) camera.View {
	ahead := cubeDirection(face, 0, 0)
	up := cubeDirection(face, 0, -1).Sub(ahead)
	rotation := mgl32.Mat3FromRows(ahead.Cross(up), up, ahead.Mul(-1))
	near := min(p.Size[0], p.Size[1], p.Size[2], 10) / 1000
	return camera.View{
		ViewFromWorld: rotation.Mat4().Mul4(mgl32.Translate3D(p.Position.Mul(-1).Elem())),
		ClipFromView:  camera.Perspective(math.Pi/2, 1, near, float32(math.Inf(1)), order),
	}
}

// ReflectionBindings is how many bindings [ReflectionShader] takes: a uniform buffer and a texture.
const ReflectionBindings = 2

// ReflectionShader returns the WGSL that blends reflection probes, in any stage. Join it with [SkyShader]. Start from a
// zero sum, add the probes that may reach the surface in ascending order, and then call sh_reflection_finish. The
// surface is at origin + relative.
//
//	struct ShReflection { sharp: vec3f, broad: vec3f, covered: f32 }
//	fn sh_reflection_add(sum: ptr<function, ShReflection>, index: u32, origin: vec3f, relative: vec3f,
//		direction: vec3f, perceptual_roughness: f32)
//	fn sh_reflection_finish(sum: ptr<function, ShReflection>, direction: vec3f, perceptual_roughness: f32)
//
// Then use sum.sharp in place of sh_sky_specular. sum.broad is the same blend at roughness 1, without parallax
// correction, and sum.covered is the fraction that came from probes and not from the sky.
//
// Its other names and members are private.
func ReflectionShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("SH_REFLECTION"),
		wgsl.Const("SH_MAX_REFLECTIONS", uint32(MaxReflections)),
		ggx.LevelShader(),
		wgsl.Embedded(shaders, "reflection.wgsl"),
	)
}
