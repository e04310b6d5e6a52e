// Package limits holds the engine's limits, each with its cause. They lie above what real scenes
// bring. Input that is past one is refused by name, before anything large is allocated.
package limits

// The limits on a model's files.
const (
	// ModelBytes bounds a model's files taken together, which are held in memory while it loads.
	// It is the most that a .glb can hold.
	ModelBytes int64 = 4 << 30

	// JSONDepth bounds the nesting of a glTF file's JSON, which is decoded by recursion. glTF itself
	// needs about ten levels; a node hierarchy needs none, however deep.
	JSONDepth = 256

	// JSONListLength bounds each list in a glTF file, such as its nodes or its lights. An entry of
	// three bytes becomes a struct of hundreds.
	JSONListLength = 1 << 21

	// A model's buffers may unpack to UnpackedBytes, plus UnpackedGrowth times the size of its files.
	// Accessors may overlap, or have no data at all, so a small file could otherwise ask for any
	// amount. Bytes that become floats and strips that become lists stay within the factor.
	UnpackedBytes  int64 = 256 << 20
	UnpackedGrowth int64 = 32

	// ModelInstances bounds the parts that a model draws, counting every node and copy. These
	// multiply, and each takes room on the GPU.
	ModelInstances = 1 << 24

	// LevelVertices bounds the vertices and triangles that are copied to make one level of detail of a
	// hierarchy, in which any number of nodes may share a mesh.
	LevelVertices = 1 << 24
)

// The limits on images. Compression hides their size, so it is read from their headers first.
const (
	// ImageSide bounds an image's width and height. It is the largest texture that most GPUs take.
	ImageSide = 16384

	// ModelPixels bounds a model's images taken together, at four bytes a pixel: 128 images of 4096 a side.
	ModelPixels int64 = 1 << 31
)
