package imagefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/base/limits"
)

type header struct {
	// gain is what the file's values have been multiplied by since they were radiance.
	gain mgl64.Vec3
	xyz  bool
	// lines is the axis that the scanlines step along, and pixels the one within each.
	lines, pixels axis
}

type axis struct {
	vertical bool
	// backwards means from the bottom or from the right.
	backwards bool
	length    int
}

var resolution = regexp.MustCompile(`^([-+])([XY])\s+(\d+)\s+([-+])([XY])\s+(\d+)$`)

func readHeader(r *bufio.Reader) (header, error) {
	h := header{gain: mgl64.Vec3{1, 1, 1}}
	start, err := r.Peek(len("\uFEFF#?"))
	if err != nil && err != io.EOF {
		return h, err
	}
	if !strings.HasPrefix(strings.TrimPrefix(string(start), "\uFEFF"), "#?") {
		return h, errors.New(`not a Radiance .hdr image: it does not begin with "#?"`)
	}
	var line []byte
	for range limits.HDRHeaderBytes {
		b, err := r.ReadByte()
		if err != nil {
			return h, fmt.Errorf(`header: %w, before a size such as "-Y 512 +X 1024"`, explainEOF(err))
		}
		if b != '\n' {
			line = append(line, b)
			continue
		}
		text := strings.TrimSpace(string(line))
		if strings.HasPrefix(text, "-Y") || strings.HasPrefix(text, "+Y") || strings.HasPrefix(text, "-X") || strings.HasPrefix(text, "+X") {
			return h, h.setSize(text)
		}
		if err := h.set(text); err != nil {
			return h, fmt.Errorf("header: %.60q: %w", text, err)
		}
		line = line[:0]
	}
	return h, fmt.Errorf("header: longer than the limit of %d bytes", limits.HDRHeaderBytes)
}

// set takes one line. Comments, and variables that do not scale the light, are passed over.
func (h *header) set(line string) error {
	name, value, _ := strings.Cut(line, "=")
	switch strings.TrimSpace(name) {
	case "FORMAT":
		format := strings.TrimSpace(value)
		if h.xyz = format == "32-bit_rle_xyze"; !h.xyz && format != "32-bit_rle_rgbe" {
			return errors.New("the format is neither 32-bit_rle_rgbe nor 32-bit_rle_xyze")
		}
	case "EXPOSURE":
		return h.multiplyGain(strings.Fields(value), 1)
	case "COLORCORR":
		return h.multiplyGain(strings.Fields(value), 3)
	}
	return nil
}

func (h *header) multiplyGain(fields []string, count int) error {
	if len(fields) != count {
		return fmt.Errorf("%d numbers, not %d", len(fields), count)
	}
	for channel := range h.gain {
		factor, err := strconv.ParseFloat(fields[channel%count], 64)
		h.gain[channel] *= factor
		if err != nil || !(h.gain[channel] > 0) || math.IsInf(h.gain[channel], 0) {
			return errors.New("not a positive number")
		}
	}
	return nil
}

func (h *header) setSize(line string) error {
	match := resolution.FindStringSubmatch(line)
	if match == nil || match[2] == match[5] {
		return fmt.Errorf(`the size is %.60q, not of the form "-Y 512 +X 1024"`, line)
	}
	parse := func(sign, name, digits string) axis {
		length, _ := strconv.Atoi(digits) // the greatest int, if there are too many digits
		vertical := name == "Y"
		return axis{vertical, (sign == "+") == vertical, length}
	}
	h.lines, h.pixels = parse(match[1], match[2], match[3]), parse(match[4], match[5], match[6])
	switch {
	case h.lines.length == 0 || h.pixels.length == 0:
		return fmt.Errorf("the size %.60q has no pixels", line)
	case h.lines.length > limits.HDRPixels/h.pixels.length:
		return fmt.Errorf("the size %.60q is over the limit of %d pixels", line, limits.HDRPixels)
	case max(h.lines.length, h.pixels.length) > limits.HDRSide:
		return fmt.Errorf("the size %.60q is over the limit of %d pixels a side", line, limits.HDRSide)
	}
	return nil
}

// size returns the image's width and height.
func (h *header) size() (width, height int) {
	if h.lines.vertical {
		return h.pixels.length, h.lines.length
	}
	return h.lines.length, h.pixels.length
}

// offset returns how far into an image of that width the axis's position i lies.
func (a axis) offset(i, width int) int {
	if a.backwards {
		i = a.length - 1 - i
	}
	if a.vertical {
		return i * width
	}
	return i
}

func explainEOF(err error) error {
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errors.New("the file ends early")
	}
	return err
}
