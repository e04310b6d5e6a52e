package particles

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sconce3d/sconce/gpu/tomlfile"
)

// degree is the unit of a file's angles, in radians.
const degree = math.Pi / 180

// finiteNumber returns a number that a float32 can hold.
func finiteNumber(n tomlfile.Value) (x float64, ok bool) {
	x, ok = n.Number()
	return x, ok && math.Abs(x) <= math.MaxFloat32
}

// readNumbers reads a list of exactly as many numbers as there are fields.
func readNumbers(n tomlfile.Value, form string, unit float64, to ...*float32) error {
	if n.Len() != len(to) {
		return n.IsNot(form)
	}
	for i, field := range to {
		if err := (numberValue{field, unit}).read(n.Item(i)); err != nil {
			return err
		}
	}
	return nil
}

// readOneOrMore is like readNumbers, but one number may stand for all.
func readOneOrMore(n tomlfile.Value, form string, unit float64, to ...*float32) error {
	x, ok := finiteNumber(n)
	switch {
	case n.Len() > 0:
		return readNumbers(n, form, unit, to...)
	case !ok:
		return n.IsNotNumber(form)
	}
	for _, field := range to {
		*field = float32(x * unit)
	}
	return nil
}

func numbersText(unit float64, numbers ...float32) string {
	var texts []string
	for _, x := range numbers {
		texts = append(texts, numberValue{&x, unit}.text())
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

type numberValue struct {
	to   *float32
	unit float64
}

func plain(to *float32) numberValue { return numberValue{to, 1} }

func (v numberValue) zero() bool { return *v.to == 0 }

func (v numberValue) read(n tomlfile.Value) error {
	x, ok := finiteNumber(n)
	if *v.to = float32(x * v.unit); !ok {
		return n.IsNotNumber("a finite number")
	}
	return nil
}

// text has the fewest digits that read back as the same number.
func (v numberValue) text() string {
	for digits := 1; ; digits++ {
		x, _ := strconv.ParseFloat(strconv.FormatFloat(float64(*v.to)/v.unit, 'g', digits, 64), 64)
		if float32(x*v.unit) == *v.to {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
}

type wholeValue[T int | uint32] struct{ to *T }

func (v wholeValue[T]) zero() bool   { return *v.to == 0 }
func (v wholeValue[T]) text() string { return fmt.Sprint(*v.to) }

func (v wholeValue[T]) read(n tomlfile.Value) error {
	x, ok := finiteNumber(n)
	if *v.to = T(x); !ok || x < 0 || x > math.MaxUint32 || float64(*v.to) != x {
		return n.IsNotNumber(fmt.Sprint("a whole number from 0 to ", uint32(math.MaxUint32)))
	}
	return nil
}

type rangeValue struct {
	to   *Range
	unit float64
}

func (v rangeValue) zero() bool { return *v.to == Range{} }

func (v rangeValue) read(n tomlfile.Value) error {
	return readOneOrMore(n, "a finite number or [least, greatest]", v.unit, &v.to.Min, &v.to.Max)
}

func (v rangeValue) text() string {
	if v.to.Min == v.to.Max {
		return numberValue{&v.to.Min, v.unit}.text()
	}
	return numbersText(v.unit, v.to.Min, v.to.Max)
}

type flagValue struct{ to *bool }

func (v flagValue) zero() bool   { return !*v.to }
func (v flagValue) text() string { return strconv.FormatBool(*v.to) }

func (v flagValue) read(n tomlfile.Value) (err error) {
	*v.to, err = n.Bool()
	return err
}

type repeatValue struct{ loop *bool }

func (v repeatValue) zero() bool   { return !*v.loop }
func (v repeatValue) text() string { return "'loop'" }

func (v repeatValue) read(n tomlfile.Value) error {
	if *v.loop = n.Data == "loop"; !*v.loop && n.Data != "once" {
		return n.IsNot("one of once, loop")
	}
	return nil
}

type textValue struct{ to *string }

func (v textValue) zero() bool { return *v.to == "" }

func (v textValue) read(n tomlfile.Value) error {
	text, ok := n.Data.(string)
	if *v.to = text; !ok {
		return n.IsNot(`a name in "quotes"`)
	}
	return nil
}

func (v textValue) text() string {
	line, _ := toml.Marshal(map[string]string{"v": *v.to}) // any string can be written
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v ="))
}

// A wordValue is one of the format's own words, which stands for its place in the list.
type wordValue[T ~uint32] struct {
	to    *T
	words []string
}

func (v wordValue[T]) zero() bool   { return *v.to == 0 }
func (v wordValue[T]) text() string { return textValue{&v.words[*v.to]}.text() }

func (v wordValue[T]) read(n tomlfile.Value) error {
	word, _ := n.Data.(string)
	i := slices.Index(v.words, word)
	if *v.to = T(i); i < 0 {
		return n.IsNot("one of " + strings.Join(v.words, ", "))
	}
	return nil
}

type guidValue struct{ to *GUID }

func (v guidValue) zero() bool   { return *v.to == GUID{} }
func (v guidValue) text() string { return "'" + v.to.String() + "'" }

func (v guidValue) read(n tomlfile.Value) (err error) {
	text, _ := n.Data.(string)
	if *v.to, err = ParseGUID(text); err != nil {
		return n.IsNot("a GUID: hexadecimal digits in groups of 8-4-4-4-12, as uuidgen prints them")
	}
	return nil
}
