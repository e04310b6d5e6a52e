// Package icon has the editor's icons. They are strokes, and so are sharp at any display scale.
package icon

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/widget"
)

// Icon is lines on a grid of 16 by 16.
type Icon [][]mgl32.Vec2

// strokes reads lines that semicolons part. Each is pairs of coordinates, or "o" and the centre and radii of an ellipse.
func strokes(text string) (icon Icon) {
	for line := range strings.SplitSeq(text, ";") {
		var n []float32
		for word := range strings.FieldsSeq(line) {
			if x, err := strconv.ParseFloat(word, 32); err == nil {
				n = append(n, float32(x))
			}
		}
		var points []mgl32.Vec2
		for i := 0; strings.Contains(line, "o") && i <= 16; i++ {
			sin, cos := math.Sincos(float64(i) * math.Pi / 8)
			points = append(points, mgl32.Vec2{n[0] + n[2]*float32(cos), n[1] + n[len(n)-1]*float32(sin)})
		}
		for i := 0; !strings.Contains(line, "o") && i < len(n); i += 2 {
			points = append(points, mgl32.Vec2{n[i], n[i+1]})
		}
		icon = append(icon, points)
	}
	return icon
}

// The icons.
var (
	Plus    = strokes("8 3.5 8 12.5; 3.5 8 12.5 8")
	Cross   = strokes("5 5 11 11; 11 5 5 11")
	Closed  = strokes("6.5 4.5 10 8 6.5 11.5")
	Open    = strokes("4.5 6.5 8 10 11.5 6.5")
	Up      = strokes("4.5 10 8 6.5 11.5 10")
	More    = strokes("o 3.5 8 0.4; o 8 8 0.4; o 12.5 8 0.4")
	Key     = strokes("8 4 12 8 8 12 4 8 8 4")
	Keyed   = strokes("8 4 12 8 8 12 4 8 8 4; 8 5.3 10.7 8 8 10.7 5.3 8 8 5.3; 8 6.6 9.4 8 8 9.4 6.6 8 8 6.6; 8 7.6 8 8.4")
	Play    = strokes("5 3 13 8 5 13 5 3")
	Pause   = strokes("5.5 3.5 5.5 12.5; 10.5 3.5 10.5 12.5")
	Rewind  = strokes("3.5 3.5 3.5 12.5; 12.5 3.5 6 8 12.5 12.5 12.5 3.5")
	Move    = strokes("8 1.5 8 14.5; 1.5 8 14.5 8; 6 3.5 8 1.5 10 3.5; 6 12.5 8 14.5 10 12.5; 3.5 6 1.5 8 3.5 10; 12.5 6 14.5 8 12.5 10")
	Turn    = strokes("13.5 8 13 10.5 11 12.7 8 13.5 5 12.7 3 10.5 2.5 8 3 5.5 5 3.3 8 2.5 11 3.3 13 5.5; 13.5 2 13.3 5.7 9.8 5.7")
	Scale   = strokes("2.5 8.5 7.5 8.5 7.5 13.5 2.5 13.5 2.5 8.5; 7.5 8.5 13.5 2.5; 9 2.5 13.5 2.5 13.5 7")
	Snap    = strokes("5.5 2 5.5 14; 10.5 2 10.5 14; 2 5.5 14 5.5; 2 10.5 14 10.5")
	Local   = strokes("6 10 6 2; 6 10 14 10; 6 10 2 14")
	Frame   = strokes("2.5 6 2.5 2.5 6 2.5; 10 2.5 13.5 2.5 13.5 6; 13.5 10 13.5 13.5 10 13.5; 6 13.5 2.5 13.5 2.5 10")
	Eye     = strokes("1.5 8 4 5 8 3.8 12 5 14.5 8 12 11 8 12.2 4 11 1.5 8; o 8 8 1.8")
	Graph   = strokes("1.5 2.5 6.5 2.5 6.5 6.5 1.5 6.5 1.5 2.5; 9.5 9.5 14.5 9.5 14.5 13.5 9.5 13.5 9.5 9.5; 6.5 4.5 7.7 5.3 8.3 10.7 9.5 11.5")
	Warning = strokes("8 2.5 14 13.5 2 13.5 8 2.5; 8 6.5 8 9.5; 8 11.4 8 11.6")

	camera = strokes("1.5 4.5 10.5 4.5 10.5 11.5 1.5 11.5 1.5 4.5; 10.5 7 14.5 4.8 14.5 11.2 10.5 9")
	cloud  = strokes("2 5 11 5; 5 8 14 8; 2 11 12 11")
	probe  = strokes("o 4 4 1.3; o 12 4 1.3; o 4 12 1.3; o 12 12 1.3")
	screen = strokes("2 3.5 14 3.5 14 12.5 2 12.5 2 3.5")

	// Of has an icon for each list and table of a scene file.
	Of = map[string]Icon{
		"shape":     strokes("8 2 13.5 5 13.5 11 8 14 2.5 11 2.5 5 8 2; 2.5 5 8 8 13.5 5; 8 8 8 14"),
		"model":     strokes("8 2 14 11 8 14 2 11 8 2 8 14"),
		"light":     strokes("o 8 6.3 4; 6.2 12.2 9.8 12.2; 7 14.3 9 14.3"),
		"projector": strokes("o 8 11.5 6 2.3; 2.2 11 8 2 13.8 11"),
		"decal":     strokes("2.5 2.5 13.5 2.5 13.5 9 9 13.5 2.5 13.5 2.5 2.5; 13.5 9 9 9 9 13.5"),
		"particles": strokes("o 8 12 1.3; o 4 7 0.9; o 12 6.5 0.9; o 7.7 3 0.6"),
		"collider":  strokes("2 13.5 14 13.5; 3 4 7 13 11 6.5; o 12 4.5 1.7"),
		"group":     strokes("2 3.5 6.5 3.5 8 5.5 14 5.5 14 12.5 2 12.5 2 3.5"),
		"include":   strokes("3.5 2 9.5 2 12.5 5 12.5 14 3.5 14 3.5 2; 6 8 10 8; 6 11 10 11"),
		"material":  strokes("o 8 8 5.5; 5 7.5 5.7 5.7 7.5 5"),
		"sky":       strokes("o 8 8 2.6; 8 1.5 8 3; 8 13 8 14.5; 1.5 8 3 8; 13 8 14.5 8; 3.4 3.4 4.4 4.4; 11.6 11.6 12.6 12.6; 3.4 12.6 4.4 11.6; 11.6 4.4 12.6 3.4"),
		"look":      strokes("2 5 14 5; 2 11 14 11; 6 3 6 7; 10.5 9 10.5 13"),
		"layers":    strokes("8 2.5 14 6 8 9.5 2 6 8 2.5; 2 10 8 13.5 14 10"),
		"camera":    camera, "fog": cloud, "fog_volume": cloud, "view": screen, "probe_grid": probe, "reflection_probe": probe, "baked": probe,
		"post_effect": strokes("8 2 9.6 6.4 14 8 9.6 9.6 8 14 6.4 9.6 2 8 6.4 6.4 8 2"),
	}
)

