package ktx2

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"flag"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/format/bc7"
)

var folder = flag.String("files", "testdata", "the folder of .ktx2 files to benchmark")

func read(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func samples(t testing.TB, folder string) []string {
	paths, err := filepath.Glob(filepath.Join(folder, "*.ktx2"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

// each calls visit with all of a file's levels.
func each(data []byte, visit func(Level, image.Point)) error {
	f, err := Parse(data)
	if err != nil {
		return err
	}
	for i := range f.Levels() {
		level, err := f.Level(i)
		if err != nil {
			return err
		}
		visit(level, mipmap.Size(f.Size, i))
	}
	return nil
}

func TestPixelsAreThoseOfTheMakersTranscoder(t *testing.T) {
	for _, path := range samples(t, "testdata") {
		unzipped, err := gzip.NewReader(bytes.NewReader(read(t, strings.TrimSuffix(path, "ktx2")+"gz")))
		require.NoError(t, err)
		want, err := io.ReadAll(unzipped)
		require.NoError(t, err)
		require.NoError(t, each(read(t, path), func(level Level, size image.Point) {
			img := level.Pixels()
			for i := range size.X * size.Y {
				x, y := i%size.X, i/size.X
				require.Equal(t, want[:4], img.Pix[img.PixOffset(x, y):][:4], "%s at %v: %d, %d", path, size, x, y)
				want = want[4:]
			}
		}))
		assert.Empty(t, want, path)
	}
}

func TestTheDescriptorIsRead(t *testing.T) {
	for name, alpha := range map[string]bool{"etc1s": false, "etc1s-alpha": true, "uastc": false, "uastc-odd": true} {
		f, err := Parse(read(t, "testdata/"+name+".ktx2"))
		require.NoError(t, err)
		assert.Equal(t, []bool{true, alpha}, []bool{f.SRGB, f.Alpha}, name)
	}
}

func TestASecondChannelIsGreen(t *testing.T) {
	data := read(t, "testdata/etc1s-alpha.ktx2")
	var stored, got []byte
	require.NoError(t, each(data, func(l Level, _ image.Point) { stored = l.Pixels().Pix[:4] }))
	data[binary.LittleEndian.Uint32(data[48:])+47] = 4
	require.NoError(t, each(data, func(l Level, _ image.Point) { got = l.Pixels().Pix[:4] }))
	assert.Equal(t, []byte{stored[0], stored[3], 255, 255}, got)
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct {
		file        string
		at          int
		value       uint32
		want        string
		unsupported bool
	}{
		{"uastc", 12, 37, "neither ETC1S nor UASTC", true},
		{"uastc", 36, 6, "cube", true},
		{"uastc", 44, 3, "neither BasisLZ nor Zstandard", true},
		{"uastc", 20, 0, "no pixels", false},
		{"uastc", 20, 1 << 31, "past the limit", false},
		{"uastc", 40, 1 << 30, "cannot have 1073741824 levels", false},
		{"uastc", 44, 1, "needs BasisLZ", false},
		{"uastc", 44, 0, "not a UASTC image of 24x48", false},
		{"uastc", 20, 4, "level 0: its Zstandard data", false},
		{"uastc", 52, 8, "descriptor is cut short", false},
		{"uastc", 84, 1 << 31, "level 0 is cut short", false},
		{"etc1s", 72, 30, "codebook is cut short", false},
		{"etc1s", 24, 16384, "level 0: colour: ", false},
	} {
		data := read(t, "testdata/"+c.file+".ktx2")
		binary.LittleEndian.PutUint32(data[c.at:], c.value)
		err := each(data, func(Level, image.Point) {})
		assert.ErrorContains(t, err, c.want)
		_, unsupported := errors.AsType[UnsupportedError](err)
		assert.Equal(t, c.unsupported, unsupported, c.want)
	}
	data := read(t, "testdata/etc1s-odd.ktx2")
	for length := range data {
		require.Error(t, each(data[:length], func(Level, image.Point) {}), length)
	}
}

func FuzzFile(f *testing.F) {
	for _, name := range []string{"etc1s-alpha", "etc1s-odd", "uastc-odd", "uastc-flat"} {
		f.Add(read(f, "testdata/"+name+".ktx2"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Parse(data); err != nil || file.Size.X*file.Size.Y > 1<<16 {
			return
		}
		_ = each(data, func(level Level, size image.Point) {
			count := bc7.Blocks(size)
			require.Equal(t, size, level.Pixels().Rect.Size())
			require.Len(t, level.BC7(), count.X*count.Y*bc7.BlockBytes)
		})
	})
}

// BenchmarkFile does what generate.mjs times. Give it that script's large files with -files, and -cpu 1.
func BenchmarkFile(b *testing.B) {
	for _, path := range samples(b, *folder) {
		data := read(b, path)
		run := func(to string, convert func(Level, image.Point)) {
			b.Run(filepath.Base(path)+"/"+to, func(b *testing.B) {
				for b.Loop() {
					require.NoError(b, each(data, convert))
				}
			})
		}
		run("BC7", func(l Level, _ image.Point) { l.BC7() })
		run("RGBA", func(l Level, _ image.Point) { l.Pixels() })
	}
}
