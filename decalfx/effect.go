package decalfx

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/decalfx/internal/syntax"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Trait is a set of facts about an effect.
type Trait uint8

const (
	// VertexHook means that it has fn vertex, which moves vertices.
	VertexHook Trait = 1 << iota
	// SurfaceHook means that it has fn surface, which changes a material at a fragment.
	SurfaceHook
	// PostHook means that it has fn post, which changes the picture.
	PostHook
	// SourceHook means that it has fn source, which makes a projector's data.
	SourceHook
	// Discards means that its surface hook can cut holes, so depth and shadow passes must run it.
	Discards
	// AnimatesShape means that a hook which can change a shadow reads the time.
	AnimatesShape
)

// hookNames is in the order of the traits' bits.
var hookNames = [...]string{"vertex", "surface", "post", "source"}

// Effect is a WGSL file with hooks and named parameters; the README says how to write one.
// It never changes, so goroutines may share it.
type Effect struct {
	name   string
	file   syntax.File
	traits Trait
	params []Param
}

// ParseEffect reads an effect's hooks and parameters. The name, such as the file's path, appears in
// errors. A fault that has a place is a [*wgsl.Error]. It does not compile the code: decalfxgpu does.
func ParseEffect(name, text string) (*Effect, error) {
	e := &Effect{name: name, file: syntax.Parse(strings.TrimPrefix(text, "\uFEFF"))}
	for _, d := range e.file.Declarations {
		word := d.Name.Text
		switch {
		case word == "params" || word == "image" || strings.HasPrefix(word, "decal_"):
			return nil, e.fault(d.Name, "the name %s is taken: params, image and names that begin with decal_ are given to every effect", word)
		case d.Keyword == "var" && d.Tokens[0].Text == "@":
			return nil, e.fault(d.Name, "an effect has no bindings of its own: use struct Params and image()")
		}
	}
	for bit, hook := range hookNames {
		if d := e.file.Find(hook); d != nil && d.Keyword == "fn" {
			e.traits |= 1 << bit
		}
	}
	if e.traits == 0 {
		return nil, e.fault(syntax.Token{}, "the effect has no hook: write fn vertex, fn surface, fn post or fn source")
	}
	shaping := []string{"vertex", "source"}
	if e.file.Needs("surface")["discard"] {
		e.traits |= Discards
		shaping = append(shaping, "surface")
	}
	if e.file.Needs(shaping...)["decal_time"] {
		e.traits |= AnimatesShape
	}
	if err := e.parseParams(); err != nil {
		return nil, err
	}
	return e, nil
}

// Name returns the name given to [ParseEffect].
func (e *Effect) Name() string { return e.name }

// Text returns the WGSL given to [ParseEffect].
func (e *Effect) Text() string { return e.file.Text }

// Has reports whether the effect has any of the traits.
func (e *Effect) Has(traits Trait) bool { return e.traits&traits != 0 }

// Params lists the parameters, in the file's order.
func (e *Effect) Params() []Param { return slices.Clone(e.params) }

var paramSizes = map[string]int{
	"f32": 1, "vec2f": 2, "vec3f": 3, "vec4f": 4, "vec2<f32>": 2, "vec3<f32>": 3, "vec4<f32>": 4,
}

func (e *Effect) parseParams() error {
	d := e.file.Find("Params")
	if d == nil {
		return nil
	}
	for i, t := range d.Tokens {
		if t.Text != ":" {
			continue
		}
		name, kind := d.Tokens[i-1], ""
		for _, part := range d.Tokens[i+1:] {
			if kind += part.Text; part.Text == "," || part.Text == "}" {
				break
			}
			if paramSizes[kind] != 0 {
				break
			}
		}
		param := Param{Name: name.Text, Size: paramSizes[kind]}
		if param.Size == 0 {
			return e.fault(name, "parameter %s must be an f32, vec2f, vec3f or vec4f", name.Text)
		}
		line, _, _ := strings.Cut(e.file.Text[name.At:], "\n")
		_, comment, _ := strings.Cut(line, "//")
		if !param.parseComment(comment) {
			return e.fault(name, "the default of %s must be %s, as in: // = 0.5: what it does", name.Text, countOfNumbers(param.Size))
		}
		e.params = append(e.params, param)
	}
	return nil
}

// parseComment reads "= 1, 0.5, 0: what it does". Either half may be missing.
func (param *Param) parseComment(comment string) (ok bool) {
	comment, hasDefault := strings.CutPrefix(strings.TrimSpace(comment), "=")
	if !hasDefault {
		param.Doc = comment
		return true
	}
	list, doc, _ := strings.Cut(comment, ":")
	numbers := strings.Split(list, ",")
	if len(numbers) != 1 && len(numbers) != param.Size {
		return false
	}
	for i := range param.Size {
		value, err := strconv.ParseFloat(strings.TrimSpace(numbers[i%len(numbers)]), 32)
		if err != nil || value-value != 0 {
			return false
		}
		param.Default[i] = float32(value)
	}
	param.Doc = strings.TrimSpace(doc)
	return true
}

func (e *Effect) fault(at syntax.Token, format string, args ...any) error {
	before := e.file.Text[:at.At]
	start := strings.LastIndexByte(before, '\n') + 1
	line, _, _ := strings.Cut(e.file.Text[start:], "\n")
	return &wgsl.Error{
		File: e.name, Line: strings.Count(before, "\n") + 1, Column: at.At - start + 1,
		Message: fmt.Sprintf(format, args...), Text: strings.TrimSpace(line),
	}
}
