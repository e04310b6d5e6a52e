package sh

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sampleBake is what testdata/version1.probes holds. Neither may ever change.
func sampleBake() *Baked {
	b := &Baked{Scene: [32]byte{0: 1, 31: 2}, Layout: Layout{
		Grids: []Grid{
			{Box{Centre: mgl32.Vec3{1, 2, 3}, Size: mgl32.Vec3{4, 5, 6}}, [3]int{2, 3, 2}},
			{Box{mgl32.Vec3{-7, 8, 9}, mgl32.Vec3{1, 2, 0.5}, mgl32.Quat{W: 0.8, V: mgl32.Vec3{0, 0.6, 0}}}, [3]int{2, 2, 2}},
		},
		Reflections: []ReflectionProbe{{Box: Box{Centre: mgl32.Vec3{0, 1, 0}, Size: mgl32.Vec3{3, 2, 5}}, Position: mgl32.Vec3{1, 1.5, -2}, Fade: 0.25}},
	}}
	for i := range 20 {
		n := float32(i)
		probe := Probe{Sun: n / 32, Offset: mgl32.Vec3{n / 64, -n / 128, 0.125}, Weight: float32(i % 2)}
		for k := range probe.Irradiance {
			probe.Irradiance[k] = mgl32.Vec3{n, float32(k), -1e-20}
		}
		b.Probes, b.Sights = append(b.Probes, probe), append(b.Sights, Sight{0: 0x01020304, 17: uint32(i), len(Sight{}) - 1: 0xfffefdfc})
	}
	return b
}

func written(t testing.TB, b *Baked) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, b.Write(&file))
	return file.Bytes()
}

func TestVersion1FilesStayReadable(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.probes")
	require.NoError(t, err)
	got, err := ReadBaked(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, sampleBake(), got)
}

func TestBakedFilesAreLosslessAndReadNoFurtherThanTheirEnd(t *testing.T) {
	bakes := []*Baked{sampleBake(), {}}
	stream := iotest.OneByteReader(bytes.NewReader(slices.Concat(written(t, bakes[0]), written(t, bakes[1]))))
	for _, want := range bakes {
		got, err := ReadBaked(stream)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestEveryCutAndEveryFlippedBitIsRefusedByName(t *testing.T) {
	file := written(t, sampleBake())
	for at := range file {
		_, err := ReadBaked(bytes.NewReader(file[:at]))
		require.ErrorIs(t, err, ErrTruncated, "cut at %d", at)

		want := []error{ErrDamaged}
		switch at / 4 {
		case 0, 1:
			want = []error{ErrNotBaked}
		case 2:
			want = append(want, ErrNewer)
		case 3:
			want = append(want, ErrTruncated)
		}
		for bit := range 8 {
			flipped := slices.Clone(file)
			flipped[at] ^= 1 << bit
			_, err := ReadBaked(bytes.NewReader(flipped))
			require.True(t, slices.ContainsFunc(want, func(w error) bool { return errors.Is(err, w) }), "byte %d, bit %d: %v", at, bit, err)
		}
	}
	file[len(fileMagic)] = 2
	_, err := ReadBaked(bytes.NewReader(file))
	assert.EqualError(t, err, "the file is of a newer version, 2, and this release reads up to version 1")
	_, err = ReadBaked(iotest.ErrReader(os.ErrPermission))
	assert.Equal(t, os.ErrPermission, err)
}

func sampleBody(t testing.TB) []byte {
	var body bytes.Buffer
	require.NoError(t, sampleBake().writeBody(&body))
	return body.Bytes()
}

// sealed gives any body a good header and checksum.
func sealed(t testing.TB, body []byte) io.Reader {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.NoCompression)
	_, err := packer.Write(body)
	require.NoError(t, errors.Join(err, packer.Close()))
	header, err := binary.Append([]byte(fileMagic), binary.LittleEndian, []uint32{1, uint32(packed.Len()), crc32.ChecksumIEEE(packed.Bytes())})
	require.NoError(t, err)
	return io.MultiReader(bytes.NewReader(header), &packed)
}

func TestAWrongBodyWithAGoodChecksumIsRefused(t *testing.T) {
	const grids, reflections, size, counts, firstProbe = 32, 36, 52, 80, 200
	with := func(at int, value uint32) []byte {
		body := sampleBody(t)
		binary.LittleEndian.PutUint32(body[at:], value)
		return body
	}
	for cause, body := range map[string][]byte{
		"4294967295 grids are past the limit": with(grids, 1<<32-1),
		"43 reflection probes are past":       with(reflections, MaxReflections+1),
		"grid 0: it has [2147483647 3 2]":     with(counts, 1<<31-1),
		"grid 0: it has [-1 3 2]":             with(counts, 1<<32-1),
		"65540 probes":                        with(counts, MaxProbes/6),
		"grid 0: its size is [NaN 5 6]":       with(size, 0x7fc00000),
		"probe 0 has a number that is not":    with(firstProbe, 0x7f800000),
		"its probes: unexpected EOF":          with(counts, 3),
		"it does not end with its last probe": append(sampleBody(t), 0),
	} {
		_, err := ReadBaked(sealed(t, body))
		assert.ErrorIs(t, err, ErrDamaged, cause)
		assert.ErrorContains(t, err, cause)
	}
}

func TestProbesThatDoNotMatchTheirGridsAreNotWritten(t *testing.T) {
	b := sampleBake()
	b.Sights = b.Sights[1:]
	var file bytes.Buffer
	assert.ErrorContains(t, b.Write(&file), "19 sights")
	assert.Zero(t, file.Len())
}

// FuzzReadBaked takes its input both as a file and as a body, or the checksum would stop nearly all.
func FuzzReadBaked(f *testing.F) {
	f.Add(written(f, sampleBake()))
	f.Add(sampleBody(f))
	f.Add(make([]byte, binary.Size(fileContents{})))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range []io.Reader{bytes.NewReader(data), sealed(t, data)} {
			if b, err := ReadBaked(file); err == nil {
				again, err := ReadBaked(bytes.NewReader(written(t, b)))
				require.NoError(t, err)
				require.Equal(t, b, again)
			}
		}
	})
}
