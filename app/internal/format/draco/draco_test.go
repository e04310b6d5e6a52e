package draco

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"flag"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var folder = flag.String("streams", "testdata", "a folder that testdata/generate.mjs has filled")

// sample is a stream from the reference encoder.
type sample struct {
	name   string
	stream []byte
}

func samples(t testing.TB) (all []sample) {
	paths, err := filepath.Glob(filepath.Join(*folder, "*.drc"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		stream, err := os.ReadFile(path)
		require.NoError(t, err)
		all = append(all, sample{strings.TrimSuffix(filepath.Base(path), ".drc"), stream})
	}
	return all
}

// reference returns what the reference decoder made of a sample.
func (s sample) reference(t *testing.T) *bytes.Buffer {
	file, err := os.Open(filepath.Join(*folder, s.name+".gz"))
	require.NoError(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	require.NoError(t, err)
	output, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	return bytes.NewBuffer(output)
}

var errBudget = errors.New("over budget")

// budget is how many bytes may still be reserved.
type budget int64

func (b *budget) reserve(count, itemBytes int) error {
	size := budget(count) * budget(itemBytes)
	if size > *b {
		return errBudget
	}
	*b -= size
	return nil
}

func decodeWithin(stream []byte, limit budget) (*Mesh, error) { return Decode(stream, limit.reserve) }

func TestOutputIsTheReferenceDecoders(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			mesh, err := decodeWithin(s.stream, 1<<30)
			require.NoError(t, err)
			want := s.reference(t)
			indices := make([]uint32, len(mesh.Indices))
			require.NoError(t, binary.Read(want, binary.LittleEndian, indices))
			require.True(t, slices.Equal(indices, mesh.Indices), "indices")
			slices.SortFunc(mesh.Attributes, func(a, b Attribute) int { return cmp.Compare(a.ID, b.ID) })
			for _, a := range mesh.Attributes {
				values := want.Next(len(a.Data))
				if isNormal := a.ID == 1 && a.Type == Float32; !isNormal {
					require.True(t, bytes.Equal(values, a.Data), "attribute %d", a.ID)
					continue
				}
				// The reference rounds to single precision more often on the way.
				var worst float64
				for i := 0; i < len(values); i += 4 {
					worst = max(worst, math.Abs(float64(floatAt(values[i:])-floatAt(a.Data[i:]))))
				}
				require.Less(t, worst, 1e-6)
			}
			require.Zero(t, want.Len())
		})
	}
}

func floatAt(data []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data)) }

func BenchmarkDecode(b *testing.B) {
	for _, s := range samples(b) {
		b.Run(s.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := decodeWithin(s.stream, 1<<30)
				require.NoError(b, err)
			}
		})
	}
}
