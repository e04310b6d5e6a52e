package gltf

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/printable"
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
		switch castShadow := l.castShadow(src.Extras); castShadow {
		case "false", "0": // tools without boolean properties write numbers
			dst.NoShadow = true
		case "true", "1", "":
		default:
			l.warnf("KHR_lights_punctual.lights[%d]: extras.castShadow is %.20s, not true or false, and is ignored", index, printable.Name(castShadow))
		}
		return dst, nil
	})
}

// castShadow returns the JSON of extras.castShadow, if there is any. Most lights have the same extras.
func (l *loader) castShadow(extras json.RawMessage) string {
	value, _ := l.shadowsByExtras.get(string(extras), func() (string, error) {
		var fields struct{ CastShadow json.RawMessage }
		_ = json.Unmarshal(extras, &fields) // extras that are no object say nothing
		return string(fields.CastShadow), nil
	})
	return value
}
