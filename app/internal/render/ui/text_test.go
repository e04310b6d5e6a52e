package ui

import (
	"image"
	"math"
	"os"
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

	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

const lineHeight = 1.25

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func faceOf(mono bool, pixels float64) font.Face {
	ttf := map[bool][]byte{false: goregular.TTF, true: gomono.TTF}[mono]
	return must(opentype.NewFace(must(opentype.Parse(ttf)), &opentype.FaceOptions{Size: pixels, DPI: 72}))
}

// reference draws text on the CPU, from a whole pixel.
func reference(s string, mono bool, left, top int, pixels float64) *image.Gray {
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
			if mono {
				e.Text = typeset.Mono().Lay(sample, typeset.Options{})
			}
			got, want := r.paint(scale, e), reference(sample, mono, int(-4*scale), int(4*scale), float64(13*scale))
			for at, value := range want.Pix {
				require.InDelta(t, value, got.Pix[4*at], 2, "scale %v, mono %v, at %d,%d", scale, mono, at%side, at/side)
			}
			r.paint(scale, e)
			assert.Equal(t, Cost{1, len(r.list.quads) * quadBytes}, r.cost, "the glyphs are kept")
		}
	}
}

func TestMeasure(t *testing.T) {
	assert.InDelta(t, float64(font.MeasureString(faceOf(false, 16), "Wide → ill"))/64, 16*text(0, 0, "Wide → ill", 16).Text.Width, 0.1)
}

func TestThousandsOfGlyphsKeepTheAtlasBounded(t *testing.T) {
	chinese := must(typeset.Parse(must(os.ReadFile("typeset/testdata/cjk.ttc")), ""))
	r, label := newRig(t), text(4, 4, "label", 20)
	want := r.paint(1, label)
	first, made := r.atlas.pages[0], 0
	for frame := range 12 {
		var elements []Element
		for i, char := range []rune(strings.Repeat("你好世界这是一个很长", 20)) {
			size := 100 + float32(20*frame+i/10)/16 // each is new to the atlas
			elements = append(elements, Element{Text: chinese.Lay(string(char), typeset.Options{}), TextSize: size, Color: white})
			elements[i].Clip = Clip{}.Within(mgl32.Vec2{48, 64}, mgl32.Vec2{49, 65})
			made++
		}
		got := r.paint(1, append(elements, rect(48, 64, 1, 1, mgl32.Vec4{3: 1}), label)...)
		require.Equal(t, want.Pix, got.Pix)
		require.LessOrEqual(t, len(r.atlas.pages), maxPages)
	}
	assert.Less(t, len(r.atlas.glyphs), made, "some have been dropped")
	assert.Contains(t, r.atlas.pages, first, "a page that is in use stays")
}

func TestSteadyTextAllocatesNothing(t *testing.T) {
	r, e := newRig(t), text(0, 0, "one\ntwo", 20)
	r.paint(1, e)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		r.list.reset(side, side)
		_ = r.add(&e, 1)
	}))
	assert.Len(t, r.list.quads, 6)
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

func TestAGlyphTooLargeForAPageIsDrawnSmaller(t *testing.T) {
	shape := text(0, 0, "W", 1).Text.Lines[0][0].Shape
	ink := func(maxSide int) (sum float64) {
		mask, zoom := shape.Rasterise(200, 0.75, maxSide)
		require.LessOrEqual(t, max(mask.Rect.Dx(), mask.Rect.Dy()), maxSide)
		for _, value := range mask.Pix {
			sum += float64(value) * zoom * zoom
		}
		return sum
	}
	assert.InEpsilon(t, ink(pageSide), ink(50), 0.01)
}

func TestHugeTextIsMagnified(t *testing.T) {
	// The corner of the letter's bar.
	const size, left, top = 4 * maxGlyphEm, 0, -500
	got, want := newRig(t).paint(1, text(left, top, "T", size)), reference("T", false, left, top, size)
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
