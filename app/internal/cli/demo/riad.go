package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// The court is a square about the origin. Three sides are arcades, and the one at -Z is a gate.
const (
	riadBay, riadBays = 3.0, 5
	riadSide          = riadBay * riadBays
	riadStorey        = 4.2
	riadGallery       = 2.2 // the arcades' depth
)

// riad is a house around a court, and what its lanterns are made of.
type riad struct {
	plaster, stone, iron   *asset.Material
	stars, petals, candles *kit.Lanterns
	rod                    *asset.Mesh
}

func newRiad() *riad {
	r := &riad{
		plaster: kit.Plain(0xdcc8b0, 0.9), stone: kit.Plain(0xe4dccc, 0.6), iron: kit.Plain(0x1a1410, 0.6), rod: asset.Cylinder(6),
		stars: kit.NewLanterns(kit.Stars, 12, 24), petals: kit.NewLanterns(kit.Petals, 10, 16), candles: kit.NewLanterns(kit.Petals, 6, 8),
	}
	r.iron.NoShadow = true // of chains and stands, which are too thin for a shadow map
	return r
}

// house returns all that stands still.
func (r *riad) house() *asset.Model {
	set := kit.NewSet()
	set.Box(kit.Marble(0xc8bca8, 0xcfc5b4, 0.75, 0.45), asset.At(0, -0.2, 0), riadSide+8, 0.4, riadSide+8)
	column, arch := kit.Column(2.2, 0.15), kit.Arch(riadBay-0.5, riadStorey-2.4, 0.45)
	for quarter := 1; quarter < 4; quarter++ {
		wing := set.In(origin.Turned(float32(quarter)*math.Pi/2, 0)).In(asset.At(0, 0, -riadSide/2))
		wing.Box(r.plaster, asset.At(0, riadStorey, -riadGallery-0.2), riadSide+2*riadGallery, 2*riadStorey, 0.4)
		for storey := range 2 {
			r.arcade(wing.In(asset.At(0, riadStorey*float32(storey), 0)), column, arch, storey)
		}
		r.merlons(wing.In(asset.At(0, 2*riadStorey, 0)), riadSide)
	}
	r.gate(set.In(asset.At(0, 0, -riadSide/2)))
	return set.Model()
}

// arcade is one storey of a wing, which faces +Z.
func (r *riad) arcade(set kit.Set, column, arch *asset.Mesh, storey int) {
	set.Box(r.stone, asset.At(0, riadStorey-0.1, 0.25-riadGallery/2), riadSide+2*riadGallery, 0.2, riadGallery+0.5)
	if storey == 0 {
		set.Box(r.stone, asset.At(0, 0, 0.2-riadGallery/2), riadSide+2*riadGallery, 0.16, riadGallery+0.4)
	} else {
		set.Box(r.stone, asset.At(0, 0.95, 0), riadSide, 0.08, 0.16)
	}
	for i := range riadBays + 1 {
		at := set.In(asset.At(riadBay*float32(i)-riadSide/2, 0, 0))
		at.Add(column, r.stone, origin)
		at.Box(r.stone, asset.At(0, 2.3, 0), 0.6, 0.2, 0.6)
		at.Box(r.plaster, asset.At(0, 3.2, 0), 0.54, 1.7, 0.5)
		at.Light(kit.Spot(0xffb070, 1.1, 2.4, 42), kit.Aim(0, 2.05, 0.62, 0, 4, 0.2))
		if i == riadBays {
			break
		}
		at = at.In(asset.At(riadBay/2, 0, 0))
		at.Add(arch, r.plaster, asset.At(0, 2.39, 0))
		colors := [2][2]uint32{{0x38d0d8, 0x40a8f0}, {0xff7a40, 0xff9440}}
		r.hang(at, r.petals, kit.Point(colors[storey][i%2], 1.5, 2.9), mgl32.Vec3{0, 2.4, 0.95 - riadGallery}, 0.19, 1.5)
		for k := range 5 {
			r.candle(at, 0.56*float32(k-2), 0.08*float32(1-storey), 0.1+0.25*float32(storey))
		}
		for k := range 11 * storey {
			at.Add(r.rod, r.stone, asset.At(0.23*float32(k-5), 0.46, 0).Scaled(0.07, 0.92, 0.07))
		}
	}
}

