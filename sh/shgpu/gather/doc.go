// Package gather traces indirect light and reflections from each pixel of a host's picture, and denoises
// them over space and time.
//
// Paths end in a cache of the light on surfaces, which each view fills where its own rays land. So there is
// nothing to place and no size to choose, in a room or in a landscape.
package gather
