package gi

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/sh"
)

// fingerprintMethod must rise with any change to what a fingerprint holds. Files keep theirs for ever,
// and one made by another method is trusted rather than warned of.
const fingerprintMethod = 2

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

// skyPrint returns three numbers that change with a sky's light. Each favours another side of it, so that a turn shows too.
func skyPrint(sky gpuscene.ShownSky) (numbers mgl32.Vec3) {
	sides := func(direction mgl32.Vec3) mgl32.Vec3 { return sky.Rotation.Rotate(direction).Add(mgl32.Vec3{1, 1, 1}) }
	if sky.Physical {
		toward, lux := sh.Atmosphere(sky.Atmosphere).Light()
		misty := 1 + 0.1*float32(math.Log(float64(max(sky.Atmosphere.Haze, 1))))
		return sides(toward).Mul((1 + lux.Len()) * misty * sky.Intensity)
	}
	if sky.Panorama == nil {
		return numbers
	}
	var sums [3]float64
	p := sky.Panorama
	for i, pixel := range p.Pixels {
		right, ahead := math.Sincos(2 * math.Pi * ((float64(i%p.Width)+0.5)/float64(p.Width) - 0.5))
		level, up := math.Sincos(math.Pi * (float64(i/p.Width) + 0.5) / float64(p.Height))
		for channel, weight := range sides(mgl32.Vec3{float32(level * right), float32(up), float32(-level * ahead)}) {
			// No weight is 0, or a sky of one pixel would lose a channel.
			sums[channel] += float64(pixel[channel]*(weight+0.5)) / float64(len(p.Pixels))
		}
	}
	return mgl32.Vec3{float32(sums[0]), float32(sums[1]), float32(sums[2])}.Mul(sky.Intensity)
}
