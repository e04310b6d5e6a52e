package decalfx

// Frame is one frame's projectors, and the effects that read them.
type Frame struct {
	Projectors []Projector
	// Listeners has the effects of every material, and the post effects. Shaders refer to them by index. An entry with
	// no Effect is unused, and no shader may refer to it.
	Listeners []Listener
	// Seconds is what decal_time() returns.
	Seconds float32
}

// Listener is an effect with its settings, applied to a material or to the image. It listens to one layer: it reads
// what projectors write there. Listeners can be compared with ==.
type Listener struct {
	Effect *Effect
	// Params sets the effect's parameters. Default: those in its file.
	Params Params
	// Image is what the effect's image() reads. Default: opaque white.
	Image *Image
	// Textures are what the effect's decal_texture() samples, with repeat wrapping. Default: opaque white.
	Textures [MaxTextures]*Image
	// Layer is the one whose projectors drive it, from 0 to 15.
	Layer int

	// Volume applies a surface hook to every surface inside a projector. Default: only to the receiving surface nearest
	// the camera, so that a hole reveals the next one.
	Volume bool
	// MaxMove is how far a vertex hook may move a vertex, in metres. Longer moves are cut short.
	// Default: 1.
	MaxMove float32
	// ShowThrough lets a post hook show through nearer objects that do not receive it.
	ShowThrough bool
	// Everywhere runs the hooks with no projector: on the whole material, or on the whole picture, sky included.
	// Their decal has a mask of 1, and the UVs of the mesh or the picture.
	Everywhere bool
}

// Margin returns how far the listener can move a vertex: what a host adds to the bounds that it culls.
func (l *Listener) Margin() float32 {
	switch {
	case l.Effect == nil || !l.Effect.Has(VertexHook):
		return 0
	case l.MaxMove > 0:
		return min(l.MaxMove, farthest)
	}
	return 1
}
