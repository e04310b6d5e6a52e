package typeset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var files = []string{"latin.ttf", "cjk.ttc", "arabic.ttf", "hebrew.ttf", "devanagari.ttf"}

func read(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return file
}

func load(t testing.TB, names ...string) *Font {
	var fonts []*Font
	for _, name := range names {
		f, err := Parse(read(t, name), "")
		require.NoError(t, err)
		fonts = append(fonts, f)
	}
	return Join(fonts...)
}

// seen returns each line's letters from left to right. It is for scripts with a glyph a character.
func seen(l *Layout) (lines []string) {
	for _, line := range l.Lines {
		var chars []rune
		for _, g := range line {
			char := '?'
			for all := g.face.font.Cmap.Iter(); all.Next(); {
				if c, id := all.Char(); id == g.id && id != 0 && (char == '?' || c < char) {
					char = c
				}
			}
			chars = append(chars, char)
		}
		lines = append(lines, string(chars))
	}
	return lines
}

func TestEachScriptIsShapedAsHarfBuzzDoes(t *testing.T) {
	for line := range strings.Lines(string(read(t, "shaped.txt"))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		f := load(t, fields[0])
		face := f.faces[0]
		space, _ := face.font.NominalGlyph(' ')
		var want []Glyph
		for glyph := range strings.SplitSeq(strings.Trim(fields[2], "[]"), "|") {
			var id font.GID
			var x, y float64
			count, _ := fmt.Sscanf(glyph, "%d@%g,%g", &id, &x, &y) // the origin is left out
			require.NotZero(t, count)
			if e, _ := face.font.GlyphExtents(id); id != space && e.Width != 0 {
				want = append(want, Glyph{Shape{face, id}, float32(x / face.unitsPerEm), float32(-y / face.unitsPerEm)})
			}
		}
		got := f.Lay(fields[1], Options{})
		require.Empty(t, got.Missing)
		require.Len(t, got.Lines[0], len(want), fields[1])
		for i, g := range got.Lines[0] {
			require.True(t, want[i].Shape == g.Shape, "glyph %d of %s", i, fields[1])
			require.InDeltaSlice(t, []float32{want[i].X, want[i].Y}, []float32{g.X, g.Y}, 1e-5, "glyph %d of %s", i, fields[1])
		}
	}
}

// Capitals stand for Hebrew letters, as they do in UAX #9.
var toHebrew = strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד", "E", "ה", "F", "ו")

func TestBidirectionalOrder(t *testing.T) {
	f := Join(Mono(), load(t, "hebrew.ttf"))
	for text, want := range map[string]string{
		"ab ABC cd":                  "abCBAcd",
		"ABC ab cd DEF":              "FEDabcdCBA",
		"ab ABC 12 cd":               "ab12CBAcd",
		"ab ABC 12 DEF":              "abFED12CBA",
		"AB (CD) 1.5!":               "!1.5(DC)BA",
		"12 AB":                      "BA12",
		"\u200fab AB":                "BAab",
		"ab \u2067AB cd CD\u2069 ef": "abDCcdBAef",
		"AB!\nab!":                   "!BA\nab!",
		"AB\tCD":                     "DCBA",
	} {
		assert.Equal(t, toHebrew.Replace(want), strings.Join(seen(f.Lay(toHebrew.Replace(text), Options{})), "\n"), text)
	}
	wrapped := f.Lay(toHebrew.Replace("ABC DEF abcd ef AB"), Options{Width: 4.5})
	assert.Equal(t, []string{toHebrew.Replace("FEDCBA"), "abcdef", toHebrew.Replace("BA")}, seen(wrapped), "lines break in the order of reading")
}

const monoWidth = 1229.0 / 2048

func TestWrapping(t *testing.T) {
	for text, want := range map[string]string{
		"one two three":    "one two|three",
		"one two    six":   "one two|six",
		"well-known":       "well-|known",
		"a abcdefghijklmn": "a|abcdefg|hijklmn",
		"abc de\u00a0fg":   "abc|de fg",
		"abcd\u00adefgh":   "abcd-|efgh",
		"a bcdef\u00adg":   "a|bcdefg",
		"a\n\nb\r\n":       "a||b|",
		"a\tb\tc":          "a b|c",
	} {
		got := Mono().Lay(text, Options{Width: 7 * monoWidth})
		assert.Equal(t, strings.Split(strings.ReplaceAll(want, " ", ""), "|"), seen(got), text)
		assert.Equal(t, 1.25*float64(len(got.Lines)), got.Height)
	}
	chinese := load(t, "cjk.ttc").Lay("你好世界。这是一个", Options{Width: 4})
	assert.Equal(t, []string{"你好世", "界。这是", "一个"}, seen(chinese), "no line starts with a full stop")
	assert.Len(t, Mono().Lay("abc", Options{Width: 0.01}).Lines, 3)
	for _, none := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		assert.Same(t, Mono().Lay("a b", Options{}), Mono().Lay("a b", Options{Width: none, LineHeight: none}))
	}
}

