package decalfx

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/decalfx/internal/syntax"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Trait is a set of flags that say which hooks an effect has, and what they do.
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
	// ReadsMesh means that its surface hook calls decal_mesh.
	ReadsMesh
	// NeedsFragments means that its surface hook works only in a fragment shader, because it takes derivatives, or uses
	// a module-scope variable that must be reset for each pixel.
	NeedsFragments
)

const allHooks = VertexHook | SurfaceHook | PostHook | SourceHook

// Effect is a WGSL file with hooks and named parameters; the README says how to write one.
// It never changes, so goroutines may share it.
type Effect struct {
	name   string
	file   syntax.File
	traits Trait
	params []Param
	// locate, if not nil, gives a fault its place in what the text was made from.
	locate func(*wgsl.Error) error
}

// ParseEffect reads an effect's hooks and parameters. The name, such as the file's path, appears in errors. An error
// with a position is a [*wgsl.Error]. It does not compile the code: decalfxgpu does.
func ParseEffect(name, text string) (*Effect, error) { return ParseGenerated(name, text, nil) }

// ParseGenerated is [ParseEffect] for generated WGSL, such as package graph's. locate translates each error in the
// text, from parsing or later from the compiler, into one about the generator's input.
func ParseGenerated(name, text string, locate func(*wgsl.Error) error) (*Effect, error) {
	e := &Effect{name: name, locate: locate, file: syntax.Parse(strings.TrimPrefix(text, "\uFEFF"))}
	for _, step := range []func() error{e.checkVersion, e.checkDeclarations, e.checkDepth, e.findHooks, e.checkStages, e.parseParams} {
		if err := step(); err != nil {
			return nil, e.Locate(err)
		}
	}
	shaping := []string{"vertex", "source"}
	surface := e.file.Needs("surface")
	if surface["decal_mesh"] {
		e.traits |= ReadsMesh
	}
	if surface["decal_texture"] || slices.ContainsFunc(derivatives, func(name string) bool { return surface[name] }) ||
		slices.ContainsFunc(e.file.Declarations, func(d syntax.Declaration) bool { return d.Keyword == "var" && surface[d.Name.Text] }) {
		e.traits |= NeedsFragments
	}
	if surface["discard"] {
		e.traits |= Discards
		shaping = append(shaping, "surface")
	}
	if e.file.Needs(shaping...)["decal_time"] {
		e.traits |= AnimatesShape
	}
	return e, nil
}

// Locate passes a compiler error about the effect's text through the locate function given to [ParseGenerated]. Other
// errors are returned unchanged.
func (e *Effect) Locate(err error) error {
	if fault, ok := errors.AsType[*wgsl.Error](err); ok && e.locate != nil && fault.File == e.name {
		return e.locate(fault)
	}
	return err
}

// Name returns the name given to [ParseEffect].
func (e *Effect) Name() string { return e.name }

// Text returns the WGSL given to [ParseEffect].
func (e *Effect) Text() string { return e.file.Text }

// Has reports whether the effect has any of the traits.
func (e *Effect) Has(traits Trait) bool { return e.traits&traits != 0 }

// Params lists the parameters, in the file's order.
func (e *Effect) Params() []Param { return slices.Clone(e.params) }

func (e *Effect) fault(at syntax.Token, format string, args ...any) error {
	before := e.file.Text[:at.At]
	start := strings.LastIndexByte(before, '\n') + 1
	line, _, _ := strings.Cut(e.file.Text[start:], "\n")
	return &wgsl.Error{
		File: e.name, Line: strings.Count(before, "\n") + 1, Column: at.At - start + 1,
		Message: fmt.Sprintf(format, args...), Text: strings.TrimSpace(line),
	}
}
