package engine

import (
	"bufio"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
	"github.com/sconce3d/sconce/sh"
)

// Daylight returns a physical sky for [Settings.Sky], with a haze of 1, and the light to shine with it each tick:
// the sun, or the moon once that has set. It is cheap enough to call in every tick. A high sun gives 5 lux,
// so that an emissive surface of 1 still looks bright, and the moon a hundredth of that.
func Daylight(towardSun mgl32.Vec3) (*asset.Sky, Light) {
	const diameterRadians = 0.53 * math.Pi / 180
	air := &asset.Atmosphere{TowardSun: towardSun, Haze: 1}
	toward, lux := sh.Atmosphere(*air).Light()
	light := asset.Light{Kind: asset.Directional, Intensity: max(lux[0], lux[1], lux[2]), Angle: diameterRadians}
	if light.Intensity > 0 {
		light.Color = lux.Mul(1 / light.Intensity)
	}
	return &asset.Sky{Atmosphere: air}, Light{Light: light, Transform: asset.At(toward.Elem()).LookingAt(mgl32.Vec3{})}
}

// LoadSky reads an equirectangular Radiance .hdr file.
func LoadSky(path string) (*asset.Sky, error) { return loadFile(path, ReadSky) }

// ReadSky is like [LoadSky], for a file that is open.
func ReadSky(file io.Reader) (*asset.Sky, error) {
	panorama, err := imagefile.ReadHDR(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	return &asset.Sky{Panorama: panorama}, nil
}
