package widget

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/gpu/srgb"
)

// Color draws a swatch of a linear colour, which opens a colour picker. If bright is true, the picker allows values
// above 1.
func (ui *UI) Color(box Box, id string, linear mgl32.Vec3, bright bool, set func(mgl32.Vec3)) {
	pressed, hover := ui.pressed(box, id)
	gain := max(linear[0], linear[1], linear[2], 1)
	ui.face(box, hover)
	ui.Fill(box.Inset(2, 2), linear.Mul(1/gain).Vec4(1), ui.Theme.Radius-1)
	if ink := (mgl32.Vec4{3: 0.75}); gain > 1 && box.W > 2*box.H {
		ui.Text(box, "× "+Spell(math.Round(float64(gain)*100)/100), ink, 0.5)
	}
	if pressed {
		p := &picker{under: box, bright: bright, gain: gain, set: set}
		p.take(linear.Mul(1 / gain))
		ui.popup = &popup{draw: func(open *popup) { ui.drawPicker(p, open) }}
	}
}

// HexOf returns a linear colour as "#rrggbb", clamped.
func HexOf(linear mgl32.Vec3) string {
	c := encoded(linear).Mul(255)
	return fmt.Sprintf("#%02x%02x%02x", int(c[0]+0.5), int(c[1]+0.5), int(c[2]+0.5))
}

func encoded(c mgl32.Vec3) mgl32.Vec3 {
	for i := range c {
		c[i] = float32(srgb.Encode(float64(mgl32.Clamp(c[i], 0, 1))))
	}
	return c
}

// picker keeps the hue, which a grey would lose.
type picker struct {
	under                        Box
	hue, saturation, value, gain float32
	bright                       bool
	set                          func(mgl32.Vec3)
}

func (p *picker) take(linear mgl32.Vec3) {
	r, g, b := encoded(linear).Elem()
	p.value = max(r, g, b)
	chroma := p.value - min(r, g, b)
	switch p.saturation = chroma / max(p.value, 1e-9); {
	case chroma == 0:
	case p.value == r:
		p.hue = float32(math.Mod(float64((g-b)/chroma+6), 6)) / 6
	case p.value == g:
		p.hue = ((b-r)/chroma + 2) / 6
	default:
		p.hue = ((r-g)/chroma + 4) / 6
	}
}

// hsv returns a colour as 0xRRGGBB.
func hsv(hue, saturation, value float32) (srgb uint32) {
	for _, turn := range [...]float64{0, 4, 2} {
		pure := mgl32.Clamp(float32(math.Abs(math.Mod(6*float64(hue)+turn, 6)-3)-1), 0, 1)
		srgb = srgb<<8 | uint32(255*value*(1-saturation*(1-pure))+0.5)
	}
	return srgb
}

func (p *picker) linear() mgl32.Vec3 { return asset.SRGB(hsv(p.hue, p.saturation, p.value)) }

// pickerImages are gradients: through the hues, from white to clear, and from clear to black.
type pickerImages struct{ hues, pale, dark *image.NRGBA }

func newPickerImages() (p pickerImages) {
	const steps = 256
	across := image.Rect(0, 0, steps, 1)
	p = pickerImages{image.NewNRGBA(across), image.NewNRGBA(across), image.NewNRGBA(image.Rect(0, 0, 1, steps))}
	for i := range steps {
		hue := hsv(float32(i)/(steps-1), 1, 1)
		p.hues.SetNRGBA(i, 0, color.NRGBA{uint8(hue >> 16), uint8(hue >> 8), uint8(hue), 255})
		p.pale.SetNRGBA(i, 0, color.NRGBA{255, 255, 255, uint8(255 - i)})
		p.dark.SetNRGBA(0, i, color.NRGBA{A: uint8(i)})
	}
	return p
}

func (ui *UI) drawPicker(p *picker, open *popup) {
	if ui.picker.hues == nil {
		ui.picker = newPickerImages()
	}
	theme, gap := &ui.Theme, ui.Theme.padding()
	open.box = ui.onScreen(Box{p.under.X, p.under.Y + p.under.H + 4, 17 * theme.TextSize, 16 * theme.TextSize})
	ui.Card(open.box)
	square := open.box.Inset(gap+2, gap+2)
	row := square.CutBottom(theme.Row())
	strip := square.CutBottom(theme.TextSize+2*gap).Inset(0, gap)
	changed := func() { p.set(p.linear().Mul(p.gain)) }
	share := func(box Box, axis int) float32 {
		return mgl32.Clamp((ui.Tick.Input.Cursor[axis]-box.Min()[axis])/box.Size()[axis], 0, 1)
	}
	if ui.Touch(square, "picker shade").Left() {
		p.saturation, p.value = share(square, 0), 1-share(square, 1)
		changed()
	}
	if ui.Touch(strip, "picker hue").Left() {
		p.hue = share(strip, 0)
		changed()
	}
	ui.Fill(square, Hex(hsv(p.hue, 1, 1)), 0)
	for i, gradient := range [...]*image.NRGBA{ui.picker.pale, ui.picker.dark, ui.picker.hues} {
		box := ui.snapped([...]Box{square, square, strip}[i])
		ui.Tick.Image(engine.Image{Position: box.Min(), Size: box.Size(), Image: gradient})
	}
	for i, at := range [...]mgl32.Vec2{square.At(p.saturation, 1-p.value), strip.At(p.hue, 0.5)} {
		ui.Dot(at, 7, mgl32.Vec4{3: 0.5})
		ui.Dot(at, 6, Hex(0xffffff))
		ui.Dot(at, 4, [...]mgl32.Vec4{p.linear().Vec4(1), Hex(hsv(p.hue, 1, 1))}[i])
	}
	if p.bright {
		gain := row.CutRight(row.W / 2)
		ui.Text(gain.CutLeft(3*gap), "×", theme.Dim, 0.6)
		ui.Tip(gain, "Brightness")
		ui.Slider(gain, "picker gain", float64(p.gain), Range{High: 1e12, Speed: 0.05}, func(x float64) {
			p.gain = float32(x)
			changed()
		})
	}
	ui.Field(row, TextField{ID: "picker hex", Text: HexOf(p.linear()), Set: func(text string) {
		if linear, err := asset.ParseColor("#" + strings.TrimPrefix(strings.TrimSpace(text), "#")); err == nil {
			p.take(linear)
			changed()
		}
	}})
}
