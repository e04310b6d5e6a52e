// Package post turns shaded radiance into a picture, in compute passes. A view's frame is
//
//	PreExposure, shading, Meter, Display
//
// and nothing is read back.
//
// Pre-exposure. Shading stores radiance times a power of two, so that any scene fits half floats and
// the picture does not depend on the factor. The meter puts white 18 stops below the largest half
// float, and moves it by up to 6 stops for deep shade or highlights. A cut is shaded before it can be
// metered, with the factor nearest to 1 that would still hold the last frame.
//
// Automatic exposure. The meter makes histograms of geometry and sky from at most 128x72 samples,
// leaving out black. The brightest geometry that is too large to be lamps is the subject, and what is
// far darker is background. The subject's highlights and midtones set the exposure. Radiance alone
// cannot tell coal from snow, but a wide sky that outshines the geometry can, and it holds the
// exposure down. Every rule is a smooth function of means over bands of a histogram, so none can
// flicker. A plain logarithmic mean was rejected: dark surroundings make it burn out the subject.
//
// Local exposure. A bilateral grid of at most 32x32x20 holds the stops to add at each place and level:
// see local.wgsl. It has no history of its own, so nothing trails. Blurring the brightness alone was
// rejected for its halos, and a pyramid of fused exposures for its cost.
//
// Bloom. A fixed share of each pixel's light is spread by a pyramid of blurs that starts at a quarter
// of the size. There is no threshold, which would add light and make glows pop. Fireflies are met by
// limiting what a pixel may give, and it keeps the rest; weighing pixels by inverse brightness was
// rejected because it loses energy.
//
// Tone mapping applies exposure, bloom, white balance, the curve, grading and dithering in one dispatch.
// FXAA follows, and copies every pixel that is not on an edge, so the dither survives it.
//
// [Effects] may change the light before bloom, and the picture before FXAA. The meter sees neither,
// so an effect that darkens part of the picture does not brighten the rest.
//
// A NaN or negative channel counts as 0, and an infinite one as the largest half float.
//
// Memory, in bytes a pixel: 1.3 for bloom, 4 for FXAA and 8 for effects, each once used. The picture
// has no sRGB view: the binding cannot make one of a storage texture.
package post
