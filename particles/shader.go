package particles

import (
	"embed"
	"math"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles/internal/paging"
)

// Bindings is the number of bindings that [Shader] takes: read-only storage buffers for the states,
// pages, emitters and kinds.
const Bindings = 4

//go:embed *.wgsl
var shaders embed.FS

// Shader returns the WGSL that reads particles, in any stage, with its bindings at slot:
//
//	struct ParticlesParticle { alive: bool, position: vec3f, velocity: vec3f, size: f32, angle: f32,
//		color: vec4f, age: f32, life: f32, frame: f32, key: u32, kind: u32, look: ParticlesLook }
//	struct ParticlesLook { flags: u32, stretch: f32, softness: f32, columns: u32, rows: u32, frame_rate: f32 }
//	const PARTICLES_MESH, PARTICLES_ADDITIVE, PARTICLES_LIT, PARTICLES_SHADOWS // bits of flags
//	fn particles_get(slot: u32) -> ParticlesParticle // as a Particle; kind is its Live.Kind
//	fn particles_look(slot: u32) -> ParticlesLook    // the draw settings of the slot's emitter
//	fn particles_transform(slot: u32) -> mat3x4f     // the rows of worldFromMesh, or zeros
//	fn particles_random(key: u32, draw: u32) -> f32  // a particle's own numbers; draws from 16 are free
//
// To visit every particle, take the slots below [Pool.Slots], or the range of each [Live] emitter,
// and skip those that are not alive.
//
// Its other names and members are private.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(common(slot), wgsl.Embedded(shaders, "particle.wgsl"))
}

// SimulationShader returns the compute shader that carries out [Changes], for a back end such as
// particlesgpu. simulate.wgsl lists its bindings.
//
// It is a whole shader, not to be joined to another. Its entry point is simulate.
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
		wgsl.Const[uint32]("PARTICLES_PAGE", paging.Size),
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
