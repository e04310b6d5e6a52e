package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/printable"
)

var lightKinds = map[string]asset.LightKind{"point": asset.Point, "spot": asset.Spot, "directional": asset.Directional}

func (l *loader) light(index int) (*asset.Light, error) {
	return share(&l.lights, "KHR_lights_punctual.lights", l.doc.Extensions.Punctual.Lights, index, func(src *light) (*asset.Light, error) {
		kind, known := lightKinds[src.Type]
		if !known {
			return nil, fmt.Errorf("type is %.20q, not point, spot or directional", src.Type)
		}
		dst := &asset.Light{Kind: kind, Color: mgl32.Vec3{1, 1, 1}, Intensity: or(src.Intensity, 1), Range: src.Range}
		if err := fill(dst.Color[:], "color", src.Color); err != nil {
			return nil, err
		}
		if min(dst.Color[0], dst.Color[1], dst.Color[2], dst.Intensity, dst.Range) < 0 {
			return nil, fmt.Errorf("color %v, intensity %v and range %v must not be negative", dst.Color, dst.Intensity, dst.Range)
		}
		switch kind {
		case asset.Directional:
			dst.Range = 0
		case asset.Spot:
			outer := or(src.Spot.OuterConeAngle, math.Pi/4)
			if outer <= 0 || outer > math.Pi {
				return nil, fmt.Errorf("outerConeAngle is %v; it must be in radians, above 0 and at most pi/2", outer)
			}
			dst.OuterCone = min(outer, math.Pi/2)
			dst.InnerCone = mgl32.Clamp(src.Spot.InnerConeAngle, 0, dst.OuterCone)
		}
		extras := l.lightExtras(src.Extras)
		if kind == asset.Directional {
			dst.Angle = l.lightSize(index, "angle", extras.Angle, float64(float32(math.Pi/2)), "radians from 0 to pi/2")
		} else {
			dst.Radius = l.lightSize(index, "radius", extras.Radius, math.MaxFloat32, "a length of 0 or more")
		}
		switch castShadow := string(extras.CastShadow); castShadow {
		case "false", "0": // tools without boolean properties write numbers
			dst.NoShadow = true
		case "true", "1", "":
		default:
			l.warnf("KHR_lights_punctual.lights[%d]: extras.castShadow is %.20s, not true or false, and is ignored", index, printable.Name(castShadow))
		}
		return dst, nil
	})
}

// lightExtras has the JSON of each field that we read.
type lightExtras struct{ CastShadow, Radius, Angle json.RawMessage }

// lightExtras parses each text once: most lights have the same.
func (l *loader) lightExtras(text json.RawMessage) lightExtras {
	extras, _ := l.extrasOfLights.get(string(text), func() (fields lightExtras, _ error) {
		_ = json.Unmarshal(text, &fields) // extras that are no object say nothing
		return fields, nil
	})
	return extras
}

// lightSize reads a field of extras. Other tools may mean something else by its name, so a bad one only warns.
func (l *loader) lightSize(index int, name string, text json.RawMessage, most float64, expected string) float32 {
	if text == nil {
		return 0
	}
	size, err := strconv.ParseFloat(string(text), 32)
	if err != nil || size < 0 || size > most {
		l.warnf("KHR_lights_punctual.lights[%d]: extras.%s is %.20s, not %s, and is ignored", index, name, printable.Name(string(text)), expected)
		return 0
	}
	return float32(size)
}
