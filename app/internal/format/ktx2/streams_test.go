package ktx2

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/format/etc1s"
)

// Apart from their file, the streams can grow and shrink with no offset to spoil.
func FuzzETC1S(f *testing.F) {
	for _, name := range []string{"etc1s", "etc1s-alpha", "etc1s-odd", "etc1s-fence"} {
		file, err := Parse(read(f, "testdata/"+name+".ktx2"))
		require.NoError(f, err)
		s, first := file.streams, file.slices[0]
		f.Add(s.EndpointCount, s.SelectorCount, s.Endpoints, s.Selectors, s.Tables, first.color, first.alpha, uint16(file.Size.X), uint8(file.Size.Y))
	}
	f.Fuzz(func(t *testing.T, endpointCount, selectorCount uint16, endpoints, selectors, tables, color, alpha []byte, width uint16, height uint8) {
		book, err := etc1s.NewCodebook(etc1s.Streams{EndpointCount: endpointCount, SelectorCount: selectorCount, Endpoints: endpoints, Selectors: selectors, Tables: tables})
		if err != nil {
			return
		}
		size := image.Pt(int(width%1024), int(height))
		if m, err := book.Decode(color, alpha, size); err == nil {
			require.Equal(t, size, m.Pixels().Rect.Size())
			require.NotEmpty(t, m.BC7())
		}
	})
}
