package shadowatlas

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// Config describes an atlas. The zero value works.
type Config struct {
	// Size is the atlas's side in texels: a power of two from 1,024 to 16,384. Default: 8,192.
	Size int
	// StaticShare is the fraction of the atlas that caches static shadows: a multiple of 1/8, from 1/8 to 7/8. Both
	// layers of the texture are as large as the larger part. Default: 1/2.
	StaticShare float32
	// MaxTile is the side of a lamp's largest tile, and of a sun's largest cascade: a power of two from
	// 128. Default: a quarter of Size.
	MaxTile int
	// Budget, if not 0, is the most draws in one plan. The rest are postponed: until then a new shadow is missing, and
	// a changed one is out of date. Tiles are resized a few at a time so that their shadows stay visible, unless the
	// atlas is too full for that.
	Budget int
	// SunDistance is how far from a camera a sun's shadows reach, in metres. For a camera outside the
	// scene it grows with the distance, and an orthographic one has no limit. Default: 64 times
	// the scene's height (its least side), and at least 250.
	SunDistance float32
}

func (c Config) withDefaults() (Config, error) {
	c.Size, c.StaticShare = cmp.Or(c.Size, 8192), cmp.Or(c.StaticShare, 0.5)
	c.MaxTile = cmp.Or(c.MaxTile, c.Size/4)
	within := func(side, least, most int) bool { return side >= least && side <= most && side&(side-1) == 0 }
	switch eighths := 8 * float64(c.StaticShare); {
	case !within(c.Size, minSize, maxSize):
		return c, fmt.Errorf("shadowatlas: Size is %d, and must be a power of two from %d to %d", c.Size, minSize, maxSize)
	case !(eighths >= 1 && eighths <= 7 && eighths == math.Round(eighths)):
		return c, fmt.Errorf("shadowatlas: StaticShare is %v, and must be 1/8, 2/8 and so on up to 7/8", c.StaticShare)
	case !within(c.MaxTile, leastCube, c.Size):
		return c, fmt.Errorf("shadowatlas: MaxTile is %d, and must be a power of two from %d to Size", c.MaxTile, leastCube)
	case c.Budget < 0:
		return c, fmt.Errorf("shadowatlas: Budget is %d, and must not be negative", c.Budget)
	case !(c.SunDistance >= 0):
		return c, fmt.Errorf("shadowatlas: SunDistance is %v, and must not be negative", c.SunDistance)
	}
	return c, nil
}

// sunDistance is by default where the tallest thing looks less than a degree high.
func (c Config) sunDistance(scene *aabb.Box) float32 {
	size := scene.Max.Sub(scene.Min)
	height := min(size[0], size[1], size[2])
	return cmp.Or(c.SunDistance, max(64*height, 250))
}

// Half selects the static or the dynamic part of the atlas. It is also the index of that part's texture layer.
type Half uint8

// The halves.
const (
	Static Half = iota
	Dynamic
)

func (c Config) height(h Half) int {
	static := int(c.StaticShare * float32(c.Size))
	if h == Static {
		return static
	}
	return c.Size - static
}
