package graph

// The kinds that meet the outside: what hooks give, and what they can read.

var hookKinds = []Kind{
	hook("vertex", "Moves vertices, in the world. Scale the move by the decal's mask.", "return $offset;", needed("offset", 3)),
	hook("surface", "Changes a material. Inputs that are not set keep their values. It has a hole where `cut` is above 0.5.",
		"return DecalSurface($color, $alpha, graph_unit($normal, before.normal), $roughness, $emissive, $metallic);",
		optional("color", 3, "before.color"), optional("alpha", 1, "before.alpha"), optional("normal", 3, "before.normal"),
		optional("roughness", 1, "before.roughness"), optional("emissive", 3, "before.emissive"), optional("metallic", 1, "before.metallic"),
		optional("cut", 1, "0f")),
	hook("post", "Changes the picture. The result is blended in by the decal's mask.", "return $color;", needed("color", 3)),
	hook("source", "Generates a projector's value and alpha.", "return vec4f($value, $alpha);", optional("value", 3, "1f"), optional("alpha", 1, "1f")),
}

var signatures = byHook{
	"fn vertex(in: DecalVertex) -> vec3f {", "fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {",
	"fn post(in: DecalPixel) -> vec3f {", "fn source(in: DecalSample) -> vec4f {",
}

func hook(name, doc, ending string, inputs ...Port) Kind {
	return Kind{Name: name, Doc: doc, Inputs: inputs, ending: ending}
}

var structureKinds = []Kind{
	{Name: kindParameter, Doc: "A value that a scene or a game can set, by the node's name. In a subgraph it is an input.", Outputs: []Port{{Name: "value"}}},
	function("constant", "One value for several wires", 0, "$value", needed("value", 0)),
	{Name: kindCode, Doc: "The body of a WGSL function, which takes the node's inputs by name", Outputs: []Port{{Name: "value"}}},
	{Name: kindSubgraph, Doc: "Another graph's `file`. Its parameters are the inputs, and its output nodes the outputs."},
	{Name: kindOutput, Doc: "An output of a subgraph, by the node's name", Inputs: []Port{needed("value", 0)}},
}

func onSurface(code string) byHook { return byHook{1: code} }
func onMesh(code string) byHook    { return byHook{code, code} }
func inPost(code string) byHook    { return byHook{2: code} }

var (
	decalUV   = byHook{"in.decal.value.xy", "in.decal.value.xy", "in.decal.value.xy", "in.uv"}
	footprint = byHook{"in.decal.footprint", "in.decal.footprint", "in.decal.footprint", "in.footprint"}
	position  = anywhere("in.position")
	normal    = byHook{"in.normal", "in.normal", "in.normal"}
	toEye     = byHook{1: "in.to_eye", 2: "graph_unit(decal_eye() - in.position, in.normal)"}
)

var inputKinds = []Kind{
	{Name: "decal", Doc: "What the layer's projectors wrote here", Outputs: []Port{
		gives("mask", 1, byHook{"in.decal.mask", "in.decal.mask", "in.decal.mask"}),
		gives("value", 3, byHook{"in.decal.value", "in.decal.value", "in.decal.value"}),
		gives("uv", 2, decalUV), gives("footprint", 1, footprint),
	}},
	{Name: "geometry", Doc: "The point in the world. `front` is 1 on a front face, and `pixel_size` is in metres.", Outputs: []Port{
		gives("position", 3, position), gives("normal", 3, normal), gives("to_eye", 3, toEye),
		gives("front", 1, onSurface("f32(in.front_facing)")), gives("pixel_size", 1, onSurface("in.pixel_size")),
	}},
	{Name: "mesh", Doc: "The mesh's own data, and its draw's", Outputs: []Port{
		gives("uv", 2, onMesh("decal_mesh().uv")), gives("uv1", 2, onMesh("decal_mesh().uv1")), gives("color", 4, onMesh("decal_mesh().color")),
		gives("position", 3, onMesh("decal_mesh().position")), gives("tint", 4, onMesh("decal_mesh().tint")), gives("values", 4, onMesh("decal_mesh().values")),
	}},
	{Name: "material", Doc: "The surface before this effect", Outputs: []Port{
		gives("color", 3, onSurface("before.color")), gives("alpha", 1, onSurface("before.alpha")), gives("normal", 3, onSurface("before.normal")),
		gives("roughness", 1, onSurface("before.roughness")), gives("emissive", 3, onSurface("before.emissive")), gives("metallic", 1, onSurface("before.metallic")),
	}},
	{Name: "projector", Doc: "The projector, for a vertex hook. For a source, `local` is the point in it, from -1 to 1.", Outputs: []Port{
		gives("centre", 3, byHook{"in.centre"}), gives("axis", 3, byHook{"in.axis"}), gives("radius", 1, byHook{"in.radius"}), gives("local", 3, byHook{3: "in.local"}),
	}},
	{Name: "screen", Doc: "This pixel, and the picture's size. `hidden` is 1 where something covers the receiver.", Outputs: []Port{
		gives("pixel", 2, byHook{1: "in.pixel", 2: "in.pixel"}), gives("size", 2, inPost("in.size")),
		gives("color", 3, inPost("in.color")), gives("hidden", 1, inPost("f32(in.hidden)")), gives("eye", 3, inPost("decal_eye()")),
	}},
	{Name: "picture", Doc: "What any pixel shows, for a post hook. `depth` is in metres along the view's axis.", Inputs: []Port{implied("pixel", 2, inPost("in.pixel"))}, Outputs: []Port{
		gives("color", 3, inPost("decal_picture($pixel)")), gives("depth", 1, inPost("decal_distance($pixel)")),
		gives("position", 3, inPost("decal_position($pixel)")), gives("normal", 3, inPost("decal_normal($pixel)")),
		gives("mask", 1, inPost("decal_at($pixel).mask")), gives("receiver_depth", 1, inPost("decal_receiver_distance($pixel)")),
	}},
	{Name: "to_pixel", Doc: "The pixel and the depth at which a point appears, for a post hook", Inputs: []Port{needed("position", 3)}, Outputs: []Port{
		gives("value", 3, inPost("decal_pixel($position, vec3f())")),
	}},
	function("time", "Seconds", 1, "decal_time()"),
	function("image", "The effect's image, blurred to a footprint", 4, "image($uv, $footprint)", implied("uv", 2, decalUV), implied("footprint", 1, footprint)),
	{Name: "texture", Doc: "One of the effect's four textures, which repeat", Inputs: []Port{
		optional("index", 1, "0f"), implied("uv", 2, byHook{"decal_mesh().uv", "decal_mesh().uv", decalUV[2], decalUV[3]}),
	}, Outputs: []Port{gives("value", 4, byHook{sharpTexture, "decal_texture(" + textureIndex + ", $uv)", sharpTexture, sharpTexture})}},
	function("fresnel", "From 0 on a surface that faces the eye to 1 on one seen edge on", 1,
		"pow(max(1f - abs(dot($normal, $to_eye)), 1e-6), $power)", optional("power", 1, "5f"), implied("normal", 3, normal), implied("to_eye", 3, toEye)),
}

const (
	textureIndex = "u32(clamp($index, 0f, 3f))"
	sharpTexture = "decal_texture_at(" + textureIndex + ", $uv, 0f)"
)
