package limits

// The limits on meshes that deform. One GPU thread loops over all that moves its vertex, and some
// drivers end a thread's loops after 65,535 rounds.
const (
	// MorphTargets bounds a mesh's morph targets. Each takes up to three rounds. A face has a few hundred.
	MorphTargets = 4096

	// VertexInfluences bounds the joints that carry one vertex. Most files have four, and some eight.
	VertexInfluences = 256
)
