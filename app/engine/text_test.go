package engine

import (
	"image"
	"image/color"
	"io/fs"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/framebuf"
)

var fonts = os.DirFS("../internal/render/ui/typeset/testdata")

func TestEachMissingCharacterIsWarnedOfOnce(t *testing.T) {
	chinese, err := LoadFont(fonts, "cjk.ttc")
	require.NoError(t, err)
	font := MonoFont().WithFallbacks(nil, chinese)
	var warnings []string
	tick := &Tick{engine: New(Config{Warn: func(message string) { warnings = append(warnings, message) }})}
	for range 3 {
		require.NoError(t, tick.run(func(t *Tick) error {
			t.Text(Text{Text: "你好 ok", Font: font})
			t.Text(Text{Text: "世 世"})
			t.Text(Text{Text: "世 אבגדהוז", Mono: true})
			return nil
		}, framebuf.Step{}))
	}
	require.Len(t, warnings, 2)
	assert.Contains(t, warnings[0], "no font has U+4E16 '世':")
	assert.Contains(t, warnings[1], "U+05D4 'ה', and 2 more:")
	assert.Equal(t, Text{Text: "ok", Mono: true}.Measure().Add(mgl32.Vec2{32, 0}), Text{Text: "你好ok", Font: font}.Measure())
}

func TestAFontsErrorNamesItsFile(t *testing.T) {
	_, err := LoadFont(fonts, "OFL.txt")
	assert.ErrorContains(t, err, "OFL.txt: not a TTF")
	_, err = LoadFont(fonts, "none.ttf")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = LoadFontFace(fonts, "cjk.ttc", "Sans")
	assert.ErrorContains(t, err, "Noto Sans CJK KR")
}

func TestTextIsAnchoredByItsBox(t *testing.T) {
	text := Text{Text: "one two three", Size: 20, Width: 100, Anchor: mgl32.Vec2{0.5, 1}}
	tick := &Tick{engine: quiet(1)}
	require.NoError(t, tick.run(func(t *Tick) error { t.Text(text); return nil }, framebuf.Step{}))
	assert.Equal(t, mgl32.Vec2{Text{Text: "one two", Size: 20}.Measure()[0], 50}, text.Measure())
	assert.Equal(t, mgl32.Vec2{-50, -50}, tick.frame.ui[0].Position)

	assert.Zero(t, testing.AllocsPerRun(10, func() {
		tick.frame.reset(0)
		tick.Clip(mgl32.Vec2{}, mgl32.Vec2{9, 9}, func() { tick.Text(text) })
	}), "steady text allocates nothing")
}

func TestClipsNestAndABorderKeepsItsWidth(t *testing.T) {
	framed := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	framed.Set(0, 0, color.White)
	framed.Set(1, 0, color.NRGBA{B: 255, A: 255})
	fill := func(t *Tick, c mgl32.Vec3) { t.Rect(Rect{Size: mgl32.Vec2{6, 1}, Color: c.Vec4(1)}) }
	h := start(t, quiet(1), 12, 1, func(t *Tick) error {
		t.Clip(mgl32.Vec2{1, 0}, mgl32.Vec2{3, 1}, func() {
			fill(t, red)
			t.Clip(mgl32.Vec2{3, 0}, mgl32.Vec2{9, 1}, func() { fill(t, green) })
		})
		t.Image(Image{Position: mgl32.Vec2{6, 0}, Size: mgl32.Vec2{6, 1}, Image: framed, Border: Border{Left: 1}, BorderScale: 2})
		return nil
	})
	assert.Equal(t, []mgl32.Vec3{{}, red, red, green, {}, {1, 1, 1}, blue, blue}, seen(t, h, 0, 1, 2, 3, 4, 7, 8, 11))
}

func TestTheDefaultFontCanComeBeforeAnother(t *testing.T) {
	measure := func(font *Font) mgl32.Vec2 { return Text{Text: "little", Font: font}.Measure() }
	require.NotEqual(t, measure(nil), measure(MonoFont()))
	assert.Equal(t, measure(nil), measure(DefaultFont().WithFallbacks(MonoFont())))

	chinese, err := LoadFont(fonts, "cjk.ttc")
	require.NoError(t, err)
	mixed := Text{Text: "你好little", Font: DefaultFont().WithFallbacks(chinese)}
	assert.InDelta(t, measure(nil).X()+2*16, mixed.Measure().X(), 0.01, "each ideograph is as wide as the size")
}
