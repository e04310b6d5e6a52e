package ui

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func faceOf(mono bool, pixels float64) font.Face {
	ttf := map[bool][]byte{false: goregular.TTF, true: gomono.TTF}[mono]
	return must(opentype.NewFace(must(opentype.Parse(ttf)), &opentype.FaceOptions{Size: pixels, DPI: 72}))
}

// typeset draws text on the CPU, from a whole pixel.
func typeset(s string, mono bool, left, top int, pixels float64) *image.Gray {
	drawer := font.Drawer{Dst: image.NewGray(image.Rect(0, 0, side, side)), Src: image.White, Face: faceOf(mono, pixels)}
	exact := faceOf(mono, 2048)
	ems := func(length fixed.Int26_6) float64 { return float64(length) / 64 / 2048 }
	baseline := (lineHeight + ems(exact.Metrics().Ascent-exact.Metrics().Descent)) / 2
	for i, line := range strings.Split(s, "\n") {
		for at, char := range line {
			drawer.Dot = fixed.P(left, top+int(math.Round((baseline+float64(i)*lineHeight)*pixels)))
			drawer.Dot.X += fixed.Int26_6(math.Round(ems(font.MeasureString(exact, line[:at]))*pixels*phases)) * 64 / phases
			drawer.DrawString(string(char))
		}
	}
	return drawer.Dst.(*image.Gray)
}

func TestTextMatchesTheCPUAtAnyScale(t *testing.T) {
	const sample = "Sconce fj\nλ→ é 0.5"
	r := newRig(t)
	for _, scale := range []float32{1, 1.25, 2, 3} {
		for _, mono := range []bool{false, true} {
			e := text(-4, 4, sample, 13)
			e.Mono = mono
			got, want := r.paint(scale, e), typeset(sample, mono, int(-4*scale), int(4*scale), float64(13*scale))
			for at, value := range want.Pix {
				require.InDelta(t, value, got.Pix[4*at], 2, "scale %v, mono %v, at %d,%d", scale, mono, at%side, at/side)
			}
			r.paint(scale, e)
			assert.Equal(t, Cost{1, len(r.list.quads) * quadBytes}, r.cost, "the glyphs are kept")
		}
	}
}

func TestMeasure(t *testing.T) {
	const width = 20 * 1229.0 / 2048 // of a character of Go Mono
	assert.InDeltaSlice(t, []float32{5 * width, 50}, []float32{Measure("ab\r\nab cd", 20, true)[0], Measure("ab\r\nab cd", 20, true)[1]}, 1e-3)
	assert.Equal(t, Measure("ab  c", 20, true), Measure("ab\tc", 20, true))
	assert.Equal(t, Measure("abcd    e", 20, true), Measure("abcd\te", 20, true))
	assert.InDelta(t, float64(font.MeasureString(faceOf(false, 16), "Wide → ill"))/64, Measure("Wide → ill", 0, false)[0], 0.1)
}

func TestAtlasCopesWithFillingUp(t *testing.T) {
	r, label := newRig(t), text(4, 4, "label", 20)
	want := r.paint(1, label)
	// Large glyphs in many sizes, which a black rectangle then hides.
	var flood []Element
	for i := range 6 * maxPages {
		flood = append(flood, text(0, -100, "@", float32(maxGlyphEm-i)))
	}
	flood = append(flood, rect(0, 0, side, side, mgl32.Vec4{3: 1}), label)
	for _, got := range r.frame(1, []Element{label}, flood) {
		assert.Equal(t, want.Pix, got.Pix)
	}
	assert.Greater(t, r.cost.DrawCalls, maxPages)
	assert.LessOrEqual(t, len(r.atlas.pages), maxPages)
	assert.Equal(t, want.Pix, r.paint(1, label).Pix)
}

func TestEveryGlyphFitsAPage(t *testing.T) {
	for _, face := range []*typeface{regular(), monospace()} {
		bounds := must(face.font.Bounds(nil, fixed.I(maxGlyphEm), font.HintingNone))
		assert.Less(t, max(bounds.Max.X-bounds.Min.X, bounds.Max.Y-bounds.Min.Y).Ceil()+4, pageSide)
	}
}

func TestHugeTextIsMagnified(t *testing.T) {
	// The corner of the letter's bar.
	const size, left, top = 4 * maxGlyphEm, 0, -500
	got, want := newRig(t).paint(1, text(left, top, "T", size)), typeset("T", false, left, top, size)
	var gotInk, wantInk float64
	for at, value := range want.Pix {
		gotInk, wantInk = gotInk+float64(got.Pix[4*at]), wantInk+float64(value)
	}
	require.Less(t, wantInk, 0.9*255*side*side)
	assert.InEpsilon(t, wantInk, gotInk, 0.02)
}

func BenchmarkPageOfText(b *testing.B) {
	r := newRig(b)
	onto := r.filled(gputest.Scope(b), 960, 540, wgpu.TextureFormatRGBA8Unorm, 0, 0, 0, 255)
	elements := []Element{text(0, 0, strings.Repeat("The quick brown fox jumps over the lazy dog.\n", 30), 14)}
	b.ReportAllocs()
	gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		r.EndFrame()
		_, err := r.Draw(encoder, timer, onto, elements, 1)
		return err
	})
}
