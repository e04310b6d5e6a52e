package particles_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sconce3d/sconce/gpu/printable"
	"github.com/sconce3d/sconce/particles"
)

// The same cases every run, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

func sampleText(t testing.TB) string {
	text, err := os.ReadFile("testdata/version1.toml")
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func sampleSystem() *particles.System {
	type r = particles.Range
	return &particles.System{
		GUID: particles.GUID{0x6f, 0x1c, 0x2a, 0x9e, 0x4b, 0x7d, 0x4e, 0x0a, 0x9c, 0x35, 0xd2, 0x8f, 0x7a, 0x61, 0xb0, 0xe4},
		Name: "Café fire", Seed: 7,
		Emitters: []particles.Emitter{{
			Name: "smoke", Rate: 40, Delay: 0.25, Offset: mgl32.Vec3{0, 1, 0}, Local: true, Drag: 0.5,
			Shape:    particles.Shape{Kind: particles.Cone, Radius: 0.5, InnerRadius: 0.1, Spread: math.Pi / 4},
			Lifetime: r{2, 3}, Speed: r{0.5, 1}, Size: r{0.4, 0.4}, Angle: r{0, 2 * math.Pi}, Spin: r{-math.Pi / 2, math.Pi / 2},
			Turbulence:    particles.Turbulence{Strength: 2, Scale: 0.75, Speed: 0.25},
			ColorOverLife: particles.ColorCurve{{0, mgl32.Vec4{1, 0.5, 0.25, 1}}, {1, mgl32.Vec4{0.5, 0.5, 0.5, 0}}},
			SizeOverLife:  particles.Curve{{0, 0.5}, {1, 3}},
			Billboard: particles.Billboard{
				Texture: "puff.png", Flipbook: particles.Flipbook{Columns: 4, Rows: 2, Rate: 12, RandomStart: true},
				Stretch: 0.02, Softness: 0.3, Blend: particles.Additive, Lit: true,
			},
		}, {
			Name: "debris", Bursts: []particles.Burst{{0, 30}, {0.5, 10}}, Duration: 2, Loop: true,
			Shape:    particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{1, 2, 3}},
			Rotation: mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0}), Gravity: mgl32.Vec3{0, -9.81, 0},
			Collision: particles.Collision{Colliders: true, Depth: true, Bounce: 0.4, Friction: 0.2, Radius: 0.5},
			Mesh:      "box", Material: "stone", Shadows: true,
		}},
	}
}

// requireSameSystem lets rotations differ by their rounding.
func requireSameSystem(t require.TestingT, want, got *particles.System) {
	require.Len(t, got.Emitters, len(want.Emitters))
	for i, e := range want.Emitters {
		a, b := e.WithDefaults().Rotation.Mat4(), got.Emitters[i].WithDefaults().Rotation.Mat4()
		require.InDeltaSlice(t, a[:], b[:], 1e-5)
		got.Emitters[i].Rotation = e.Rotation
	}
	require.Equal(t, want, got)
}

func requireRoundTrip(t require.TestingT, s *particles.System) {
	var file bytes.Buffer
	require.NoError(t, s.Write(&file))
	back, err := particles.ReadSystem(&file)
	require.NoError(t, err)
	requireSameSystem(t, s, back)
}

func TestVersion1ReadsAsItAlwaysHas(t *testing.T) {
	text := sampleText(t)
	for name, saved := range map[string]string{
		"clean":             text,
		"by Notepad":        "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"no last line feed": strings.TrimSpace(text),
		"respelt":           strings.NewReplacer("count = 30", "count = 30.0", "6f1c2a9e", "6F1C2A9E", "size = 0.4", "size = [0.4, 4e-1]").Replace(text),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := particles.ReadSystem(strings.NewReader(saved))
			require.NoError(t, err)
			requireSameSystem(t, sampleSystem(), got)
		})
	}
}

func TestWrittenFileIsShortAndInDegrees(t *testing.T) {
	s := &particles.System{GUID: particles.GUID{1}, Emitters: []particles.Emitter{{
		Rate: 1e6, Shape: particles.Shape{Kind: particles.Ring, Spread: math.Pi / 6}, Size: particles.Range{Min: 0.1, Max: 0.1},
		Rotation: mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{1, 0, 0}),
	}}}
	var file strings.Builder
	require.NoError(t, s.Write(&file))
	assert.Equal(t, `version = 1
guid = '01000000-0000-0000-0000-000000000000'

[[emitter]]
rate = 1000000
shape = { type = 'ring', spread = 30 }
rotation = [90, 0, 0]
size = 0.1
`, file.String())
	s.Emitters[0].Drag = -1
	assert.ErrorContains(t, s.Write(&file), "Emitters[0].Drag")
}

func TestWrittenFileReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := sampleSystem()
		s.GUID, s.Name, s.Seed = particles.NewGUID(), rapid.String().Draw(t, "name"), rapid.Uint32().Draw(t, "seed")
		e := drawSchedule(t)
		e.Spin.Max, e.Drag = rapid.Float32Range(0, 1e9).Draw(t, "spin"), rapid.Float32Range(0, 1e9).Draw(t, "drag")
		angle := rapid.OneOf(rapid.Float32Range(-4, 4), rapid.SampledFrom([]float32{math.Pi / 2, -math.Pi / 2}))
		e.Rotation = mgl32.AnglesToQuat(angle.Draw(t, "yaw"), angle.Draw(t, "pitch"), angle.Draw(t, "roll"), mgl32.YXZ)
		s.Emitters = append(s.Emitters, e)
		requireRoundTrip(t, s)
	})
}

func TestSizesAndColoursAreWrittenAsInAScene(t *testing.T) {
	text := strings.NewReplacer("[1, 2, 3]", "2", "[1, 0.5, 0.25]", `"#ff8008"`, `"loop"`, `"once"`).Replace(sampleText(t))
	s, err := particles.ReadSystem(strings.NewReader(text))
	require.NoError(t, err)
	assert.Equal(t, mgl32.Vec3{2, 2, 2}, s.Emitters[1].Shape.Size)
	assert.InDeltaSlice(t, []float32{1, 0.21586, 0.00243, 1}, s.Emitters[0].ColorOverLife[0].Color[:], 1e-5)
	assert.False(t, s.Emitters[1].Loop)
}

func TestRotationIsRollThenPitchThenYaw(t *testing.T) {
	s, err := particles.ReadSystem(strings.NewReader(strings.Replace(sampleText(t), "[0, 90, 0]", "[10, 20, 30]", 1)))
	require.NoError(t, err)
	const degree = math.Pi / 180
	want := mgl32.Rotate3DY(20 * degree).Mul3(mgl32.Rotate3DX(10 * degree)).Mul3(mgl32.Rotate3DZ(30 * degree))
	got := s.Emitters[1].Rotation.Mat4().Mat3()
	assert.InDeltaSlice(t, want[:], got[:], 1e-6)
}

