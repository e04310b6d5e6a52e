package viewer

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

var (
	glass  = asset.SRGB(0x14161b).Vec4(0.92)
	rim    = asset.SRGB(0xffffff).Vec4(0.12)
	bright = asset.SRGB(0xf2f3f5).Vec4(1)
	muted  = asset.SRGB(0xa3a9b5).Vec4(1)
	amber  = asset.SRGB(0xffb454).Vec4(1)
	alarm  = asset.SRGB(0xff7b72).Vec4(1)
)

// Sizes, in points.
const (
	margin, padding = 12, 16
	textSize, row   = 13, 20
)

// brush paints from a point, at an opacity and a scale.
type brush struct {
	tick           *engine.Tick
	origin         mgl32.Vec2
	opacity, scale float32
}

func brushAt(t *engine.Tick, x, y float32) brush { return brush{t, mgl32.Vec2{x, y}, 1, 1} }

// at returns the nearest pixel's corner, so that edges are sharp.
func (b brush) at(x, y float32) mgl32.Vec2 {
	density := max(b.tick.Input.PixelsPerPoint, 1)
	p := b.origin.Add(mgl32.Vec2{x, y}.Mul(b.scale)).Mul(density)
	return mgl32.Vec2{mgl32.Round(p[0], 0), mgl32.Round(p[1], 0)}.Mul(1 / density)
}

func (b brush) rect(x, y, width, height, radius float32, color mgl32.Vec4) {
	color[3] *= b.opacity
	b.tick.Rect(engine.Rect{Position: b.at(x, y), Size: b.at(x+width, y+height).Sub(b.at(x, y)), Radius: radius * b.scale, Color: color})
}

func (b brush) panel(width, height, radius float32) {
	b.rect(-1, -1, width+2, height+2, radius+1, rim)
	b.rect(0, 0, width, height, radius, glass)
}

func (b brush) text(x, y float32, text engine.Text) {
	text.Position, text.Size = b.at(x, y), text.Size*b.scale
	text.Color[3] *= b.opacity
	b.tick.Text(text)
}

func (b brush) textEndingAt(right, y float32, text engine.Text) {
	b.text(right-text.Measure()[0], y, text)
}

func label(text string, color mgl32.Vec4) engine.Text {
	return engine.Text{Text: text, Size: textSize, Color: color}
}

// wrap breaks a text into at most some lines of a width, between words where it can.
func wrap(text engine.Text, width float32, most int) engine.Text {
	var lines []string
	for line := range strings.Lines(text.Text) {
		for rest := strings.TrimRight(line, "\n"); rest != "" && len(lines) <= most; {
			fits := len(rest)
			for end := range rest {
				if text.Text = rest[:end]; text.Measure()[0] > width-text.Size && end > 0 {
					if fits = strings.LastIndexByte(rest[:end], ' ') + 1; fits <= end/2 {
						fits = end
					}
					break
				}
			}
			lines, rest = append(lines, rest[:fits]), rest[fits:]
		}
	}
	if len(lines) > most {
		lines = lines[:most]
		lines[most-1] += "…"
	}
	text.Text = strings.Join(lines, "\n")
	return text
}
