package decalfx

const (
	// LayerCount is the number of layers: the bits of a [Layers].
	LayerCount = 16
	// MaxProjectors is how many projectors a frame holds: an index shares a word with 17 bits of layers.
	MaxProjectors = 1 << 15
	// MaxImages is how many images a frame may use: WebGPU's default limit on a texture's layers.
	MaxImages = 256
	// MaxTextures is the number of textures that a [Listener] can have.
	MaxTextures = 4
	// ImageSize is the width and height at which every image is kept, as layers of one texture.
	ImageSize = 1024
)

// farthest bounds positions and sizes, in metres, so that their squares and products fit a float32.
const farthest = 1e12

// maxParams bounds an effect's parameters, all of which are loaded for each call of a hook.
const maxParams = 256

// The compiler follows expressions and declarations by recursion, and a stack that overflows ends the process.
const maxDepth, maxDeclarations = 256, 1024