// Draw draws it in the middle of a box.
func (icon Icon) Draw(ui *widget.UI, box widget.Box, ink mgl32.Vec4) {
	if !ui.Shows(box) {
		return
	}
	scale := cmp.Or(ui.Tick.Input.PixelsPerPoint, 1)
	corner := box.Centred(16, 16).Min().Mul(scale)
	corner = mgl32.Vec2{mgl32.Round(corner[0], 0), mgl32.Round(corner[1], 0)}.Mul(1 / scale)
	for _, line := range icon {
		for i := 1; i < len(line); i++ {
			ui.Stroke(ink, 1.15, corner.Add(line[i-1]), corner.Add(line[i]))
		}
	}
}

// Button reports whether it has been clicked. Its tip is also its id, and is not shown from any "##" on.
func (icon Icon) Button(ui *widget.UI, box widget.Box, tip string, on bool) bool {
	touch, ink := ui.Touch(box, tip), ui.Theme.Dim
	if touch.Hover || on {
		ink = ui.Theme.Text
		ui.Fill(box, ui.Theme.Raised, ui.Theme.Radius)
	}
	if on {
		ink = ui.Theme.Accent
	}
	tip, _, _ = strings.Cut(tip, "##")
	ui.Tip(box, tip)
	icon.Draw(ui, box, ink)
	return touch.Click(engine.MouseLeft)
}
