package inspector

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// size returns how many numbers to show. Where one may stand for all, that follows the file.
func (f *form) size(k key) int {
	n := f.file.Find(k.at...)
	written := len(n.Numbers())
	switch track, keyable := f.track(k); {
	case k.Sizable && n.Kind() == tomledit.String:
		return 3
	case k.Sizable && written > 0:
		return min(written, 4)
	case k.Even && k.Kind != schema.Color && (written == 1 || n == nil && k.Key != "size" && len(slices.Compact(slices.Clone(k.Default))) == 1) && !(keyable && track.Animated()):
		return 1
	}
	return k.Size
}

// now returns a key's numbers at the session's time.
func (f *form) now(k key) []float64 {
	defaults := slices.Concat(k.Default, make([]float64, 4))[:f.size(k)]
	if track, keyable := f.track(k); keyable {
		return track.Now(defaults)
	}
	return session.NumbersOf(f.file.Find(k.at...), defaults)
}

var degreeKeys = []string{"rotation", "spin", "angle", "degrees"}

func (f *form) numbers(box widget.Box, k key) {
	ui, numbers, first := f.UI, f.now(k), 0
	r := widget.Range{Low: k.Low, High: k.High, Whole: k.Whole, Soft: k.Soft}
	if slices.Contains(degreeKeys, k.Key) {
		r.Speed = 0.5
	} else if k.Key == "position" || k.Key == "look_at" {
		r.Speed = 0.01
	}
	if len(numbers) >= 3 && (k.Kind == schema.Color || k.Sizable) {
		swatch := box
		if first = 3; k.Soft { // it may be no colour at all
			swatch, first = box.CutLeft(rowHeight), 0
		} else if len(numbers) == 4 {
			swatch, r.High = box.CutLeft(box.W*0.6), 1
		}
		box.CutLeft(2)
		linear := mgl32.Vec3{float32(numbers[0]), float32(numbers[1]), float32(numbers[2])}
		ui.Color(swatch, f.id(k.at), linear, k.High > 1 || k.Soft, func(c mgl32.Vec3) { f.each(k, func(k key) { f.changeColor(k, c) }) })
	}
	for i := first; i < len(numbers); i++ {
		ui.Slider(box.Column(i-first, len(numbers)-first, 2), f.id(k.at.At(i)), numbers[i], r, func(x float64) { f.changeNumber(k, i, x) })
	}
}

func (f *form) changeColor(k key, c mgl32.Vec3) {
	if now := f.now(k); len(now) >= 3 {
		for i := range c {
			c[i] = float32(k.clamped(float64(c[i])))
		}
		f.change(k, f.spellColor(k, c, now[3:]))
	}
}

// spellColor keeps to the form that the file has, where that can hold the colour.
func (f *form) spellColor(k key, c mgl32.Vec3, rest []float64) tomledit.Value {
	if f.file.Find(k.at...).Kind() != tomledit.List && max(c[0], c[1], c[2]) <= 1 && (len(rest) == 0 || rest[0] == 1 && !k.Sizable) {
		return tomledit.Quoted(widget.HexOf(c))
	}
	numbers := c[:]
	for _, x := range rest {
		numbers = append(numbers, float32(x))
	}
	return session.Rounded(4, numbers...)
}
