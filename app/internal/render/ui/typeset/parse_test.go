package typeset

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func TestACollectionsFaceIsChosenByName(t *testing.T) {
	ink := func(name string) []byte {
		f, err := Parse(read(t, "cjk.ttc"), name)
		require.NoError(t, err)
		mask, _ := f.Lay("骨", Options{}).Lines[0][0].Rasterise(32, 0, 100)
		return mask.Pix
	}
	assert.Equal(t, ink(""), ink("Noto Sans CJK SC"))
	assert.NotEqual(t, ink(""), ink("Noto Sans CJK KR"), "the two write this character differently")
	_, err := Parse(read(t, "cjk.ttc"), "Other")
	assert.EqualError(t, err, `there is no face named "Other", only ["Noto Sans CJK SC" "Noto Sans CJK KR"]`)
}

func TestBadFontsAreErrors(t *testing.T) {
	good := read(t, "latin.ttf")
	without := func(table string) []byte { return bytes.Replace(good, []byte(table), []byte("none"), 1) }
	for i, c := range []struct {
		file  []byte
		cause string
	}{
		{nil, "not a TTF"}, {[]byte("<!DOCTYPE html>"), "not a TTF"}, {[]byte("ttcf"), "cut short"},
		{good[:len(good)/2], "cut short"}, {read(t, "cjk.ttc")[:5000], "cut short"},
		{without("glyf"), "no outlines"}, {without("loca"), "damaged"}, {without("cmap"), "damaged"},
	} {
		_, err := Parse(c.file, "")
		assert.ErrorContains(t, err, c.cause, i)
	}
}

// use does with a file all that a game would.
func use(t *testing.T, file []byte, text string) {
	f, err := Parse(file, "")
	if err != nil {
		return
	}
	for _, line := range f.Lay(text, Options{Width: 8}).Lines {
		for _, g := range line {
			mask, zoom := g.Rasterise(12, 0.25, 64)
			require.True(t, mask.Rect.Dx() <= 64 && mask.Rect.Dy() <= 64 && zoom >= 1, "%v, zoom %v", mask.Rect, zoom)
		}
	}
}

func TestDamagedFontsNeverPanic(t *testing.T) {
	random, text := rand.New(rand.NewPCG(3, 4)), string(read(t, "samples.txt"))
	for i := range 100 {
		file := read(t, files[i%len(files)])
		for range 1 + random.IntN(40) {
			file[random.IntN(len(file))] = byte(random.Uint32())
		}
		use(t, file, text)
	}
}

func FuzzFont(f *testing.F) {
	for _, name := range files {
		f.Add(read(f, name))
	}
	text := string(read(f, "samples.txt"))
	f.Fuzz(func(t *testing.T, file []byte) { use(t, file, text) })
}

func FuzzText(f *testing.F) {
	all := load(f, files...)
	f.Add(string(read(f, "samples.txt")), 3.0)
	f.Add("\u202ea\u2067\t\u0301 \u00ad\u0085\xff\u2029\u200d", 0.1)
	f.Fuzz(func(t *testing.T, text string, width float64) {
		require.NotEmpty(t, layOut(all.faces, text, Options{Width: width}.cleaned()).Lines)
	})
}

func TestBuiltInGlyphsMatchAnotherReader(t *testing.T) {
	const em = 19
	for f, file := range map[*Font][]byte{Regular(): goregular.TTF, Mono(): gomono.TTF} {
		parsed, err := opentype.Parse(file)
		require.NoError(t, err)
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: em, DPI: 72})
		require.NoError(t, err)
		for all := f.faces[0].font.Cmap.Iter(); all.Next(); {
			char, _ := all.Char()
			bounds, want, _, advance, _ := face.Glyph(fixed.Point26_6{X: 16}, char)
			if bounds.Empty() || char < ' ' || char == softHyphen || char == 0xffff {
				continue
			}
			layout := f.Lay(string(char), Options{})
			require.InDelta(t, float64(advance)/64, layout.Width*em, 0.01, "%#U", char)
			require.Len(t, layout.Lines[0], 1, "%#U", char)
			got, _ := layout.Lines[0][0].Rasterise(em, 0.25, 100)
			require.Equal(t, bounds, got.Rect, "%#U", char)
			require.Equal(t, want.(*image.Alpha).Pix, got.Pix, "%#U", char)
		}
	}
}
