package limits

// The limits on a scene file. Its own images share [ModelPixels], and each file that it refers to
// is bounded by [ModelBytes].
const (
	// SceneFileBytes bounds its text, which takes about fifty times as much memory while it is read.
	SceneFileBytes = 16 << 20

	// SceneKeys bounds its keys outside lists of tables, which are mostly those of named materials.
	// The TOML decoder may compare each key that it reads with all of these.
	SceneKeys = 10000

	// Layers bounds the layers that it names, each of which is a bit in an instance's mask.
	Layers = 16

	// Parents bounds a chain of parents, which is followed anew for each thing that moves.
	Parents = 64

	// IncludedThings bounds the things that includes add, at every depth. Files that each include the next twice double them.
	IncludedThings = 1 << 20

	// SceneViews bounds its views, each of which keeps its own clusters and culling on the GPU.
	SceneViews = 256

	// ShapeSegments bounds the cuts along a shape's side. Each count is a mesh of its own: a box of
	// this many has 200,000 triangles.
	ShapeSegments = 128

	// ShaderFileBytes bounds a WGSL file that it names, which is compiled again for each pass that runs it.
	ShaderFileBytes = 1 << 20

	// MaterialEffects bounds the effects on one material, whose uniform names them all.
	MaterialEffects = 16

	// LeastScale is the smallest share of its size at which a view is drawn. Below it, a pixel waits too long for a sample.
	LeastScale = 0.5
	// FogVolumes bounds its local fog, of which each column of the fog's grid has a mask.
	FogVolumes = 128

	// PostEffects bounds its post effects, each of which is a pass in every view.
	PostEffects = 256
)
