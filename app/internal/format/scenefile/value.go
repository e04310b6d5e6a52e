package scenefile

import (
	"fmt"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// span is the numbers that a key takes.
type span struct {
	low, high float64
	words     string
}

var (
	anyNumber   = span{-math.MaxFloat32, math.MaxFloat32, "a finite number"}
	notNegative = span{0, math.MaxFloat32, "a finite number of 0 or more"}
	positive    = span{math.SmallestNonzeroFloat32, math.MaxFloat32, "a finite number above 0"}
	share       = between(0, 1)
)

func between(low, high float64) span {
	return span{low: low, high: high}
}

func (s span) String() string {
	if s.words == "" {
		return fmt.Sprintf("a number from %v to %v", s.low, s.high)
	}
	return s.words
}

func (v value) number(within span, otherwise float32) float32 {
	return float32(v.precise(within, float64(otherwise)))
}

func (v value) precise(within span, otherwise float64) float64 {
	v.describeNumbers(schema.Numbers, within, float32(otherwise))
	x, ok := v.Number()
	if !ok || !(x >= within.low && x <= within.high) {
		if v.Present() {
			v.report(v.IsNotNumber(within.String()))
		}
		return otherwise
	}
	return x
}

// count reads a whole number.
func (v value) count(low, high, otherwise int) int {
	within := span{float64(low), float64(high), fmt.Sprintf("a whole number from %d to %d", low, high)}
	x := v.noting(func(f *schema.Field) { f.Whole = true }).precise(within, float64(otherwise))
	if x != math.Trunc(x) {
		v.wrong(within.words)
	}
	return int(x)
}

// numbers fills dst from a list of the same length, whose form is shown in any message.
func (v value) numbers(dst []float32, within span, form string) {
	v.describeNumbers(schema.Numbers, within, dst...)
	items := v.list(form)
	if len(items) != len(dst) {
		v.wrong(form)
		return
	}
	for i, item := range items {
		dst[i] = item.number(within, dst[i])
	}
}

// evenly is like numbers, but one number may stand for all.
func (v value) evenly(dst []float32, within span, form string) {
	v.noting(func(f *schema.Field) { f.Even = true }).describeNumbers(schema.Numbers, within, dst...)
	if is[[]any](v) || is[string](v) && !v.QuotedNumber() {
		v.numbers(dst, within, "a number or "+form)
		return
	}
	for i := range dst {
		dst[i] = v.number(within, dst[i])
	}
}

func (v value) vector() (vector mgl32.Vec3) {
	v.numbers(vector[:], anyNumber, "[x, y, z]")
	return vector
}

// rectangle reads a part of something, as [left, top, width, height]. By default it is the whole.
func (v value) rectangle(of string) mgl32.Vec4 {
	const rounding = 1e-3 // lets thirds be written as decimals
	a := mgl32.Vec4{0, 0, 1, 1}
	v.numbers(a[:], span{0, 1, "a share of " + of + ", from 0 to 1"}, "[left, top, width, height]")
	if min(a[2], a[3]) == 0 || max(a[0]+a[2], a[1]+a[3]) > 1+rounding {
		v.fail("[left, top, width, height] is %v, which is empty or reaches past %s", a, of)
	}
	return a
}

// color reads linear numbers, or sRGB in hexadecimal.
func (v value) color(within span, otherwise mgl32.Vec3) mgl32.Vec3 {
	const form = `[red, green, blue] or "#rrggbb"`
	v.describeNumbers(schema.Color, within, otherwise[:]...)
	if text, isText := v.Data.(string); isText {
		if linear, err := asset.ParseColor(text); err == nil {
			return linear
		}
	}
	v.numbers(otherwise[:], within, form)
	return otherwise
}

func (v value) text() string {
	v.describe(schema.Text)
	text, _ := v.Data.(string)
	if text == "" {
		v.wrong(`a name in "quotes"`)
	}
	return text
}

func (v value) flag(otherwise bool) bool {
	if v.describe(schema.Flag); otherwise {
		v.usually(1)
	}
	if !v.Present() {
		return otherwise
	}
	flag, err := v.Bool()
	if err != nil {
		v.report(err)
		return otherwise
	}
	return flag
}

// choice reads one of the format's own words.
func choice[T comparable](v value, meanings map[string]T, otherwise T) T {
	if describeChoice(v, meanings); v.field != nil {
		for word, meaning := range meanings {
			if meaning == otherwise {
				v.field.Word = word
			}
		}
	}
	word, _ := v.Data.(string)
	meaning, known := meanings[word]
	if !known && v.Present() {
		v.wrong("one of " + listed(maps.Keys(meanings)))
	}
	if !known {
		return otherwise
	}
	return meaning
}

// lookUp reads a name that the file gives to something of a kind.
func lookUp[T any](v value, kind string, named map[string]T) (T, bool) {
	describeChoice(v, named)
	name := v.text()
	found, ok := named[name]
	if !ok && name != "" && v.doc.fault == nil {
		v.fail("no %s is named %.60q; the names are %s", kind, name, listed(maps.Keys(named)))
	}
	return found, ok
}