func TestWrappedTextFitsAndLosesNoWord(t *testing.T) {
	f, random := load(t, files...), rand.New(rand.NewPCG(1, 2))
	words := slices.DeleteFunc(strings.Fields(string(read(t, "samples.txt"))), func(word string) bool { return f.Lay(word, Options{}).Width > 5 })
	for range 100 {
		var text string
		for range 1 + random.IntN(12) {
			text += " " + words[random.IntN(len(words))]
		}
		whole, width := f.Lay(text[1:], Options{}), 5+10*random.Float64()
		wrapped := f.Lay(text[1:], Options{Width: width})
		require.LessOrEqual(t, wrapped.Width, width*(1+slack), text)
		require.Len(t, slices.Concat(wrapped.Lines...), len(whole.Lines[0]), text)
		require.Len(t, f.Lay(text[1:], Options{Width: float64(float32(whole.Width))}).Lines, 1, "it fits its own measure")
	}
}

func TestAlignment(t *testing.T) {
	for align, share := range map[Align]float64{AlignStart: 0, AlignLeft: 0, AlignCenter: 0.5, AlignRight: 1} {
		assert.InDelta(t, share*2*monoWidth, Mono().Lay("abcd\nab", Options{Align: align}).Lines[1][0].X, 1e-6)
		assert.InDelta(t, share*(10-2*monoWidth), Mono().Lay("ab", Options{Width: 10, Align: align}).Lines[0][0].X, 1e-6)
	}
	hebrew := load(t, "hebrew.ttf").Lay("אב", Options{Width: 10})
	assert.InDelta(t, 10-hebrew.Width, hebrew.Lines[0][0].X, 1e-6)
}

func TestTabsAndMeasures(t *testing.T) {
	for text, columns := range map[string]float64{"ab\r\nab cd": 5, "ab\tc": 5, "abcd\te": 9, "a ": 2, "": 0} {
		assert.Equal(t, columns*monoWidth, Mono().Lay(text, Options{}).Width, text)
	}
	assert.Equal(t, 6.0, Mono().Lay("a\nb\nc", Options{LineHeight: 2}).Height)
}

func TestFallbackKeepsALetterWithItsMarks(t *testing.T) {
	f := Join(Regular(), load(t, files...))
	faces := func(text string) (indices []int) {
		for _, g := range f.Lay(text, Options{}).Lines[0] {
			indices = append(indices, slices.Index(f.faces, g.face))
		}
		return indices
	}
	assert.Equal(t, []int{0, 1, 2, 3, 0}, faces("aế世اb"))
	assert.Equal(t, []int{0, 1, 1, 0}, faces("ax\u0323b"))
	assert.Equal(t, []int{0}, faces("e\u0301"), "the first face has it as one character")
	assert.Empty(t, f.Lay(string(read(t, "samples.txt")), Options{}).Missing)

	shapes := func(f *Font) (all []font.GID) {
		for _, g := range f.Lay("مرحبا بالعالم", Options{}).Lines[0] {
			all = append(all, g.id)
		}
		return all
	}
	assert.Equal(t, shapes(load(t, "arabic.ttf")), shapes(f), "letters join in a fallback too")
}

func TestLinesOfATallFallbackDoNotTouch(t *testing.T) {
	f := Join(Regular(), load(t, files...))
	tall := f.Lay("عَلَيْكُمْ\nالسَّلَامُ", Options{})
	lowest, highest := math.Inf(-1), math.Inf(1)
	for i, line := range tall.Lines {
		for _, g := range line {
			mask, _ := g.Rasterise(100, 0, 1000)
			if y := (float64(i)*tall.Pitch + float64(g.Y)) * 100; i == 0 {
				lowest = max(lowest, y+float64(mask.Rect.Max.Y))
			} else {
				highest = min(highest, y+float64(mask.Rect.Min.Y))
			}
		}
	}
	assert.LessOrEqual(t, lowest, highest+2)
	assert.Equal(t, f.Lay("a", Options{}).Baseline, tall.Baseline)
}

func TestMissingCharactersAreBoxes(t *testing.T) {
	got := load(t, "cjk.ttc").Lay("a😀世\u0489😀\u200d\ufe0f\x00", Options{})
	assert.Equal(t, []rune{0x489, '😀'}, got.Missing)
	assert.Equal(t, []string{"a?世??"}, seen(got))
}

func TestSteadyTextIsKeptAndTheRestForgotten(t *testing.T) {
	f := Join(Regular())
	steady := f.Lay("steady", Options{})
	assert.Zero(t, testing.AllocsPerRun(10, func() { f.Lay("steady", Options{}) }))
	filler := strings.Repeat("\x00", cacheGlyphs) // long, but quick to lay out
	for i := range 100 {
		f.Lay(fmt.Sprint(i, filler), Options{})
		require.Same(t, steady, f.Lay("steady", Options{}))
	}
	assert.Less(t, len(f.recent)+len(f.older), 40)
}

func BenchmarkLayOut(b *testing.B) {
	f := Join(Regular(), load(b, files...))
	for name, text := range map[string]string{"label": "Score: 1234567", "scripts": string(read(b, "samples.txt"))} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				layOut(f.faces, text, Options{Width: 12})
			}
		})
	}
	b.Run("steady", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			f.Lay("Score: 1234567", Options{})
		}
	})
}

// A game shapes while the renderer rasterises, and fonts share faces. This is for the race detector too.
func TestGoroutinesShareAFace(t *testing.T) {
	shared, text := load(t, files...), string(read(t, "samples.txt"))
	ink := func(f *Font) (all []byte) {
		for _, g := range slices.Concat(f.Lay(text, Options{}).Lines...) {
			mask, _ := g.Rasterise(8, 0, 64)
			all = append(all, mask.Pix...)
		}
		return all
	}
	want := ink(load(t, files...))
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() { assert.Equal(t, want, ink(Join(shared))) })
	}
	running.Wait()
}
