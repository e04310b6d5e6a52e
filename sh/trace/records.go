package trace

import "github.com/go-gl/mathgl/mgl32"

// These are the records in a snapshot's memory. Each has a twin in records.wgsl.

// A look is the address of a material, above bits that a walk needs at once.
const (
	lookNoShadow = 1 << iota
	lookMasked
	lookGlowing
	lookMirrored
	lookGlass
	lookShift = iota
)

// A material's traits.
const (
	materialDoubleSided = 1 << iota
	materialClear
)

// An instance's traits are the address of its emitter, above these bits.
const (
	traitMoving = 1 << iota // in this commit
	traitDetail
	traitPosed
	traitShift = iota
)

const (
	// The first cells are the corners of a triangle with no UVs or colours, and then one white texel.
	whiteTexel = 3
	// ofInstances marks the address of a node's items if they are not triangles.
	ofInstances = 1 << 31
)

// header says where all else is.
type header struct {
	Unused                 [4]uint32
	Roots, RootCount       uint32
	Suns, SunCount         uint32
	Emitters, EmitterCount uint32
	InversePower           float32 // of all emitters
	Lamps                  uint32  // the root of their tree, or 0
	Lift                   float32 // how far from a surface a ray starts
	Posed                  uint32  // where the posed trees start, past all that the CPU writes
	Poses                  uint32
	GlassRoots             uint32 // a bit for each
	Origin                 mgl32.Vec3
	_                      uint32
	GlassLow               mgl32.Vec3 // the corners of the box around all glass
	_                      uint32
	GlassHigh              mgl32.Vec3
	_                      uint32
}

// triangleRecord has no look and no corners if it is in a mesh's tree: its instance has them.
type triangleRecord struct {
	A       mgl32.Vec3
	Index   uint32 // in its mesh
	B       mgl32.Vec3
	Look    uint32
	C       mgl32.Vec3
	Corners uint32
}

// normalsRecord follows its triangle's record, and is in the same space.
type normalsRecord struct {
	Folded  [3]uint32 // onto an octahedron
	Present uint32
}

// facet is a triangle as an item of a tree.
type facet struct {
	triangleRecord
	normals normalsRecord
}

type instanceRecord struct {
	// Rows turn an offset from the instance's centre, which is their last column, into its mesh's space.
	Rows    [3]mgl32.Vec4
	Root    uint32 // or 0 once it has left
	Look    uint32
	Corners uint32
	Traits  uint32
}

// cornerRecord is a corner of a triangle, of which a mesh has three for each, in its own order.
type cornerRecord struct {
	UV      mgl32.Vec2
	OtherUV uint32 // two halves
	Color   uint32 // four bytes: the square roots of red, green and blue, and alpha
}

type materialRecord struct {
	Color       mgl32.Vec4
	Emission    mgl32.Vec3
	Cutoff      float32
	Coat        float32
	Unlit       uint32
	Traits      uint32
	Hook        uint32
	ColorMap    mapRecord
	EmissionMap mapRecord
}

// glossRecord follows its material's record.
type glossRecord struct {
	Roughness, Metallic, Reflectance, Specular float32
	ColorMap, Map                              mapRecord
}

// clearRecord follows that, in a material that is glass or translucent.
type clearRecord struct {
	Absorption   mgl32.Vec3
	Transmission float32
	Translucency mgl32.Vec3
	IOR          float32
	Solid        uint32
	_            [3]uint32
	Map          mapRecord
}

type mapRecord struct {
	U      mgl32.Vec3
	Texels uint32
	V      mgl32.Vec3
	// Shape has 12 bits each for the last column and the last row, two bits for each wrap, and the UV set.
	Shape uint32
}

type emitterRecord struct {
	// Rows turn a point of the mesh's tree into the world, with their last column added.
	Rows           [3]mgl32.Vec4
	Choices, Count uint32 // one for each triangle
	Look, Corners  uint32
	Power, Volume  float32 // the second is the size of the determinant
	Shift          uint32  // from a triangle at rest to its posed copy
	Traits         uint32
}

// poseRecord tells the GPU to copy a mesh's tree around the vertices of a pose.
type poseRecord struct {
	Centre      mgl32.Vec3 // from which the tree is measured
	FirstVertex uint32
	// Root and Triangles are those of the tree at rest, and Shift is the way from there to the copy.
	Root, Triangles, Count, Shift uint32
	// Indices has a cell for each triangle. Levels is words: where each level ends, and then the nodes, the deepest first.
	Indices, Levels uint32
	_               [2]uint32
}

// choiceRecord owns the 32-bit numbers from Start to just before End.
type choiceRecord struct {
	Start, End uint32
	Chosen     uint32
	Chance     float32
}

// The flags of a light.
const (
	lightCasts = 1 << iota
	lightRectangle
	lightTube
)

type lightRecord struct {
	Position      mgl32.Vec3
	InverseRange2 float32
	// Back is opposite to where the light shines. A spot's is scaled, so that the ramp between its
	// cones is dot(back, to_light) + cone_offset. A rectangle has half its height in ConeOffset, and a tube its radius.
	Back       mgl32.Vec3
	ConeOffset float32
	Intensity  mgl32.Vec3
	// Extent is how far a lamp reaches from its position, or the sine of half a sun's angle.
	Extent   float32
	HalfSide mgl32.Vec3
	Flags    uint32
}

// groupRecord is a node of the lamps' tree: Count lamps from First on, or with no count two nodes there.
type groupRecord struct {
	Low          mgl32.Vec3
	Power        float32
	High         mgl32.Vec3
	Range        float32
	First, Count uint32
	_            [2]uint32
}
