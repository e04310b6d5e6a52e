package stage

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// SkyChoice is a value of --sky. The zero value leaves the choice to the scene.
type SkyChoice struct {
	day   bool
	plain bool
	color mgl32.Vec3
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
	c.plain = true
	for i, channel := range channels {
		radiance, err := strconv.ParseFloat(strings.TrimSpace(channel), 32)
		if err != nil || !(radiance >= 0 && radiance <= math.MaxFloat32) {
			return fmt.Errorf("%q is not a radiance of 0 or more", channel)
		}
		c.color[i] = float32(radiance)
	}
	return nil
}

// towardSun is over the left shoulder of the camera that frames a scene.
var towardSun = mgl32.Vec3{-0.45, 0.7, 0.55}.Normalize()

// dayRadiance is the mean of that sky's brightest channel.
const dayRadiance = 0.57

func (s *Scene) sky(choice SkyChoice) (sky *script.Sky, err error) {
	switch {
	case s.skies[choice] != nil:
		return s.skies[choice], nil
	case choice.day:
		sky = script.Day(towardSun, 1)
	case choice.plain:
		sky = &script.Sky{Sky: asset.UniformSky(choice.color)}
	case choice.file != "":
		sky = &script.Sky{}
		if sky.Sky, err = engine.LoadSky(choice.file); err != nil {
			return nil, err
		}
	case s.Script.Sky != nil:
		sky = s.Script.Sky
	default:
		sky = s.defaultSky()
	}
	s.skies[choice] = sky
	return sky, nil
}

// defaultSky is daylight for a scene with no lights, else a dusk that lets them show.
func (s *Scene) defaultSky() *script.Sky {
	sky := script.Day(towardSun, 1)
	if lux := s.typicalLux(); lux > 0 {
		const share = 0.04 // of the lights' brightness
		sky.Atmosphere.NoDiscs, sky.Rest.Haze = true, 0
		sky.Rest.Light.Intensity = min(share*lux/math.Pi/dayRadiance, math.MaxFloat32)
	}
	return sky
}

// typicalLux estimates how brightly a scene's own lights light it.
func (s *Scene) typicalLux() (lux float32) {
	add := func(light *asset.Light, position mgl32.Vec3) {
		strength := light.Intensity * brightest(light.Color)
		if light.Kind != asset.Directional {
			// Its light, as if spread over the whole scene.
			box := s.Bounds("")
			offset, size := position.Sub(box.Centre()), box.Size()
			strength /= max(offset.Dot(offset), size.Dot(size)/4)
		}
		if strength <= math.MaxFloat32 {
			lux += strength
		}
	}
	for _, thing := range s.Script.Things {
		at := thing.At(0).Transform
		if thing.Light != nil {
			add(thing.Light, at.Position)
		}
		if thing.Model == nil || !slices.ContainsFunc(thing.Model.Nodes, func(n asset.Node) bool { return n.Light != nil }) {
			continue
		}
		poser := asset.NewPoser(thing.Model)
		for i, worldFromNode := range thing.Model.WorldFromNodes(at.Matrix(), asset.Pose{}) {
			if light := thing.Model.Nodes[i].Light; light != nil && poser.Visible(i) {
				add(light, worldFromNode.Col(3).Vec3())
			}
		}
	}
	return lux
}

func brightest(color mgl32.Vec3) float32 { return max(color[0], color[1], color[2]) }
