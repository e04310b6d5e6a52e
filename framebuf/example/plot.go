package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"time"
)

const (
	width, panelHeight = 1200, 280
	margin             = 30
)

var (
	paper  = color.RGBA{22, 24, 30, 255}
	grid   = color.RGBA{40, 44, 54, 255}
	orange = color.RGBA{255, 160, 70, 255}
	blue   = color.RGBA{90, 190, 255, 255}
	white  = color.RGBA{235, 235, 240, 255}
)

// plot draws a dot for each rendered frame, over a line for each tick.
func plot(r recording) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, 2*panelHeight))
	draw.Draw(picture, picture.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	for panel := range 2 {
		for at := time.Duration(0); at <= length; at += game.Step(0).Delta {
			x, top := place(panel, point{at, 1})
			_, bottom := place(panel, point{at, 0})
			line := image.Rect(int(x), int(top), int(x)+1, int(bottom))
			draw.Draw(picture, line, image.NewUniform(grid), image.Point{}, draw.Src)
		}
	}
	for _, p := range r.stepped {
		ring(picture, 0, p, 0, orange)
	}
	for _, p := range r.smooth {
		ring(picture, 1, p, 0, blue)
	}
	for _, p := range r.bounces {
		ring(picture, 1, p, 11, white)
	}
	return picture
}

// place gives a point's position in pixels.
func place(panel int, p point) (x, y float64) {
	return margin + p.at.Seconds()/length.Seconds()*(width-2*margin),
		float64((panel+1)*panelHeight) - margin - p.height*(panelHeight-2*margin)
}

// ring draws a circle with soft edges. With no radius it is a dot.
func ring(picture *image.RGBA, panel int, p point, radius float64, ink color.RGBA) {
	const halfStroke = 1.3
	cx, cy := place(panel, p)
	bounds := image.Rect(int(cx), int(cy), int(cx), int(cy)).Inset(-int(radius) - 3)
	mask := image.NewAlpha(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			away := math.Abs(math.Hypot(float64(x)+0.5-cx, float64(y)+0.5-cy) - radius)
			mask.SetAlpha(x, y, color.Alpha{A: uint8(255 * min(max(halfStroke+0.5-away, 0), 1))})
		}
	}
	draw.DrawMask(picture, bounds, image.NewUniform(ink), image.Point{}, mask, bounds.Min, draw.Over)
}
