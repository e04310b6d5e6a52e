package meshopt

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var folder = flag.String("streams", "testdata", "a folder that testdata/generate.mjs has filled")

// sample is a stream from the reference encoder, with the reference decoder's output.
type sample struct {
	name         string
	format       Format
	stream, want []byte
}

func samples(t testing.TB) (all []sample) {
	paths, err := filepath.Glob(filepath.Join(*folder, "*.bin"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		fields := strings.Split(filepath.Base(path), ".")
		s := sample{name: fields[0], format: Format{Mode: Mode(fields[1]), Filter: Filter(fields[2])}}
		s.format.ByteStride, _ = strconv.Atoi(fields[3])
		s.format.Count, _ = strconv.Atoi(fields[4])
		s.stream, err = os.ReadFile(path)
		require.NoError(t, err)
		packed, err := os.ReadFile(filepath.Join(*folder, s.name+".gz"))
		require.NoError(t, err)
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		require.NoError(t, err)
		s.want, err = io.ReadAll(unpacked)
		require.NoError(t, err)
		all = append(all, s)
	}
	return all
}

func TestOutputIsTheReferenceDecoders(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			got := bytes.Repeat([]byte{0xcd}, len(s.want))
			require.NoError(t, Decode(got, s.stream, s.format))
			if s.format.Filter == none || s.format.Filter == exponential {
				require.Equal(t, s.want, got)
				return
			}
			// The specification lets the other filters round either way.
			for i, size := 0, s.format.ByteStride/4; i < len(got); i += size {
				difference := int16(int8(got[i] - s.want[i]))
				if size == 2 {
					difference = int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(s.want[i:]))
				}
				require.True(t, difference >= -1 && difference <= 1, "byte %d is off by %d", i, difference)
			}
		})
	}
}

func TestStreamsOfTheWrongLengthAreRefused(t *testing.T) {
	for _, s := range samples(t) {
		dst := make([]byte, len(s.want))
		for length := 0; length < len(s.stream); length += 1 + length/50 {
			require.Error(t, Decode(dst, s.stream[:length:length], s.format), "%s, cut to %d", s.name, length)
		}
		tail := s.stream[max(1, len(s.stream)-400):]
		require.ErrorIs(t, Decode(dst, slices.Concat(s.stream, tail), s.format), errLong, s.name)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	padded := func(length int, start ...byte) []byte { return append(start, make([]byte, length-len(start))...) }
	for want, c := range map[string]struct {
		format Format
		stream []byte
	}{
		`mode "STRIPS" is unknown`:                     {Format{"STRIPS", "", 3, 4}, nil},
		`filter "BLUR" is unknown`:                     {Format{attributes, "BLUR", 3, 4}, nil},
		"byteStride is 6, not a multiple of 4":         {Format{attributes, "", 2, 6}, nil},
		"byteStride is 260":                            {Format{attributes, "", 2, 260}, nil},
		"an index has 2 or 4 bytes":                    {Format{indices, "", 12, 1}, nil},
		"QUATERNION cannot have a byteStride of 4":     {Format{attributes, quaternion, 3, 4}, nil},
		`indices cannot have the filter "COLOR"`:       {Format{triangles, color, 3, 4}, nil},
		"not a whole number of triangles":              {Format{triangles, "", 4, 4}, nil},
		"40 bytes cannot hold 1000000 elements":        {Format{attributes, "", 1e6, 4}, padded(40)},
		"cannot hold -3 elements":                      {Format{indices, "", -3, 4}, padded(40)},
		"2 elements of 4 bytes are not 12 bytes":       {Format{indices, "", 2, 4}, padded(40)},
		"0xa2, which is no known version of ATTRIBUTE": {Format{attributes, "", 3, 4}, padded(40, 0xa2)},
		"channel mode 0x10 is unknown":                 {Format{attributes, "", 3, 4}, append(padded(25, 0xa1, 0xaa), 0x10)},
		"from before the first":                        {Format{triangles, "", 3, 4}, padded(18, 0xe1)},
	} {
		require.ErrorContains(t, Decode(make([]byte, 12), c.stream, c.format), want)
	}
}

func TestScatterKeepsOrder(t *testing.T) {
	for places := range scatters {
		got, next := scatters[places].apply(0xf0*eachByte, 0x0807060504030201), byte(1)
		for i := range 8 {
			want := byte(0xf0)
			if places>>i&1 == 1 {
				want, next = next, next+1
			}
			require.Equal(t, want, byte(got>>(8*i)), "places %08b, byte %d", places, i)
		}
	}
}

// FuzzDecode checks that a stream which decodes at all sets every byte, whatever was there.
func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.stream, string(s.format.Mode), string(s.format.Filter), int16(s.format.Count), int16(s.format.ByteStride))
	}
	f.Fuzz(func(t *testing.T, stream []byte, mode, filter string, count, stride int16) {
		format := Format{Mode(mode), Filter(filter), int(count), int(stride)}
		if format.Check(len(stream)) != nil {
			return
		}
		size := format.Count * format.ByteStride
		zeros, ones := make([]byte, size), bytes.Repeat([]byte{0xff}, size)
		if Decode(zeros, slices.Clip(stream), format) == nil {
			require.NoError(t, Decode(ones, stream, format))
			require.Equal(t, zeros, ones)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, s := range samples(b) {
		b.Run(s.name, func(b *testing.B) {
			dst := make([]byte, len(s.want))
			b.SetBytes(int64(len(dst)))
			for b.Loop() {
				require.NoError(b, Decode(dst, s.stream, s.format))
			}
		})
	}
}
