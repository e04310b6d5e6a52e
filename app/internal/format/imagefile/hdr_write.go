package imagefile

import (
	"fmt"
	"io"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
)

// shortestRun is the least that takes fewer bytes as a run than among literals.
const shortestRun = 4

// WriteHDR writes a Radiance picture, run-length encoded if its width allows. Each channel is within
// 0.4% of its pixel's brightest. Negative values and NaN become 0, and infinity the brightest there is.
func WriteHDR(w io.Writer, image asset.Radiance) error {
	if err := checkSize(image); err != nil {
		return err
	}
	out := fmt.Appendf(nil, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", image.Height, image.Width)
	line := make([]rgbe, image.Width)
	for row := range slices.Chunk(image.Pixels, image.Width) {
		for x, pixel := range row {
			line[x] = encode(pixel)
		}
		out = appendLine(out, line)
		if _, err := w.Write(out); err != nil {
			return err
		}
		out = out[:0]
	}
	return nil
}

func appendLine(out []byte, line []rgbe) []byte {
	if !encodable(len(line)) {
		for _, pixel := range line {
			out = append(out, pixel[:]...)
		}
		return out
	}
	out = append(out, runMarker, runMarker, byte(len(line)>>8), byte(len(line)))
	for channel := range len(rgbe{}) {
		out = appendRuns(out, line, channel)
	}
	return out
}

func appendRuns(out []byte, line []rgbe, channel int) []byte {
	runAt := func(x int) (count int) {
		for count < longestLiteral-1 && x+count < len(line) && line[x+count][channel] == line[x][channel] {
			count++
		}
		return count
	}
	for x := 0; x < len(line); {
		if count := runAt(x); count >= shortestRun {
			out = append(out, byte(longestLiteral+count), line[x][channel])
			x += count
			continue
		}
		counter := len(out)
		out = append(out, 0)
		for ; x < len(line) && out[counter] < longestLiteral && runAt(x) < shortestRun; x++ {
			out = append(out, line[x][channel])
			out[counter]++
		}
	}
	return out
}
