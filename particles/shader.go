package particles

import (
	"embed"
	"math"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Bindings is the number of bindings that [Shader] takes: read-only storage buffers for the states,
// pages, emitters and kinds.
const Bindings = 4

//go:embed *.wgsl
var shaders embed.FS

// Shader returns the WGSL that reads particles, in any stage, with its bindings at slot:
//
//	particles_get(slot) -> ParticlesParticle   at the frame's moment and in the world; see particle.wgsl
//	particles_look(slot) -> ParticlesLook      the draw settings of the slot's emitter
//	particles_transform(slot) -> mat3x4f       the rows of worldFromMesh, or zeros
//	particles_random(key, draw) -> f32         a particle's own numbers; draws from 16 are free
//
// To visit every particle, take the slots below [Pool.Slots], or the range of each [Live] emitter,
// and skip those that are not alive.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(common(slot), wgsl.Embedded(shaders, "particle.wgsl"))
}

// SimulationShader returns the compute shader that carries out [Changes], for a back end such as
// particlesgpu. simulate.wgsl lists its bindings.
func SimulationShader() wgsl.Source {
	return wgsl.Join(
		common(wgsl.Slot{}),
		wgsl.Const("POINT", uint32(Point)), wgsl.Const("SPHERE", uint32(Sphere)),
		wgsl.Const("BOX", uint32(Box)), wgsl.Const("RING", uint32(Ring)),
		wgsl.Const("PLANE_COLLIDER", planeShape), wgsl.Const("SPHERE_COLLIDER", sphereShape),
		wgsl.Const("COLLIDERS", collidersFlag), wgsl.Const("DEPTH", depthFlag),
		wgsl.Const("DRAW_SPEED", drawSpeed), wgsl.Const("DRAW_DIRECTION", drawDirection), wgsl.Const("DRAW_PLACE", drawPlace),
		wgsl.Const[float32]("STEP", stepSeconds), wgsl.Const[float32]("DEAD", deadAge),
		wgsl.Const[float32]("MIN_HALF_SIZE", minHalfSize), wgsl.Const("REST_SPEED", float32(restSpeed)), wgsl.Const[float32]("WEDGE", minWedge),
		wgsl.Embedded(shaders, "birth.wgsl", "swirl.wgsl", "collide.wgsl", "depth.wgsl", "simulate.wgsl"),
	)
}

func common(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("PARTICLES"),
		wgsl.Const("PARTICLES_NONE", none),
		wgsl.Const[uint32]("PARTICLES_PAGE", PageSize),
		wgsl.Const[float32]("PARTICLES_TURN", 2*math.Pi),
		wgsl.Const[float32]("PARTICLES_MAX_UNDRAG", maxUndrag),
		wgsl.Const("PARTICLES_MESH", meshFlag),
		wgsl.Const("PARTICLES_ADDITIVE", additiveFlag),
		wgsl.Const("PARTICLES_LIT", litFlag),
		wgsl.Const("PARTICLES_SHADOWS", shadowsFlag),
		wgsl.Const("PARTICLES_RANDOM_FRAME", randomFrameFlag),
		wgsl.Const("PARTICLES_LOCAL", localFlag),
		wgsl.Const("PARTICLES_DRAW_LIFETIME", drawLifetime),
		wgsl.Const("PARTICLES_DRAW_SIZE", drawSize),
		wgsl.Const("PARTICLES_DRAW_ANGLE", drawAngle),
		wgsl.Const("PARTICLES_DRAW_SPIN", drawSpin),
		wgsl.Const("PARTICLES_DRAW_FRAME", drawFrame),
		wgsl.Const("PARTICLES_DRAW_AXIS", drawAxis),
		wgsl.Embedded(shaders, "types.wgsl", "bindings.wgsl", "common.wgsl"),
	)
}
