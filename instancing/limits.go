package instancing

// MaxInstances is the most instances that a scene holds: one dispatch must cover them, with the
// gaps between their batches. WebGPU's default limit on storage bindings stops at 2,097,151.
const MaxInstances = 1<<23 - 1

// MaxLevels is the most levels of a [LOD].
const MaxLevels = 8

// maxLODs is what an instance has bits for.
const maxLODs = 1<<lodBits - 1

// maxElements bounds the vertices, and the indices, of all meshes: a draw's base vertex is an int32.
const maxElements = 1<<31 - 1

// positionBytes is the three floats at the start of stream 0.
const positionBytes = 12

// strideAlignment is what WebGPU asks of vertex strides and of copies.
const strideAlignment = 4
