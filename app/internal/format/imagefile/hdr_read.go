package imagefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/yield"
)

// rgbFromXYZ has the primaries and white of sRGB.
var rgbFromXYZ = mgl64.Mat3FromRows(
	mgl64.Vec3{3.2404542, -1.5371385, -0.4985314},
	mgl64.Vec3{-0.9692660, 1.8760108, 0.0415560},
	mgl64.Vec3{0.0556434, -0.2040259, 1.0572252},
)

// ReadHDR reads a Radiance picture: RGBE or XYZE, in any orientation, flat or with either kind of
// run-length encoding. It undoes EXPOSURE and COLORCORR. Every value it returns is finite and not negative.
func ReadHDR(r io.Reader) (asset.Radiance, error) {
	in := bufio.NewReader(r)
	h, err := readHeader(in)
	if err != nil {
		return asset.Radiance{}, err
	}
	// Lines are kept as they come, so a short file with a large size costs little.
	var lines [][]rgbe
	for len(lines) < h.lines.length {
		yield.IfDue()
		line := make([]rgbe, h.pixels.length)
		if err := readLine(in, line); err != nil {
			return asset.Radiance{}, fmt.Errorf("scanline %d of %d: %w", len(lines)+1, h.lines.length, explainEOF(err))
		}
		lines = append(lines, line)
	}
	width, height := h.size()
	pixels := make([]mgl32.Vec3, width*height)
	for i, line := range lines {
		for j, pixel := range line {
			pixels[h.lines.offset(i, width)+h.pixels.offset(j, width)] = h.radiance(pixel)
		}
	}
	return asset.Radiance{Width: width, Height: height, Pixels: pixels}, nil
}

func (h *header) radiance(pixel rgbe) mgl32.Vec3 {
	v := pixel.decode()
	for channel := range v {
		v[channel] /= h.gain[channel]
	}
	if h.xyz {
		v = rgbFromXYZ.Mul3x1(v)
	}
	return mgl32.Vec3{float32(storable(v[0])), float32(storable(v[1])), float32(storable(v[2]))}
}

func readLine(in *bufio.Reader, line []rgbe) error {
	start, err := in.Peek(len(rgbe{}))
	if err != nil {
		return err
	}
	length := int(start[2])<<8 | int(start[3])
	if !encodable(len(line)) || start[0] != runMarker || start[1] != runMarker || length > longestEncodedLine {
		return readFlat(in, line)
	}
	if length != len(line) {
		return fmt.Errorf("it has %d pixels, not %d", length, len(line))
	}
	if _, err := in.Discard(len(start)); err != nil {
		return err
	}
	for channel := range len(rgbe{}) {
		if err := readRuns(in, line, channel); err != nil {
			return err
		}
	}
	return nil
}

var errBadRun = errors.New("damaged: a run does not fit it")

func readRuns(in *bufio.Reader, line []rgbe, channel int) error {
	for len(line) > 0 {
		code, err := in.ReadByte()
		if err != nil {
			return err
		}
		count, repeats := int(code), code > longestLiteral
		if repeats {
			count -= longestLiteral
		}
		if count == 0 || count > len(line) {
			return errBadRun
		}
		var value byte
		for i := range count {
			if i == 0 || !repeats {
				if value, err = in.ReadByte(); err != nil {
					return err
				}
			}
			line[i][channel] = value
		}
		line = line[count:]
	}
	return nil
}

// readFlat reads whole pixels. In old files (1, 1, 1, n) repeats the last one n times, and each
// such pixel that follows at once gives the count's next byte.
func readFlat(in *bufio.Reader, line []rgbe) error {
	for x, shift := 0, 0; x < len(line); {
		if _, err := io.ReadFull(in, line[x][:]); err != nil {
			return err
		}
		if [3]byte(line[x][:3]) != [3]byte{1, 1, 1} {
			x, shift = x+1, 0
			continue
		}
		count := int64(line[x][3]) << shift
		if x == 0 || shift > 24 || count > int64(len(line)-x) {
			return errBadRun
		}
		for range count {
			line[x] = line[x-1]
			x++
		}
		shift += 8
	}
	return nil
}
