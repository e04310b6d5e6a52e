package gi

import (
	"encoding/binary"
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/sh"
)

// fingerprintMethod must rise with any change to what a fingerprint holds. Files keep theirs for ever,
// and one made by another method is trusted rather than warned of.
const fingerprintMethod = 1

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
	if copy(f.World[:], world[:]); g.scene.ShownSky != nil {
		f.Sky = skyMeans(g.scene.ShownSky.Panorama)
	}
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
	if _, _ = binary.Decode(baked.Scene[:], binary.LittleEndian, &then); then.Method != fingerprintMethod {
		return false
	}
	now := g.fingerprint()
	for i, mean := range now.Sky {
		if math.Abs(float64(mean-then.Sky[i])) > skyTolerance*float64(mean) {
			return true
		}
	}
	return now.World != then.World
}

// skyMeans returns each channel's mean. Each favours another side of the sky, so that a turn shows too.
func skyMeans(sky asset.Radiance) (means [3]float32) {
	var sums [3]float64
	for i, pixel := range sky.Pixels {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i%sky.Width) + 0.5) / float64(sky.Width))
		down := (float64(i/sky.Width) + 0.5) / float64(sky.Height)
		for channel, weight := range [3]float64{(1 + sin) / 2, (1 + cos) / 2, 1 - down} {
			sums[channel] += float64(pixel[channel]) * weight / float64(len(sky.Pixels))
		}
	}
	return [3]float32{float32(sums[0]), float32(sums[1]), float32(sums[2])}
}
