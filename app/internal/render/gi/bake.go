package gi

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/sh"
)

// fingerprintMethod must rise with any change to what a fingerprint holds. Files keep theirs for ever,
// and one made by another method is trusted rather than warned of.
const fingerprintMethod = 2

// paintedDaylight is the method from before the sky was physical. It differs only in the numbers of such a sky.
const paintedDaylight = 1

// skyTolerance is the share by which a painted sky may differ between machines and releases.
const skyTolerance = 0.01

// fingerprint is the 32 bytes by which a baked file knows its scene.
type fingerprint struct {
	Method uint8
	World  [19]byte // of geometry, materials and lights
	Sky    [3]float32
}

func (f fingerprint) bytes() (encoded [32]byte) {
	_, _ = binary.Encode(encoded[:], binary.LittleEndian, f) // it fits
	return encoded
}

// fingerprint identifies the last frame's scene.
func (g *Pass) fingerprint() fingerprint {
	f, world := fingerprint{Method: fingerprintMethod}, g.placer.fingerprint()
	copy(f.World[:], world[:])
	f.Sky = skyPrint(g.scene.ShownSky)
	return f
}

// Bake waits for the GPU, and reads the probes back.
func (g *Pass) Bake() (*sh.Baked, error) {
	baked, err := g.scene.Probes.Read()
	if err != nil {
		return nil, err
	}
	baked.Scene, baked.Reflections = g.fingerprint().bytes(), g.scene.Reflections.Probes()
	return baked, nil
}

// BakedElsewhere reports whether probes are known to be of another scene than the last frame's.
func (g *Pass) BakedElsewhere(baked *sh.Baked) bool {
	var then fingerprint
	if _, _ = binary.Decode(baked.Scene[:], binary.LittleEndian, &then); then.Method != fingerprintMethod && then.Method != paintedDaylight {
		return false
	}
	now := g.fingerprint()
	if then.Method == paintedDaylight && g.scene.ShownSky.Physical {
		then.Sky = now.Sky // its sun is among the lights
	}
	for i, mean := range now.Sky {
		if math.Abs(float64(mean-then.Sky[i])) > skyTolerance*float64(mean) {
			return true
		}
	}
	return now.World != then.World
}

// skyPrint returns three numbers that change with a sky's light: for a panorama, each channel's mean.
func skyPrint(sky gpuscene.ShownSky) mgl32.Vec3 {
	var sums mgl64.Vec3
	if sky.Physical {
		toward, lux := sh.Atmosphere(sky.Atmosphere).Light()
		misty := 1 + 0.1*math.Log(float64(max(sky.Atmosphere.Haze, 1)))
		sums = sides(sky.Rotation.Rotate(toward)).Add(mgl64.Vec3{1, 1, 1}).Mul(float64(1+lux.Len()) * misty)
	} else if p := sky.Panorama; p != nil {
		for i, pixel := range p.Pixels {
			right, ahead := math.Sincos(2 * math.Pi * ((float64(i%p.Width)+0.5)/float64(p.Width) - 0.5))
			level, up := math.Sincos(math.Pi * (float64(i/p.Width) + 0.5) / float64(p.Height))
			for channel, weight := range sides(sky.Rotation.Rotate(mgl32.Vec3{float32(level * right), float32(up), float32(-level * ahead)})) {
				sums[channel] += float64(pixel[channel]) * weight / float64(len(p.Pixels))
			}
		}
	}
	return mgl32.Vec3{float32(sums[0]), float32(sums[1]), float32(sums[2])}.Mul(sky.Intensity)
}

// sides returns three weights that each favour another side of the sky, so that a turn shows too.
func sides(direction mgl32.Vec3) mgl64.Vec3 {
	x, y, z := float64(direction[0]), float64(direction[1]), float64(direction[2])
	level := max(math.Hypot(x, z), 1e-12)
	return mgl64.Vec3{(1 - x/level) / 2, (1 + z/level) / 2, 0.5 + math.Atan2(y, level)/math.Pi}
}
