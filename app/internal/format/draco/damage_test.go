package draco

import (
	"encoding/hex"
	"math/rand/v2"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// spelled returns a stream from what follows its magic, in hexadecimal.
func spelled(fields string) []byte {
	rest, err := hex.DecodeString(strings.ReplaceAll(fields, " ", ""))
	if err != nil {
		panic(err)
	}
	return append([]byte("DRACO"), rest...)
}

const (
	sequentialMesh  = "0202 01 00 0000 "
	edgebreakerMesh = "0202 01 01 0000 "
	triangle        = sequentialMesh + "01 03 01 000102 "
	// oneByte describes one generic attribute, whose id is 7, of a byte that is coded as an integer.
	oneByte = "01 01 04 02 01 00 07 01 "
)

// No setting of the encoder's tools codes indices as differences, or leaves integers uncompressed.
var handMade = spelled(sequentialMesh + "01 03 00" +
	" 00 04 0b 0140 01 00 5201" + // every width is 3, and the codes are 2, 2 and 5
	" " + oneByte + "fe 00 02 0a00 9001 0000")

func TestRareCodings(t *testing.T) {
	mesh, err := decodeWithin(handMade, 1<<20)
	require.NoError(t, err)
	require.Equal(t, &Mesh{3, []uint32{1, 2, 0}, []Attribute{{7, Uint8, 1, false, []byte{5, 200, 0}}}}, mesh)
}

func TestPlainIndicesGrowWithThePoints(t *testing.T) {
	for fields, want := range map[string][]uint32{
		"808004 01 00 8001 ffff03":                {0, 128, 65535},
		"80808001 01 00000000 00000100 ffff1f00 ": {0, 1 << 16, 1<<21 - 1},
	} {
		mesh, err := decodeWithin(spelled(sequentialMesh+"01"+fields+"00"), 1<<20)
		require.NoError(t, err)
		require.Equal(t, want, mesh.Indices)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for fields, want := range map[string]string{
		"":                                                          "no Draco header",
		"0201 01 01 0000":                                           "bitstream 2.1 is not supported",
		"0203 00 01 0000":                                           "k-d tree",
		"0202 01 05 0000":                                           "method 5 is unknown",
		"0202 01 00 0080 00 05":                                     "metadata: the data ends too soon",
		sequentialMesh + "ffffffff0f":                               "a count of 4294967295 is past the limit",
		sequentialMesh + "ffffff7f 03 00":                           "connectivity: over budget",
		sequentialMesh + "01 03 01 000103":                          "index 3 is past the 3 points",
		edgebreakerMesh + "01 03 01 00 01 00":                       "coding 1 of Edgebreaker is unknown",
		edgebreakerMesh + "00 03 09 00 01 00":                       "1 symbols with 0 splits cannot make 9 faces",
		edgebreakerMesh + "00 03 01 00 01 00 01 0500 00":            "names a face that does not exist",
		edgebreakerMesh + "00 03 01 00 01 00 00 0100 ff0100":        "the symbol of face 0",
		triangle + "01 01 04 0a 01 00 07 00":                        "type 10",
		triangle + oneByte + "01 01 00 01 000000":                   "attribute 7: prediction scheme 1 is not supported",
		triangle + oneByte + "00 03":                                "prediction transform 3",
		triangle + oneByte + "fe 01 01 01 01 04":                    "probabilities do not add up to 4096",
		triangle + oneByte + "00 01 00 01 000000 05000000 04000000": "range of 5 to 4 is empty",
	} {
		_, err := decodeWithin(spelled(fields), 1<<20)
		require.ErrorContains(t, err, want)
	}
}

func TestCutStreamsAreRefused(t *testing.T) {
	for _, s := range samples(t) {
		for cut := 1; cut <= len(s.stream); cut += 1 + cut/10 {
			_, err := decodeWithin(s.stream[:len(s.stream)-cut], 1<<30)
			require.Error(t, err, "%s, less %d bytes", s.name, cut)
		}
	}
}

func TestEachRefusalOfMemoryEndsDecoding(t *testing.T) {
	for _, s := range samples(t) {
		for granted, done := 0, false; !done; granted++ {
			asked := 0
			_, err := Decode(s.stream, func(int, int) error {
				if asked++; asked > granted {
					return errBudget
				}
				return nil
			})
			if done = asked <= granted; !done {
				require.ErrorIs(t, err, errBudget)
				require.Equal(t, granted+1, asked)
			}
		}
	}
}

func TestDamagedStreams(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range samples(t) {
		for range 200 {
			damaged := slices.Clone(s.stream)
			damaged[random.IntN(1+random.IntN(len(damaged)))] ^= 1 << random.IntN(8)
			checkDecode(t, damaged)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(handMade)
	for _, s := range samples(f) {
		f.Add(s.stream)
	}
	f.Fuzz(checkDecode)
}

func allocatedBytes() budget {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return budget(sample[0].Value.Uint64())
}

// checkDecode checks that memory is asked for before it is taken, and that whatever decodes is whole.
func checkDecode(t *testing.T, stream []byte) {
	const limit, slack = 16 << 20, 2 << 20 // the runtime counts small objects late
	left, before := budget(limit), allocatedBytes()
	mesh, err := Decode(stream, left.reserve)
	require.Less(t, allocatedBytes()-before, limit-left+slack)
	if err != nil {
		return
	}
	require.Zero(t, len(mesh.Indices)%3)
	if len(mesh.Indices) > 0 {
		require.Less(t, int(slices.Max(mesh.Indices)), mesh.Points)
	}
	for _, a := range mesh.Attributes {
		require.Equal(t, mesh.Points*a.Components*a.Type.Size(), len(a.Data))
	}
}
