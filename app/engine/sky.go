package engine

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
	"github.com/sconce3d/sconce/app/internal/render/daylight"
)

// Daylight paints a clear sky for [Settings.Sky], and returns the sun to shine with it each tick.
// A high sun gives 5 lux, so that an emissive surface of 1 still looks bright.
func Daylight(towardSun mgl32.Vec3) (*asset.Sky, Light) {
	return daylight.Sky(towardSun), Light{Light: daylight.Sun(towardSun), Transform: asset.At(towardSun.Elem()).LookingAt(mgl32.Vec3{})}
}

// LoadSky reads an equirectangular Radiance .hdr file.
func LoadSky(path string) (*asset.Sky, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sky, err := ReadSky(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sky, nil
}

// ReadSky is like [LoadSky], for a file that is open.
func ReadSky(file io.Reader) (*asset.Sky, error) {
	panorama, err := imagefile.ReadHDR(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	return &asset.Sky{Panorama: panorama}, nil
}
