package decalfx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/decalfx/internal/syntax"
)

// These checks catch the faults that a compiler would place in our code, or that would hide a hook.

// hookForms is in the order of the traits' bits.
var hookForms = [...]struct{ name, signature string }{
	{"vertex", "fn vertex(in: DecalVertex) -> vec3f"},
	{"surface", "fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface"},
	{"post", "fn post(in: DecalPixel) -> vec3f"},
	{"source", "fn source(in: DecalSample) -> vec4f"},
}

// An effect may declare the constant versionName; without it, it is of version 1. Every effect that was
// valid once stays valid and means the same, so only a change of meaning needs a new version.
const versionName, version = "decal_version", 1

func (e *Effect) checkVersion() error {
	d := e.file.Find(versionName)
	if d == nil {
		return nil
	}
	given := 0
	if d.Keyword == "const" && len(d.Tokens) == 5 && d.Tokens[2].Text == "=" {
		given, _ = strconv.Atoi(d.Tokens[3].Text)
	}
	switch {
	case given < 1:
		return e.fault(d.Name, "the version must be written as in: const %s = %d;", versionName, version)
	case given > version:
		return e.fault(d.Name, "the effect is of version %d, and this release reads up to version %d", given, version)
	}
	return nil
}

func (e *Effect) checkDeclarations() error {
	for _, d := range e.file.Declarations {
		first, name := d.Tokens[0], d.Name.Text
		switch {
		case first.Text == ";" || first.Text == "const_assert" || name == versionName:
		case name == "":
			return e.fault(first, "expected a fn, struct, const, var or alias, and its name")
		case !d.Closed:
			return e.fault(d.Name, "%s does not end: a } or ; is missing", name)
		case name == "params" || name == "image" || strings.HasPrefix(name, "decal_"):
			return e.fault(d.Name, "the name %s is taken: params, image and names that begin with decal_ are given to every effect", name)
		case d.Keyword == "var" && first.Text == "@":
			return e.fault(d.Name, "an effect has no bindings of its own: use struct Params and image()")
		}
	}
	return nil
}

func (e *Effect) checkDepth() error {
	for i, d := range e.file.Declarations {
		if i == maxDeclarations {
			return e.fault(d.Tokens[0], "the effect has more than the limit of %d declarations", maxDeclarations)
		}
		if at, found := d.DeeperThan(maxDepth); found {
			return e.fault(at, "the code is deeper than the limit of %d operators and brackets; split it with let", maxDepth)
		}
	}
	return nil
}

func (e *Effect) findHooks() error {
	for bit, form := range hookForms {
		d := e.file.Find(form.name)
		if d == nil || d.Keyword != "fn" {
			continue
		}
		if typesOf(d) != typesOf(&syntax.Parse(form.signature).Declarations[0]) {
			return e.fault(d.Name, "the hook must be %s", form.signature)
		}
		e.traits |= 1 << bit
	}
	if e.traits == 0 {
		return e.fault(syntax.Token{}, "the effect has no hook: write fn vertex, fn surface, fn post or fn source")
	}
	return nil
}

// typesOf spells a function's signature without its arguments' names.
func typesOf(d *syntax.Declaration) string {
	var types strings.Builder
	for i, t := range d.Tokens {
		if t.Text == "{" {
			break
		}
		if t.At > d.Name.At && t.Text != "," && (i+1 == len(d.Tokens) || d.Tokens[i+1].Text != ":") {
			types.WriteString(t.Text)
		}
	}
	return strings.ReplaceAll(types.String(), "<f32>", "f")
}

var (
	derivatives  = []string{"dpdx", "dpdxCoarse", "dpdxFine", "dpdy", "dpdyCoarse", "dpdyFine", "fwidth", "fwidthCoarse", "fwidthFine"}
	fragmentOnly = append([]string{"discard"}, derivatives...)
)

func (e *Effect) checkStages() error {
	noFragment, noMesh := e.file.Needs("vertex", "post", "source"), e.file.Needs("post", "source")
	for _, d := range e.file.Declarations {
		for i, t := range d.Tokens {
			called := i+1 < len(d.Tokens) && d.Tokens[i+1].Text == "("
			switch name := d.Name.Text; {
			case !t.Free || !noFragment[name]:
			case slices.Contains(fragmentOnly, t.Text):
				return e.fault(t, "only fn surface can use %s", t.Text)
			case called && t.Text == "decal_texture":
				return e.fault(t, "only fn surface can use decal_texture; elsewhere use decal_texture_at(index, uv, footprint)")
			case called && t.Text == "decal_mesh" && noMesh[name]:
				return e.fault(t, "only fn vertex and fn surface can use decal_mesh")
			}
		}
	}
	return nil
}

var paramSizes = map[string]int{
	"f32": 1, "vec2f": 2, "vec3f": 3, "vec4f": 4, "vec2<f32>": 2, "vec3<f32>": 3, "vec4<f32>": 4,
}

func (e *Effect) parseParams() error {
	d := e.file.Find("Params")
	if d == nil {
		return nil
	}
	lineEnd := 0 // of the last parameter
	for i, t := range d.Tokens {
		if t.Text != ":" {
			continue
		}
		name, kind := d.Tokens[i-1], ""
		for _, part := range d.Tokens[i+1:] {
			if part.Text == "," || part.Text == "}" || len(kind) > len("vec2<f32>") || paramSizes[kind] != 0 {
				break
			}
			kind += part.Text
		}
		if len(e.params) == maxParams {
			return e.fault(name, "the effect has more than the limit of %d parameters", maxParams)
		}
		param := Param{Name: name.Text, Size: paramSizes[kind]}
		if param.Size == 0 {
			return e.fault(name, "parameter %s must be an f32, vec2f, vec3f or vec4f", name.Text)
		}
		line, _, _ := strings.Cut(e.file.Text[name.At:], "\n")
		_, comment, _ := strings.Cut(line, "//")
		if name.At < lineEnd && strings.HasPrefix(strings.TrimSpace(comment), "=") {
			return e.fault(name, "the default on this line may be that of %s or of the one before; give each a line of its own", name.Text)
		}
		if lineEnd = name.At + len(line); !param.parseComment(comment) {
			return e.fault(name, "the default of %s must be %s, as in: // = 0.5: what it does", name.Text, countOfNumbers(param.Size))
		}
		e.params = append(e.params, param)
	}
	return nil
}

// parseComment reads "= 1, 0.5, 0 from 0 to 2: what it does". The range, or either half, may be missing.
func (param *Param) parseComment(comment string) (ok bool) {
	comment, hasDefault := strings.CutPrefix(strings.TrimSpace(comment), "=")
	if !hasDefault {
		param.Doc = comment
		return true
	}
	list, doc, _ := strings.Cut(comment, ":")
	list, span, ranged := strings.Cut(list, " from ")
	if r := &param.Range; ranged {
		low, high, _ := strings.Cut(span, " to ")
		if !parseFinite(low, &r[0]) || !parseFinite(high, &r[1]) || r[0] > r[1] {
			return false
		}
	}
	numbers := strings.Split(list, ",")
	if len(numbers) != 1 && len(numbers) != param.Size {
		return false
	}
	for i := range param.Size {
		if !parseFinite(numbers[i%len(numbers)], &param.Default[i]) {
			return false
		}
	}
	param.Doc = strings.TrimSpace(doc)
	return true
}

func parseFinite(text string, to *float32) bool {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	*to = float32(value)
	return err == nil && value-value == 0
}
