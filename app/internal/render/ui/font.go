package ui

import (
	"cmp"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	defaultTextSize = 16
	lineHeight      = 1.25 // ems
	tabSpaces       = 4
)

// typeface is a font and its measures in ems. It is not hinted, so text has the same shape at any scale.
type typeface struct {
	font     *sfnt.Font
	baseline float64      // below the top of a line
	advances [256]float64 // of the commonest characters
}

var (
	regular   = sync.OnceValue(func() *typeface { return parse(goregular.TTF) })
	monospace = sync.OnceValue(func() *typeface { return parse(gomono.TTF) })
)

func typefaceOf(mono bool) *typeface {
	if mono {
		return monospace()
	}
	return regular()
}

// must is for reading the fonts that are compiled into the program.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(ttf []byte) *typeface {
	t := &typeface{font: must(sfnt.Parse(ttf))}
	metrics := must(t.font.Metrics(nil, t.em(), font.HintingNone))
	t.baseline = (lineHeight + float64(metrics.Ascent-metrics.Descent)/float64(t.em())) / 2
	for r := range t.advances {
		t.advances[r] = t.lookUp(rune(r))
	}
	return t
}

// em is the size at which the font's measures come back unrounded.
func (t *typeface) em() fixed.Int26_6 { return fixed.Int26_6(t.font.UnitsPerEm()) }

func (t *typeface) lookUp(r rune) float64 {
	index := must(t.font.GlyphIndex(nil, r))
	return float64(must(t.font.GlyphAdvance(nil, index, t.em(), font.HintingNone))) / float64(t.em())
}

func (t *typeface) advance(r rune) float64 {
	if int(r) < len(t.advances) {
		return t.advances[r]
	}
	return t.lookUp(r)
}

// layOut calls place with each character that has ink, and where it starts in its line. It returns
// the size of the whole. All is in ems.
func (t *typeface) layOut(text string, place func(r rune, x float64, line int)) (width, height float64) {
	x, line := 0.0, 0
	for _, r := range text {
		switch {
		case r == '\n':
			x, line = 0, line+1
		case r == '\t':
			stop := tabSpaces * t.advance(' ')
			x = (math.Floor(x/stop) + 1) * stop
		case r == ' ':
			x += t.advance(r)
		case r > ' ':
			place(r, x, line)
			x += t.advance(r)
		}
		width = max(width, x)
	}
	return width, float64(line+1) * lineHeight
}

// Measure returns the size in points of a text's lines. Any goroutine may call it.
func Measure(text string, size float32, mono bool) mgl32.Vec2 {
	width, height := typefaceOf(mono).layOut(text, func(rune, float64, int) {})
	return mgl32.Vec2{float32(width), float32(height)}.Mul(cmp.Or(size, defaultTextSize))
}
