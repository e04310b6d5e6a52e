package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// A painting gives the colour at a point of a canvas that runs from -1 to 1 across, and from -0.75 at
// the bottom to 0.75.
type painting func(p mgl32.Vec2) mgl32.Vec3

// polar returns how far a point is from the origin, and the turns from +X to it.
func polar(p mgl32.Vec2) (radius, turns float32) {
	return p.Len(), float32(math.Atan2(float64(p.Y()), float64(p.X())) / (2 * math.Pi))
}

// wave is the cosine of some turns.
func wave(turns float32) float32 {
	cos, _ := kit.Circle(turns)
	return cos
}

// over lays an sRGB colour on another where inside is above zero.
func over(under mgl32.Vec3, color uint32, inside float32) mgl32.Vec3 {
	return glaze(under, color, kit.Smooth(-0.004, 0.004, inside))
}

func glaze(under mgl32.Vec3, color uint32, share float32) mgl32.Vec3 {
	if share <= 0 {
		return under
	}
	return kit.Mix(under, asset.SRGB(color), share)
}

func clouds(p mgl32.Vec2, across, up int) float32 { return kit.Noise(p.X()/2, p.Y()/2, across, up) }

func starryNight(p mgl32.Vec2) mgl32.Vec3 {
	x, y := p.Elem()
	eddy := p.Sub(mgl32.Vec2{0, 0.12})
	flow := 2*mgl32.Rotate2D(5*kit.Smooth(0.55, 0, eddy.Len())).Mul2x1(eddy).Y() + 0.12*wave(0.7*x)
	c := glaze(asset.SRGB(0x16307c), 0x3c74c4, kit.Smooth(-0.6, 0.8, wave(2.5*flow)))
	c = glaze(c, 0xb8dce0, kit.Smooth(0.3, 1, wave(2.5*flow))*kit.Smooth(0.5, 0, mgl32.Abs(y-0.05)))
	for _, star := range []mgl32.Vec3{{0.7, 0.45, 0.24}, {-0.78, 0.55, 0.12}, {-0.3, 0.56, 0.13}, {0.22, 0.6, 0.1}, {0.48, 0.02, 0.12}, {-0.88, 0.05, 0.1}} {
		r := p.Sub(star.Vec2()).Len() / star.Z()
		c = glaze(glaze(c, 0xe0e8a8, kit.Smooth(1.2, 0.6, r)*(0.7+0.3*wave(3*r))), 0xffc820, kit.Smooth(0.5, 0.4, r))
	}
	c = over(c, 0x283c78, 0.1*x-0.3+0.05*wave(0.9*x)-y)
	c = over(c, 0xd8a830, -0.5+0.04*wave(0.6*x+0.3)-y)
	return over(c, 0x10281c, 0.15*(0.45-y)+0.02*wave(4*y)-mgl32.Abs(x+0.55+0.025*wave(2.3*y)))
}

func nautilus(p mgl32.Vec2) mgl32.Vec3 {
	const growth = 1.05 // the logarithm of how much wider each whorl is
	radius, turns := polar(mgl32.Vec2{-0.2 - p.X(), -0.16 - p.Y()})
	coil := float32(math.Log(float64(radius/0.6)))/growth + turns
	whorl := float32(math.Ceil(float64(coil)))
	c := glaze(asset.SRGB(0xeee2c6), 0xd4bc90, 0.5*clouds(p, 3, 3))
	if whorl > 0 { // outside, there are only the rim and the mouth
		mouth := min(0.008-mgl32.Abs(p.Y()+0.16), p.X()-0.15, 0.82-p.X())
		return over(c, 0x40301c, max(0.008-coil*radius, mouth))
	}
	out := coil - whorl + 1
	wall := 14*(whorl-turns) + 3.2*(out-0.45)*(out-0.45)
	wall -= float32(math.Floor(float64(wall)))
	c = glaze(c, 0x705434, 0.85*kit.Smooth(0.7, 0, wall)*kit.Smooth(1.5, 0, out))
	return over(c, 0x40301c, 0.008-radius*min(out, 1-out, 0.45*wall))
}

