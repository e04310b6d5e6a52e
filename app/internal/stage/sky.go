package stage

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/daylight"
	"github.com/sconce3d/sconce/app/internal/imagefile"
)

// SkyChoice is a value of --sky. The zero value leaves the choice to the scene.
type SkyChoice struct {
	day   bool
	color *mgl32.Vec3
	file  string
}

// UnmarshalText reads "day", "R,G,B" or the path of a .hdr file.
func (c *SkyChoice) UnmarshalText(text []byte) error {
	value := string(text)
	if *c = (SkyChoice{day: value == "day"}); c.day {
		return nil
	}
	if strings.HasSuffix(strings.ToLower(value), ".hdr") {
		c.file = value
		return nil
	}
	channels := strings.Split(value, ",")
	if len(channels) != 3 {
		return fmt.Errorf("%q is not day, R,G,B or a .hdr file", value)
	}
	c.color = &mgl32.Vec3{}
	for i, channel := range channels {
		radiance, err := strconv.ParseFloat(strings.TrimSpace(channel), 32)
		if err != nil || !(radiance >= 0 && radiance <= math.MaxFloat32) {
			return fmt.Errorf("%q is not a radiance of 0 or more", channel)
		}
		c.color[i] = float32(radiance)
	}
	return nil
}

// Backdrop is a sky, and its sun if it has one.
type Backdrop struct {
	Sky          *asset.Sky
	Sun          *asset.Light
	SunTransform asset.Transform
}

// towardSun is over the left shoulder of the camera that frames a scene.
var towardSun = mgl32.Vec3{-0.45, 0.7, 0.55}.Normalize()

// Backdrop returns the chosen sky. By default a model with no lights gets daylight, and one with
// lights gets a dusk that lets them show.
func (c SkyChoice) Backdrop(model *asset.Model) (Backdrop, error) {
	switch {
	case c.color != nil:
		return Backdrop{Sky: asset.UniformSky(*c.color)}, nil
	case c.file != "":
		panorama, err := readHDR(c.file)
		return Backdrop{Sky: &asset.Sky{Panorama: panorama}}, err
	}
	sky := daylight.Sky(towardSun)
	if lux := typicalLux(model); lux > 0 && !c.day {
		const share = 0.04 // of the lights' brightness
		dim(sky.Panorama.Pixels, share*lux/math.Pi)
		return Backdrop{Sky: sky}, nil
	}
	sun := daylight.Sun(towardSun)
	return Backdrop{sky, &sun, asset.At(towardSun.Elem()).LookingAt(mgl32.Vec3{})}, nil
}

func readHDR(path string) (asset.Radiance, error) {
	file, err := os.Open(path)
	if err != nil {
		return asset.Radiance{}, err
	}
	defer file.Close()
	panorama, err := imagefile.ReadHDR(bufio.NewReader(file))
	if err != nil {
		return asset.Radiance{}, fmt.Errorf("%s: %w", path, err)
	}
	return panorama, nil
}

// typicalLux estimates how brightly a model's own lights light it.
func typicalLux(model *asset.Model) (lux float32) {
	var box asset.Box
	for i, worldFromNode := range model.WorldFromNodes(mgl32.Ident4(), asset.Pose{}) {
		light := model.Nodes[i].Light
		if light == nil {
			continue
		}
		if box == (asset.Box{}) {
			box = model.Bounds(asset.Pose{})
		}
		strength := light.Intensity * brightest(light.Color)
		if light.Kind != asset.Directional {
			// Its light, as if spread over the whole model.
			offset, size := worldFromNode.Col(3).Vec3().Sub(box.Centre()), box.Size()
			strength /= max(offset.Dot(offset), size.Dot(size)/4)
		}
		if strength <= math.MaxFloat32 {
			lux += strength
		}
	}
	return lux
}

// dim scales pixels to a mean radiance.
func dim(pixels []mgl32.Vec3, mean float32) {
	var sum float32
	for _, p := range pixels {
		sum += brightest(p)
	}
	for i := range pixels {
		pixels[i] = pixels[i].Mul(mean * float32(len(pixels)) / sum)
	}
}

func brightest(color mgl32.Vec3) float32 { return max(color[0], color[1], color[2]) }
