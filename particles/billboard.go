package particles

import "github.com/sconce3d/sconce/gpu/wgsl"

// The bindings that the other shaders take. Only the texture and the sampler are for the fragment stage.
const (
	// CasterBindings, for [CasterShader], are those of [Shader], a storage buffer, a texture array and a sampler.
	CasterBindings = Bindings + 3
	// BillboardBindings, for [BillboardShader], add a uniform buffer and a storage buffer.
	BillboardBindings = CasterBindings + 2
	// ListBindings, for [ListShader], add a storage buffer.
	ListBindings = BillboardBindings + 1
)

const (
	// TileSide is how many pixels a tile of [TileShader] has each way.
	TileSide = 8
	// MaxBinned is the most slots of emitters in view that [TileShader] can draw. A tile's billboards are blended one
	// after another, so with many more, one crowded tile could hold up the frame.
	MaxBinned = 1 << 14
)

// BillboardShader returns [Shader] and the WGSL with which a host draws a view's billboards: with no
// vertex buffers, no culling of faces, no depth writes, and premultiplied blending.
//
//	@vertex fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
//		return particles_billboard(index);
//	}
//	@fragment fn fragment(b: ParticlesBillboard) -> @location(0) vec4f {
//		let color = particles_billboard_color(b);
//		return particles_billboard_blend(b, color.rgb, color.a);
//	}
//
// For soft intersections and lighting there are also:
//
//	struct ParticlesBillboard { clip: vec4f, relative: vec3f, key: u32 }
//	struct ParticlesBall { relative: vec3f, normal: vec3f }
//	fn particles_billboard_fade(b: ParticlesBillboard, gap: f32) -> f32 // a factor of opacity, for the metres to the surface behind
//	fn particles_billboard_lit(b: ParticlesBillboard) -> bool           // whether the colour is an albedo
//	fn particles_billboard_ball(b: ParticlesBillboard) -> ParticlesBall // the point at which to light it
//
// clip is the @builtin(position), and relative is the fragment's position minus the camera's. key identifies the
// particle. Your vertex shader may overwrite it, to pass its own number to the fragment shader.
//
// Its other names and members are private.
func BillboardShader(slot wgsl.Slot) wgsl.Source { return billboardShader(slot, "billboard_view.wgsl") }

// ListShader returns [BillboardShader] for a compute pass over a view's billboards, such as one that lights them in
// advance. It cannot sample their textures, and takes [ListBindings]. For an index below particles_listed:
//
//	let p = particles_get(particles_list[index].y);
//	let quad = particles_quad(p, particles_eye);
//	let lit = particles_lit(p); // whether its colour is an albedo
//
//	struct ParticlesEye { clip_from_relative: mat4x4f, origin: vec3f, pixel: f32 } // pixel is a pixel's size in metres; in perspective, at 1 m
//	struct ParticlesQuad { centre: vec3f, to_eye: vec3f, right: vec3f, up: vec3f, half: vec2f, filled: f32 }
//	fn particles_quad_ball(quad: ParticlesQuad, radius: f32, place: vec2f) -> ParticlesBall
//
// A quad's centre is relative to the origin, and filled is the fraction of the quad that the particle covers.
// particles_quad_ball treats the particle as a sphere, for lighting: radius is half the particle's size, and place is
// in metres from the centre, along right and up.
//
// Its other names and members are private.
func ListShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(BillboardShader(slot), wgsl.Embedded(shaders, "billboard_listed.wgsl"))
}

// TileShader returns [BillboardShader] for a compute pass that draws a view's billboards with no rasteriser. Of those
// bindings it uses the texture and the sampler, and it adds a storage buffer after the last. A workgroup takes a tile:
//
//	@compute @workgroup_size(PARTICLES_TILE, PARTICLES_TILE)
//	fn draw(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
//		particles_draw_tile(tile.xy, lane);
//	}
//
// All invocations must call that, even those outside the picture. It calls this function of yours for each billboard
// that covers the invocation's pixel, from far to near:
//
//	fn particles_fragment(b: ParticlesBillboard, color: vec4f, index: u32)
//
// b.clip has the pixel's centre and the depth, which is yours to test. color is that of particles_billboard_color, and
// index is the billboard's in particles_list.
//
// Its other names and members are private.
func TileShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(BillboardShader(slot), binTypes(), wgsl.Embedded(shaders, "billboard_tile.wgsl"))
}

// BinShader returns the compute shader that fills the buffer of [TileShader], for a back end such as particlesgpu.
// billboard_bin.wgsl lists its bindings and entry points.
func BinShader() wgsl.Source {
	return wgsl.Join(ListShader(wgsl.Slot{}), binTypes(), wgsl.Embedded(shaders, "billboard_bin.wgsl"))
}

func binTypes() wgsl.Source {
	return wgsl.Join(wgsl.Const[uint32]("PARTICLES_TILE", TileSide), wgsl.Const[uint32]("PARTICLES_MOST_BINNED", MaxBinned), wgsl.Embedded(shaders, "billboard_bin_types.wgsl"))
}

// CasterShader returns [Shader] and the WGSL with which a host draws billboards into a shadow map:
//
//	@vertex fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
//		return particles_caster(index, light_position, clip_from_relative);
//	}
//	@fragment fn fragment(b: ParticlesBillboard) {
//		if !particles_caster_covers(b) { discard; }
//	}
//
// They face the light's position, or along an orthographic projection.
//
// Its other names and members are private.
func CasterShader(slot wgsl.Slot) wgsl.Source { return billboardShader(slot, "billboard_caster.wgsl") }

func billboardShader(slot wgsl.Slot, file string) wgsl.Source {
	return wgsl.Join(Shader(slot), wgsl.Const("PARTICLES_BILLBOARD_BINDING", slot.Binding+Bindings),
		wgsl.Embedded(shaders, "billboard_quad.wgsl", "billboard.wgsl", file))
}