func mountains(p mgl32.Vec2) mgl32.Vec3 {
	c := over(asset.SRGB(0xf2ecdc), 0xd82410, 0.17-p.Sub(mgl32.Vec2{0.5, 0.42}).Len())
	for i, shade := range []uint32{0x98989c, 0x606068, 0x303038, 0x101014} {
		far := float32(i)
		below := 0.9*clouds(mgl32.Vec2{p.X(), 0.5 * far}, 6-i, 4) - 0.1 - 0.26*far - 0.16*p.X()*wave(far/2) - p.Y()
		if below > -0.004 {
			mist := kit.Smooth(-0.03, 0.3+0.06*far, below+0.2*(clouds(p, 14, 4)-0.5))
			c = kit.Mix(c, glaze(asset.SRGB(shade), 0xf2ecdc, mist*mist), kit.Smooth(-0.004, 0.004, below))
		}
	}
	return c
}

func poured(p mgl32.Vec2) mgl32.Vec3 {
	colors := [...]uint32{0xe02844, 0xfcc418, 0x1860cc, 0xf4ecdc, 0xe02844, 0x14204c, 0xfcc418, 0x1860cc, 0xf08020}
	pool := kit.Smooth(-0.1, -0.75, p.Y())
	x := p.X() + pool*pool*(0.09*wave(1.7*p.X()+p.Y())+0.05*wave(3.1*p.X()-2*p.Y()))
	stripe := 40 + 17*x + 0.7*wave(2.3*x)
	i := int(stripe)
	return glaze(asset.SRGB(colors[i%len(colors)]), colors[(i+1)%len(colors)], kit.Smooth(0.88, 1, stripe-float32(i)))
}

func opArt(p mgl32.Vec2) mgl32.Vec3 {
	bulged := p.Mul(1 - 0.55*kit.Smooth(0.72, 0.1, p.Len()))
	c := asset.SRGB(0xf4f0e8)
	return glaze(c, 0x101018, kit.Smooth(-0.04, 0.04, wave(4*bulged.X()+0.25)*wave(4*bulged.Y()+0.25)))
}

func pool(p mgl32.Vec2) mgl32.Vec3 {
	c := glaze(asset.SRGB(0x1078c8), 0x38d0d8, kit.Smooth(-0.9, 0.7, p.Y()))
	for i := range 2 {
		lines := wave(p.X()*float32(1+i) + p.Y()*float32(3-5*i) + 2*clouds(p, 3+i, 3))
		c = glaze(c, 0xe0fcff, 0.7*kit.Smooth(0.85, 1, lines))
	}
	radius, turns := polar(p.Sub(mgl32.Vec2{0.3, 0.1}))
	c = glaze(c, 0x083878, 0.6*kit.Smooth(0.12, 0.07, mgl32.Abs(p.Sub(mgl32.Vec2{0.2, -0.06}).Len()-0.26)))
	ring := 0.09 - mgl32.Abs(radius-0.26)
	return over(over(c, 0xfff8f0, ring), 0xf03828, min(ring, wave(4*turns)/30))
}

func guitar(p mgl32.Vec2) mgl32.Vec3 {
	colors := [...]uint32{0x28486c, 0xd8c8a0, 0x8c3020, 0x486858, 0x6888a0, 0x302820}
	piece := int(9+1.6*p.X()+0.7*p.Y()) + 2*int(9+1.5*p.Y()-0.9*p.X())
	c := asset.SRGB(colors[piece%len(colors)])
	x, y := mgl32.Rotate2D(-0.5).Mul2x1(p).Elem()
	body := max(0.42-mgl32.Vec2{x + 0.45, y}.Len(), 0.31-mgl32.Vec2{x - 0.05, y}.Len())
	c = over(over(over(c, 0x201810, body+0.02), 0xe8a030, body), 0xb85820, min(body, -y))
	c = over(c, 0x381c10, min(0.06-mgl32.Abs(y), x, 0.95-x))
	c = over(over(c, 0xf0e4c4, 0.15-mgl32.Vec2{x + 0.08, y}.Len()), 0x181008, 0.12-mgl32.Vec2{x + 0.08, y}.Len())
	return over(c, 0xf0e4c4, min(0.005*(wave(y/0.035)-0.6)/0.4, 0.055-mgl32.Abs(y), x+0.6, 0.9-x))
}
