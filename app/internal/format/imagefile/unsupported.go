package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/jpeg"
	"regexp"
	"strings"
)

// ErrUnsupported means that an image is sound, as far as can be told, but of a kind that cannot be decoded.
var ErrUnsupported = errors.New("the image is of a kind that is not supported")

// foreignFormats matches the first bytes of formats that are not read, once each byte has become a rune.
var foreignFormats = map[string]*regexp.Regexp{
	"AVIF":     regexp.MustCompile(`(?s)^....ftypavi[fs]`),
	"BMP":      regexp.MustCompile(`(?s)^BM....\x00{4}`),
	"DDS":      regexp.MustCompile(`^DDS \x7c\x00{3}`),
	"GIF":      regexp.MustCompile(`^GIF8[79]a`),
	"KTX 1":    regexp.MustCompile(`^\xabKTX 11\xbb`),
	"OpenEXR":  regexp.MustCompile(`^v/1\x01`),
	"Radiance": regexp.MustCompile(`^#\?(RADIANCE|RGBE)`),
	"TIFF":     regexp.MustCompile(`^(II\*\x00|MM\x00\*)`),
}

// unsupportedKind names what keeps a sound image from being decoded, given the format and the error that
// reading its header gave. It returns "" for a damaged image, and for one that can be decoded.
// Every valid PNG can be.
func unsupportedKind(encoded []byte, format string, headerErr error) string {
	switch format {
	case "jpeg":
		return unsupportedJPEG(outlineJPEG(encoded), headerErr)
	case "webp":
		if headerErr == nil && animatedWebP(encoded) {
			return "an animated WebP"
		}
	case "":
		var start strings.Builder
		for _, b := range encoded[:min(len(encoded), 12)] {
			start.WriteRune(rune(b))
		}
		for name, signature := range foreignFormats {
			if signature.MatchString(start.String()) {
				return name + ", not PNG, JPEG, WebP or KTX2"
			}
		}
	}
	return ""
}

func unsupportedJPEG(o jpegOutline, headerErr error) string {
	feature, lacking := errors.AsType[jpeg.UnsupportedError](headerErr)
	switch {
	case o.components() == 0 || headerErr != nil && !lacking:
		return ""
	case feature == "unknown marker":
		return "an arithmetic, lossless or hierarchical JPEG"
	case lacking:
		return "a JPEG with an unusual " + string(feature)
	case o.components() == 4 && !o.adobe:
		return "a JPEG with four components and no colour model"
	case o.heightFollows:
		return "a JPEG whose height follows its pixels"
	}
	return ""
}

// animatedWebP reports whether an image is whole, and its extended header has the flag of an animation.
func animatedWebP(encoded []byte) bool {
	const flags, animation = 20, 1 << 1
	return len(encoded) > flags && bytes.HasPrefix(encoded[8:], []byte("WEBPVP8X")) && encoded[flags]&animation != 0 &&
		int64(binary.LittleEndian.Uint32(encoded[4:])) <= int64(len(encoded)-8)
}
