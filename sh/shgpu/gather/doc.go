// Package gather is a final gather: it traces indirect light and reflections from each pixel of your renderer's image,
// and denoises them over space and time.
//
// Paths end in a world-space radiance cache, which each view fills where its own rays hit. So there are no probes to
// place and no size to choose, whether the scene is a room or a landscape.
package gather
