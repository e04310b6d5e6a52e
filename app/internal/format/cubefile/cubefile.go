// Package cubefile reads colour look-up tables from .cube files, in both Adobe's form and Resolve's.
//
// A file is keywords and then entries, one to a line. Resolve's form may hold a 1D table followed by a 3D one.
package cubefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// Read returns a valid table. Its errors name the line, but not the file.
func Read(file io.Reader) (*asset.LUT, error) {
	bounded := &io.LimitedReader{R: file, N: limits.LUTFileBytes + 1}
	p, lines, number := parser{given: map[string]bool{}}, bufio.NewScanner(bounded), 0
	for lines.Scan() {
		if number++; bounded.N == 0 {
			return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limits.LUTFileBytes>>20)
		}
		if err := p.line(strings.TrimPrefix(lines.Text(), "\ufeff")); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d: it is too long for a .cube file", number+1)
	} else if err != nil {
		return nil, err
	}
	switch {
	case p.wanted() == 0:
		return nil, errNoSize
	case len(p.entries) < p.wanted():
		return nil, fmt.Errorf("line %d: the file ends after %d of its %d entries", number, len(p.entries), p.wanted())
	}
	lut := &asset.LUT{Curves: filled(p.Curves, p.entries[:p.Curves.Size]), Cube: filled(p.Cube, p.entries[p.Curves.Size:])}
	if err := lut.Validate(); err != nil {
		return nil, err
	}
	return lut, nil
}

// filled returns a table with its entries, or with none, no table.
func filled(table asset.LUTTable, entries []mgl32.Vec3) asset.LUTTable {
	if table.Entries = entries; len(entries) == 0 {
		return asset.LUTTable{}
	}
	return table
}

var errNoSize = errors.New("a .cube file needs LUT_3D_SIZE or LUT_1D_SIZE before its entries")

type parser struct {
	asset.LUT
	entries []mgl32.Vec3 // of both tables
	given   map[string]bool
}

func (p *parser) wanted() int { return p.Curves.Size + p.Cube.Size*p.Cube.Size*p.Cube.Size }

func (p *parser) line(text string) error {
	if strings.ContainsRune(text, 0) {
		return errors.New("the file is not UTF-8 text; save it with that encoding")
	}
	if strings.ContainsRune(strings.TrimRight(text, "\r"), '\r') {
		return errors.New("its lines end in CR alone; save the file with LF or CRLF")
	}
	text, _, _ = strings.Cut(text, "#")
	switch words := strings.Fields(text); {
	case len(words) == 0:
		return nil
	case strings.ContainsAny(words[0][:1], "0123456789+-.") || len(p.entries) > 0:
		return p.entry(words)
	default:
		return p.keyword(strings.ToUpper(words[0]), words[1:])
	}
}

func (p *parser) entry(words []string) error {
	var color mgl32.Vec3
	switch err := numbers(color[:], words); {
	case p.wanted() == 0:
		return errNoSize
	case err != nil:
		return err
	case len(p.entries) == p.wanted():
		return fmt.Errorf("there are more than the %d entries that the file's size calls for", p.wanted())
	}
	p.entries = append(p.entries, color)
	return nil
}

func (p *parser) keyword(name string, words []string) (err error) {
	if p.given[name] {
		return fmt.Errorf("%s is given twice", name)
	}
	switch p.given[name] = true; name {
	case "TITLE":
	case "LUT_1D_SIZE":
		p.Curves.Size, err = size(words, limits.LUTCurveSize)
	case "LUT_3D_SIZE":
		p.Cube.Size, err = size(words, limits.LUTCubeSize)
	case "LUT_1D_INPUT_RANGE":
		err = inputRange(&p.Curves, words)
	case "LUT_3D_INPUT_RANGE":
		err = inputRange(&p.Cube, words)
	case "DOMAIN_MIN", "DOMAIN_MAX":
		err = p.domain(name == "DOMAIN_MAX", words)
	case "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE":
		err = errors.New("video levels are not supported; export the table with full (data) levels")
	default:
		return fmt.Errorf("%.40q is not a keyword of a .cube file", name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// domain sets one end of Adobe's domain. Such a file has one table, whose size may not be known yet.
func (p *parser) domain(upper bool, words []string) error {
	low, high := p.Cube.Domain()
	end := &low
	if upper {
		end = &high
	}
	if err := numbers(end[:], words); err != nil {
		return err
	}
	p.Curves.Min, p.Curves.Max, p.Cube.Min, p.Cube.Max = low, high, low, high
	// Until the upper end is given, the lower one may lie above its default.
	if p.given["DOMAIN_MAX"] && (p.given["DOMAIN_MIN"] || low == high) {
		return checkDomain(low, high)
	}
	return nil
}

func inputRange(table *asset.LUTTable, words []string) error {
	var ends [2]float32
	if err := numbers(ends[:], words); err != nil {
		return err
	}
	ones := mgl32.Vec3{1, 1, 1}
	table.Min, table.Max = ones.Mul(ends[0]), ones.Mul(ends[1])
	return checkDomain(table.Min, table.Max)
}

func checkDomain(low, high mgl32.Vec3) error {
	for i := range low {
		if low[i] >= high[i] {
			return fmt.Errorf("the lowest input, %v, is not below the highest, %v", low[i], high[i])
		}
	}
	return nil
}

func size(words []string, largest int) (int, error) {
	text := strings.Join(words, " ")
	n, err := strconv.Atoi(text)
	if err != nil || n < 2 || n > largest {
		return 0, fmt.Errorf("%.40q is not a whole number from 2 to the limit of %d", text, largest)
	}
	return n, nil
}

func numbers(into []float32, words []string) error {
	if len(words) != len(into) {
		return fmt.Errorf("%.60q is not %d numbers with spaces between", strings.Join(words, " "), len(into))
	}
	for i, word := range words {
		x, err := strconv.ParseFloat(word, 32)
		if into[i] = float32(x); err != nil || !precise.Finite(into[i]) {
			return fmt.Errorf("%.40q is not a finite number such as 0.25", word)
		}
	}
	return nil
}