// fileFaults are edits of the sample, and how each one's error begins.
var fileFaults = [][3]string{
	{"version = 1\n", "", "line 1: a particle file must begin with version = 1"},
	{"version = 1", "version = 2\nnew = 1", "line 2: version: the file is of version 2"},
	{"guid =", "id =", "line 3: id: unknown key; the keys here are version, guid"},
	{"guid =", "#", "line 1: guid: the key is missing"},
	{"-d28f", "d28f", "line 3: guid: \"6f1c2a9e-4b7d-4e0a-9c35d28f7a61b0e4\" is not a GUID"},
	{"é", "\xe9", "the file is not UTF-8"},
	{"seed = 7", "seed = -7", "line 5: seed: -7 is not a whole number"},
	{"rate = 40", "rate = 4,0", "line 9: "},
	{"rate = 40", "rate = 40\nrate = 41", "line 10: "},
	{"rate = 40", "", "line 7: emitter.rate: must be above 0 if there are no bursts"},
	{"rate = 40", "rate = nan", "line 9: emitter.rate: NaN is not a finite number"},
	{"rate = 40", `rate = "40"`, `line 9: emitter.rate: "40" is text; a number must be written without quotes`},
	{"rate = 40", `rate = "many"`, `line 9: emitter.rate: "many" is not a finite number`},
	{"version = 1", `version = "1"`, `line 2: version: "1" is text; a number must be written without quotes`},
	{"[2, 3]", `"2.5"`, `line 14: emitter.lifetime: "2.5" is text; a number must`},
	{"[2, 3]", `[2, "3"]`, `line 14: emitter.lifetime: "3" is text; a number must`},
	{"size = [1, 2, 3]", `size = "1"`, `line 40: emitter.shape.size: "1" is text; a number must`},
	{"local = true", `local = "true"`, `line 13: emitter.local: "true" is text; true and false must be written without quotes`},
	{"rate = 40", "rate = 1e7", "line 9: emitter.rate: 30000000 particles could be alive at once"},
	{`"cone"`, `"egg"`, `line 11: emitter.shape.type: "egg" is not one of point, sphere`},
	{"inner_radius = 0.1", "inner_radius = 1", "line 11: emitter.shape.inner_radius: must be from 0 to 0.5, not 1"},
	{"[0, 1, 0]", "[0, 1]", "line 12: emitter.position: a list of 2 is not [x, y, z]"},
	{"size = 0.75", "size = 1e-30", "line 20: emitter.turbulence.size: must be from"},
	{"rate = 0.25", "rate = -1", "line 20: emitter.turbulence.rate: must be from"},
	{`"loop"`, "true", "line 39: emitter.repeat: true is not one of once, loop"},
	{"duration = 2", "", "line 39: emitter.repeat: needs a duration"},
	{"puff.png", `maps\puff.png`, `write / for \`},
	{"lit = true", `"a\u001b" = 1`, "line 33: emitter.billboard.a: unknown key"},
	{"rate = 40", "rate =\u00a040", `line 9: unexpected character '\u00a0'; write plain spaces`},
	{"local = true", "local = 1", "line 13: emitter.local: 1 is not true or false"},
	{"[2, 3]", "0", "line 14: emitter.lifetime: must be above 0"},
	{"[2, 3]", "[3, 2]", "line 14: emitter.lifetime: its least value is above its greatest"},
	{"0.5, 0.5, 0]", "0.5, 0.5, 255]", "line 23: emitter.color_over_life.color: its opacity must be from 0 to 1"},
	{"columns = 4", "columns = 400", "line 29: emitter.billboard.flipbook.columns: must be from 1 to 256"},
	{"lit = true", "light = true", "line 33: emitter.billboard.light: unknown key"},
	{"count = 10", "count = 1.5", "line 37: emitter.bursts.count: 1.5 is not a whole number"},
	{"duration = 2", "duration = 0.5", "line 37: emitter.bursts.time: must be below the duration"},
	{`{ type = "box", size = [1, 2, 3] }`, `"box"`, `line 40: emitter.shape: "box" is not a table, such as { type = ... }`},
	{"shadows = true", "[[emitter.size_over_life]]\nlife = 2\nvalue = 1", "line 47: emitter.size_over_life.life: must be from 0 to 1"},
	{"shadows = true", "shadows = " + strings.Repeat("[", 100) + strings.Repeat("]", 100), "line 46: emitter.shadows: a list of 1 is not true or false"},
	{"shadows = true", strings.Repeat("a.", 100) + "a = 1", "line 46: the keys are nested deeper"},
}

func TestFileFaultsNameLineAndKey(t *testing.T) {
	for _, fault := range fileFaults {
		text := strings.Replace(sampleText(t), fault[0], fault[1], 1)
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			_, err := particles.ReadSystem(strings.NewReader(saved))
			assert.ErrorContains(t, err, fault[2])
		}
	}
}

func TestFileLimitsHoldTheFullestSystem(t *testing.T) {
	s := sampleSystem()
	e := s.Emitters[0]
	e.Collision, e.Bursts, e.ColorOverLife = s.Emitters[1].Collision, nil, make(particles.ColorCurve, particles.MaxKeys)
	e.SizeOverLife = make(particles.Curve, particles.MaxKeys)
	for range particles.MaxBursts {
		e.Bursts = append(e.Bursts, particles.Burst{Time: 1, Count: 1})
	}
	for s.Emitters = nil; len(s.Emitters) < particles.MaxEmitters; {
		s.Emitters = append(s.Emitters, e)
	}
	requireRoundTrip(t, s)

	var keys strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&keys, "k%d = 1\n", i)
	}
	_, err := particles.ReadSystem(strings.NewReader(keys.String()))
	assert.ErrorContains(t, err, "more keys")
	_, err = particles.ReadSystem(bytes.NewReader(make([]byte, particles.MaxFileBytes+1)))
	assert.ErrorContains(t, err, "larger than the limit")
}

func FuzzReadSystem(f *testing.F) {
	f.Add(sampleText(f))
	for _, fault := range fileFaults {
		f.Add(strings.Replace(sampleText(f), fault[0], fault[1], 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := particles.ReadSystem(strings.NewReader(text)); err == nil {
			requireRoundTrip(t, s)
		} else {
			require.Regexp(t, `^(line \d+: |the file is )`, err.Error())
			require.Equal(t, printable.Name(err.Error()), err.Error())
		}
	})
}
