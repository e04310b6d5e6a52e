package render

import (
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

// chooseLevels picks a view's levels of detail once, for all the lists and passes that draw it.
func (vs *views) chooseLevels(rec *recording, v *view) error {
	gauge := instancing.GaugeOf(v.steady)
	vs.scene.World.Choose(&v.blendedLevels, gauge)
	return v.levels.Choose(rec.encoder, rec.timer, gauge)
}

// shadowPictureTexels is how many of a shadow map's texels count as a picture's height. A texel is
// about as large as the pixel that sees it, so on a usual screen a caster is mostly at its drawn level.
const shadowPictureTexels = 1024

// shadowGauge goes by size in texels. No camera has a say in it, so a cached tile stays right.
func shadowGauge(draw *shadowatlas.Draw) instancing.Gauge {
	scale := draw.ClipFromRelative.Row(1).Vec3().Len() / 2 * float32(draw.Viewport.Dy()) / shadowPictureTexels
	return instancing.Gauge{Position: draw.Origin, Scale: scale, Orthographic: draw.Sun}
}
