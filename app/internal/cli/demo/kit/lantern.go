package kit

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Fretwork gives the distance to the nearest hole, negative inside one. x and y run from 0 in the
// middle of a square to 1 at its edge, and the square is mirrored both ways.
type Fretwork func(x, y float32) float32

// Stars are eight-pointed, each in a ring of petals.
func Stars(x, y float32) float32 {
	star := func(x, y float32) float32 { return min(max(x, y), (x+y)/math.Sqrt2) }
	x, y = max(x, y), min(x, y)
	spokes := min(y, (x-y)/math.Sqrt2)
	petals := max(0.42-star(x, y), star(x, y)-0.68, 0.055-spokes)
	return min(star(x, y)-0.3, petals, max(0.8-star(x, y), 0.06-(1-x)))
}

// Petals are where circles overlap, with a dot between each four.
func Petals(x, y float32) float32 {
	petal := max(mgl32.Vec2{x - 1, y}.Len(), mgl32.Vec2{x, y - 1}.Len()) - 0.95
	return min(petal, mgl32.Vec2{x - 1, y}.Len()-0.3, mgl32.Vec2{x, y - 1}.Len()-0.3)
}

// Lanterns makes pierced brass lanterns of one pattern.
type Lanterns struct {
	body, fittings *asset.Mesh
	screen, brass  *asset.Material
	holes          *image.NRGBA
	skins          map[mgl32.Vec3]*asset.Material
}

// NewLanterns returns lanterns whose pattern repeats some times around them.
func NewLanterns(pattern Fretwork, around, sides int) *Lanterns {
	const pixels = 128
	l := &Lanterns{body: onion(around, sides), screen: Plain(0, 1), brass: Metal(0x9a7434, 0.45), skins: map[mgl32.Vec3]*asset.Material{}}
	l.fittings = Lathe(8, mgl32.Vec2{0.3, 1.12}, mgl32.Vec2{0.34, 1.25}, mgl32.Vec2{0.1, 1.4}, mgl32.Vec2{0.15, 1.55}, mgl32.Vec2{0, 1.75})
	l.holes = image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	metal := image.NewNRGBA(l.holes.Rect)
	for i := range pixels * pixels {
		x, y := i%pixels, i/pixels
		from := func(texel int) float32 { return mgl32.Abs(float32(2*texel+1)/pixels - 1) }
		away := pattern(from(x), from(y))
		glow := Smooth(0, -0.09, away) // narrower than the hole, as bloom widens it
		l.holes.SetNRGBA(x, y, quantised(Mix(mgl32.Vec3{0.15, 0.12, 0.08}, mgl32.Vec3{1, 1, 1}, glow)))
		metal.SetNRGBA(x, y, color.NRGBA{A: uint8(255 * Smooth(-0.03, 0.03, away))})
	}
	l.screen.AlphaMode, l.screen.BaseColorMap = asset.Mask, asset.Map{Image: metal, Sampler: asset.Sampler{NoMipmaps: true}}
	return l
}

// onion returns a body of radius 1 whose UVs are Mercator's, as seen from its centre. So the holes keep
// their shape in the light that they throw, and close in to a rosette below.
func onion(around, sides int) *asset.Mesh {
	const pole = 2.6
	return Sheet(sides, sides, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		turned, north := float32(column)/float32(sides), pole*(2*float64(row)/float64(sides)-1)
		cos, sin := Circle(turned)
		level, up := float32(1/math.Cosh(north)), float32(math.Tanh(north))
		radius := 1 + 0.3*Smooth(0.85, 1.02, up)
		return mgl32.Vec3{level * sin, up, level * cos}.Mul(radius), mgl32.Vec2{turned, float32(north / (2 * math.Pi))}.Mul(float32(around))
	})
}

// Add places a lantern around a light, which shines through its holes.
func (l *Lanterns) Add(set Set, light asset.Light, at asset.Transform, radius float32) {
	// The holes that are seen are painted on a skin, as real ones would sparkle from afar.
	skin := l.skins[light.Color]
	if skin == nil {
		skin = Metal(0x6a4c22, 0.5)
		skin.Emissive, skin.EmissiveMap, skin.NoShadow = Mix(light.Color, mgl32.Vec3{1, 1, 1}, 0.12).Mul(1.9), asset.Map{Image: l.holes}, true
		l.skins[light.Color] = skin
	}
	set.Light(light, at)
	set = set.In(asset.At(at.Position.Elem()).Scaled(radius, radius, radius))
	set.Add(l.body, skin, asset.At(0, 0, 0))
	set.Add(l.body, l.screen, asset.At(0, 0, 0).Scaled(0.97, 0.97, 0.97))
	set.Add(l.fittings, l.brass, asset.At(0, 0, 0))
}
