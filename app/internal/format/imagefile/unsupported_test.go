package imagefile

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// editedJPEG replaces parts of a grey image of 8x8.
func editedJPEG(oldAndNew ...string) []byte {
	return []byte(strings.NewReplacer(oldAndNew...).Replace(string(progressiveJPEG(8, 1))))
}

const greyFrame = "\xff\xc2\x00\x0b\x08\x00\x08\x00\x08\x01\x01\x11\x00"

func animation() []byte {
	frame := webPClaiming(3, 3)[30:]
	return slices.Concat([]byte("RIFF\x54\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x02\x00\x00"+
		"ANIM\x06\x00\x00\x00\x00\x00\x00\x00\x00\x00ANMF\x28\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x02\x00\x00\x64\x00\x00\x00"), frame)
}

func TestSoundImagesAreUnsupportedUntilTheyAreCut(t *testing.T) {
	for kind, data := range map[string][]byte{
		"subsampling":  editedJPEG(greyFrame, "\xff\xc2\x00\x11\x08\x00\x08\x00\x08\x03\x01\x31\x00\x02\x11\x00\x03\x11\x00"),
		"components":   editedJPEG(greyFrame, "\xff\xc2\x00\x0e\x08\x00\x08\x00\x08\x02\x01\x11\x00\x02\x11\x00"),
		"colour model": editedJPEG(greyFrame, "\xff\xc2\x00\x14\x08\x00\x08\x00\x08\x04\x01\x11\x00\x02\x11\x00\x03\x11\x00\x04\x11\x00"),
		"precision":    editedJPEG("\x0b\x08", "\x0b\x0c"),
		"arithmetic":   editedJPEG("\xff\xc2", "\xff\xca"),
		"lossless":     editedJPEG("\xff\xc2", "\xff\xc3"),
		"height":       editedJPEG("\x0b\x08\x00\x08", "\x0b\x08\x00\x00", "\xff\xd9", "\xff\xdc\x00\x04\x00\x08\xff\xd9"),
		"animated":     animation(),
	} {
		_, err := Measure(data)
		require.ErrorIs(t, err, ErrUnsupported, kind)
		assert.ErrorContains(t, err, kind)
		for length := range len(data) {
			if _, err = Measure(data[:length]); err == nil {
				_, err = Decode(data[:length])
			}
			require.Error(t, err, "%s, cut to %d", kind, length)
			require.NotErrorIs(t, err, ErrUnsupported, "%s, cut to %d", kind, length)
		}
	}
}

func TestImpossibleHeadersAreDamage(t *testing.T) {
	for name, data := range map[string][]byte{
		"99 bits":        editedJPEG("\x0b\x08", "\x0b\x63"),
		"a short frame":  editedJPEG("\xc2\x00\x0b", "\xc2\x00\x0a"),
		"a lost frame":   editedJPEG("\xff\xc2", "\xff\xf2"),
		"a height of 0":  editedJPEG("\x0b\x08\x00\x08", "\x0b\x08\x00\x00"),
		"a text with BM": []byte("BMW owners' manual"),
	} {
		_, err := Measure(data)
		assert.Error(t, err, name)
		assert.NotErrorIs(t, err, ErrUnsupported, name)
	}
}

func TestForeignFormatsAreNamed(t *testing.T) {
	for name, start := range map[string]string{
		"AVIF": "\x00\x00\x00\x1cftypavif", "BMP": "BM\xc3\xa9\x0a\x00\x00\x00\x00\x00", "DDS": "DDS |\x00\x00\x00", "GIF": "GIF89a",
		"KTX 1": "\xabKTX 11\xbb\r\n\x1a\n", "OpenEXR": "\x76\x2f\x31\x01", "Radiance": "#?RADIANCE\n", "TIFF": "MM\x00*",
	} {
		_, err := Measure([]byte(start + "and the rest"))
		assert.ErrorIs(t, err, ErrUnsupported, name)
		assert.ErrorContains(t, err, name)
	}
}
