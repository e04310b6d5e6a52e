package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/base/limits"
)

func pngClaiming(tb testing.TB, side uint32) []byte {
	var file bytes.Buffer
	require.NoError(tb, png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))))
	data := file.Bytes()
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// progressiveJPEG returns a grey image that has one block of data in each scan, whatever its side.
func progressiveJPEG(side uint16, scans int) []byte {
	size := string(binary.BigEndian.AppendUint16(nil, side))
	return []byte("\xff\xd8" +
		"\xff\xfe\x01\x02" + strings.Repeat("\xff\xda", 128) + // a comment that looks like scans
		"\xff\xdb\x00\x43\x00" + strings.Repeat("\x01", 64) +
		"\xff\xc2\x00\x0b\x08" + size + size + "\x01\x01\x11\x00" +
		"\xff\xc4\x00\x14\x00\x01" + strings.Repeat("\x00", 16) +
		strings.Repeat("\xff\xff\xda\x00\x08\x01\x01\x00\x00\x00\x00\x7f", scans) + "\xff\xd9")
}

// webPClaiming returns a lossless image of one colour, on a canvas that may be of another size.
func webPClaiming(canvas, side uint32) []byte {
	size := binary.LittleEndian.AppendUint32(nil, canvas-1)[:3]
	inner := binary.LittleEndian.AppendUint32(nil, (side-1)|(side-1)<<14)
	return slices.Concat([]byte("RIFF\x2e\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x00\x00\x00\x00"), size, size,
		[]byte("VP8L\x0f\x00\x00\x00\x2f"), inner, []byte("\x07\x50\x8f\x22\x47\x04\x22\xa2\xff\x01\x00"))
}

func TestATinyImageCannotAskForMuch(t *testing.T) {
	for _, data := range [][]byte{pngClaiming(t, 60000), progressiveJPEG(60000, 1), webPClaiming(60000, 3)} {
		_, err := Measure(data)
		assert.ErrorContains(t, err, "past the limit of 16384 pixels a side")
	}
	_, err := Measure(progressiveJPEG(8, limits.JPEGScans+1))
	assert.ErrorContains(t, err, "more than the limit of 100 scans")
	_, err = Decode(webPClaiming(3, limits.ImageSide))
	assert.ErrorContains(t, err, "cannot be decoded")
	_, err = ReadHDR(strings.NewReader("#?RADIANCE\n\n-Y 1 +X 100000000\n"))
	assert.ErrorContains(t, err, "limit of 65536 pixels a side")
}

func FuzzDecode(f *testing.F) {
	var photo bytes.Buffer
	require.NoError(f, jpeg.Encode(&photo, image.NewRGBA(image.Rect(0, 0, 9, 9)), nil))
	for _, seed := range [][]byte{photo.Bytes(), pngClaiming(f, 1), progressiveJPEG(8, limits.JPEGScans), webPClaiming(3, 3)} {
		_, measureErr := Measure(seed)
		require.NoError(f, measureErr)
		_, decodeErr := Decode(seed)
		require.NoError(f, decodeErr)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		pixels, err := Measure(data)
		if err != nil || pixels > 1<<16 { // larger ones only slow the search
			return
		}
		if decoded, err := Decode(data); err == nil {
			require.EqualValues(t, pixels, decoded.Rect.Dx()*decoded.Rect.Dy())
			require.GreaterOrEqual(t, len(decoded.Pix), 4*int(pixels))
		}
	})
}
