package cubefile

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func sample(tb testing.TB) string {
	text, err := os.ReadFile("testdata/dusk.cube")
	require.NoError(tb, err)
	return strings.ReplaceAll(string(text), "\r", "")
}

func TestTheSampleReadsHoweverItIsSaved(t *testing.T) {
	want := &asset.LUT{Cube: asset.LUTTable{Size: 3, Max: mgl32.Vec3{1, 1, 1}}}
	for i := range 27 {
		r, g, b := float32(i%3), float32(i/3%3), float32(i/9)
		want.Cube.Entries = append(want.Cube.Entries, mgl32.Vec3{r / 2, 0.0625 + 0.4375*g, 0.125 + 0.375*b})
	}
	text := sample(t)
	for name, saved := range map[string]string{
		"as it is":          text,
		"on Windows":        "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"with tabs":         strings.ReplaceAll(text, " ", "\t"),
		"with no last line": strings.TrimSpace(text),
		"with comments":     strings.ReplaceAll(text, "\n", " # caf\xe9\n\n  "),
		"in lower case":     strings.ToLower(text),
		"with exponents":    strings.ReplaceAll(text, "0.500000", "+5e-1"),
	} {
		got, err := Read(strings.NewReader(saved))
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

const corners = "0 0 0|1 0 0|0 1 0|1 1 0|0 0 1|1 0 1|0 1 1|1 1 1|"

func readLines(lines string) (*asset.LUT, error) {
	return Read(strings.NewReader(strings.ReplaceAll(lines, "|", "\n")))
}

func TestDomains(t *testing.T) {
	lut, err := readLines("DOMAIN_MIN 2 3 4|DOMAIN_MAX 5 6 7|LUT_1D_SIZE 2|1 2 3|4 5 6")
	require.NoError(t, err)
	assert.Equal(t, &asset.LUT{Curves: asset.LUTTable{Size: 2, Entries: []mgl32.Vec3{{1, 2, 3}, {4, 5, 6}}, Min: mgl32.Vec3{2, 3, 4}, Max: mgl32.Vec3{5, 6, 7}}}, lut)

	lut, err = readLines("LUT_1D_SIZE 2|LUT_1D_INPUT_RANGE -1 4|LUT_3D_SIZE 2|LUT_3D_INPUT_RANGE 0 2|0 0 0|2 2 2|" + corners)
	require.NoError(t, err)
	assert.Equal(t, asset.LUTTable{Size: 2, Entries: []mgl32.Vec3{{}, {2, 2, 2}}, Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{4, 4, 4}}, lut.Curves)
	assert.Equal(t, []mgl32.Vec3{{2, 2, 2}, {1, 0, 0}}, []mgl32.Vec3{lut.Cube.Max, lut.Cube.Entries[1]})
}

var faults = map[string]string{
	"":                                          "needs LUT_3D_SIZE or LUT_1D_SIZE",
	"# none|0 0 0":                              "line 2: a .cube file needs LUT_3D_SIZE",
	"LUT_3D_SIZE 130":                           `line 1: LUT_3D_SIZE: "130" is not a whole number from 2 to the limit of 129`,
	"LUT_1D_SIZE 1":                             "from 2 to the limit of 65536",
	"LUT_3D_SIZE 2|LUT_3D_SIZE 2":               "line 2: LUT_3D_SIZE is given twice",
	"LUT_3D_SIZE 2|0 0 0":                       "line 2: the file ends after 1 of its 8 entries",
	"LUT_3D_SIZE 2|" + corners + "1 1 1":        "line 10: there are more than the 8 entries",
	"LUT_3D_SIZE 2|0 0":                         `line 2: "0 0" is not 3 numbers`,
	"LUT_3D_SIZE 2|0,5 0 0":                     `line 2: "0,5" is not a finite number`,
	"LUT_3D_SIZE 2|0 nan 0":                     `line 2: "nan" is not a finite number`,
	"LUT_3D_SIZE 2|0 0 1e39":                    `line 2: "1e39" is not a finite number`,
	"LUT_1D_SIZE 2|0 0 0|DOMAIN_MAX 2 2 2":      `line 3: "DOMAIN_MAX 2 2 2" is not 3 numbers`,
	"DOMAIN_MAX 1 1 1|DOMAIN_MIN 0 1 0":         "line 2: DOMAIN_MIN: the lowest input, 1, is not below the highest, 1",
	"DOMAIN_MAX 0 0 0":                          "line 1: DOMAIN_MAX: the lowest input",
	"DOMAIN_MIN 2 0 0|LUT_3D_SIZE 2|" + corners: "the 3D table: its domain",
	"LUT_3D_INPUT_RANGE 1 0":                    "line 1: LUT_3D_INPUT_RANGE: the lowest input",
	"LUT_IN_VIDEO_RANGE":                        "full (data) levels",
	"GAMMA 2.2":                                 `line 1: "GAMMA" is not a keyword`,
	"\xff\xfeL\x00U\x00":                        "line 1: the file is not UTF-8",
	"# old\rLUT_3D_SIZE 2\r":                    "line 1: its lines end in CR alone",
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	for lines, cause := range faults {
		_, err := readLines(lines)
		assert.ErrorContains(t, err, cause)
	}
	_, err := readLines("|" + strings.Repeat("0", 1<<17))
	assert.ErrorContains(t, err, "line 2: it is too long")
}

func TestAHugeFileIsRefused(t *testing.T) {
	mebibyte := strings.Repeat("#"+strings.Repeat(" ", 1022)+"\n", 1024)
	var parts []io.Reader
	for range 129 {
		parts = append(parts, strings.NewReader(mebibyte))
	}
	_, err := Read(io.MultiReader(parts...))
	assert.ErrorContains(t, err, "limit of 128 MiB")
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample(f)))
	for lines := range faults {
		f.Add([]byte(strings.ReplaceAll(lines, "|", "\n")))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		lut, err := Read(bytes.NewReader(text))
		if err != nil {
			assert.Less(t, len(err.Error()), 1000)
			return
		}
		assert.NoError(t, lut.Validate())
		assert.Less(t, len(lut.Curves.Entries)+len(lut.Cube.Entries), len(text))
	})
}