// gate is a tall niche between blank walls, with a palm before each. It faces +Z.
func (r *riad) gate(set kit.Set) {
	const span, spring, height, depth, jamb = 5, 4.6, 9.6, 2, 1
	const flank = riadSide/2 + riadGallery - span/2
	set.Add(kit.Arch(span, height-spring, depth), r.plaster, asset.At(0, spring, 0.3-depth/2))
	set.Box(r.plaster, asset.At(0, height/2, 0.1-depth), span+1, height, 0.4)
	set.Box(r.stone, asset.At(0, height, 0.3-depth/2), span+2*jamb+0.4, 0.2, depth+0.4)
	r.merlons(set.In(asset.At(0, height+0.1, 0.2)), span+2*jamb)
	r.hang(set, r.stars, kit.Point(0x30c8e0, 6, 5.4), mgl32.Vec3{0, 3.9, -0.1}, 0.36, 3)
	for step := range 3 {
		top, front := 0.16*float32(step+1), 1.5-0.5*float32(step)
		set.Box(r.stone, asset.At(0, top-0.08, (front-depth)/2), span+2*front, 0.16, front+depth)
		for k := range 11 {
			r.candle(set, (span+2*front-0.5)*(float32(k)/10-0.5), top, front-0.2)
		}
	}
	for _, side := range []float32{-1, 1} {
		set.Box(r.plaster, asset.At(side*(span+jamb)/2, height/2, 0.32-depth/2), jamb+0.02, height, depth)
		set.Box(r.plaster, asset.At(side*(span+flank+1)/2, riadStorey, -0.5), flank-0.2, 2*riadStorey, 0.6)
		r.merlons(set.In(asset.At(side*(riadSide+span+2*jamb)/4, 2*riadStorey, -0.4)), (riadSide-span)/2-jamb)
		r.palm(set.In(asset.At(side*5.3, 0, 1.3)))
		set.Light(kit.Spot(0xff6858, 90, 12, 33), kit.Aim(side*5.3, 0.15, 3.5, side*5.3, 4.3, 0))
	}
}

func (r *riad) merlons(set kit.Set, length float32) {
	count := int(length / 0.75)
	for i := range count {
		x := length * ((float32(i)+0.5)/float32(count) - 0.5)
		set.Box(r.plaster, asset.At(x, 0.15, 0), 0.54, 0.3, 0.25)
		set.Box(r.plaster, asset.At(x, 0.4, 0), 0.26, 0.3, 0.25)
	}
}

func (r *riad) palm(set kit.Set) {
	leaf, frond := kit.Plain(0x2c5a2a, 0.5), kit.Frond()
	leaf.DoubleSided = true
	set.Add(kit.Lathe(20, mgl32.Vec2{0.2, 0}, mgl32.Vec2{0.33, 0.25}, mgl32.Vec2{0.36, 0.45}, mgl32.Vec2{0.28, 0.6}, mgl32.Vec2{0, 0.6}), kit.Plain(0x1c5c68, 0.25), origin)
	for i := range 9 {
		size := 2.5 - 0.1*float32(i)
		set.Add(frond, leaf, asset.At(0, 0.55, 0).Turned(2.4*float32(i), 0.3-0.08*float32(i)).Scaled(size, size, size))
	}
}

// hang places a lantern at the end of a chain.
func (r *riad) hang(set kit.Set, kind *kit.Lanterns, light asset.Light, at mgl32.Vec3, radius, chain float32) {
	kind.Add(set, light, asset.At(at.Elem()), radius)
	set.Add(r.rod, r.iron, asset.At(at.X(), at.Y()+chain/2+radius, at.Z()).Scaled(0.012+radius/30, chain, 0.012+radius/30))
}

func (r *riad) candle(set kit.Set, x, y, z float32) {
	r.candles.Add(set, kit.Point(0xffa050, 0.06, 0.9), asset.At(x, y+0.14, z), 0.055)
	set.Add(r.rod, r.iron, asset.At(x, y+0.045, z).Scaled(0.015, 0.09, 0.015))
}
