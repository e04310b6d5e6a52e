package graph

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/srgb"
)

// version changes only if a file's meaning would.
const version = 1

// storedNode is a node as its file has it. Each any is a string, a number or a list.
type storedNode struct {
	Kind, Doc, Code, File string
	In                    map[string]any
	At, Range, Default    any
	Stops                 []struct{ At, Value any }
	Size                  int
}

// Load reads a graph and its subgraphs, and compiles them. A fault in one is an [*Error].
func Load(files fs.FS, name string) (*decalfx.Effect, error) {
	read := func(name string) (*Graph, error) {
		file, err := files.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		text, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
		if err != nil {
			return nil, err
		}
		return Parse(name, text)
	}
	g, err := read(name)
	if err != nil {
		return nil, err
	}
	return g.Compile(func(from *Graph, file string) (*Graph, error) {
		return read(path.Join(path.Dir(from.Name), strings.ReplaceAll(file, `\`, "/")))
	})
}

// Parse reads a graph's file. The name appears in errors, each of which is an [*Error].
func Parse(name string, text []byte) (*Graph, error) {
	g := &Graph{Name: name, Nodes: map[string]Node{}}
	if len(text) > MaxFileBytes {
		return nil, g.fault("", "the file is larger than the limit of %d KiB", MaxFileBytes>>10)
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	// A later version may have other keys, so it is told by itself.
	var head struct{ Version any }
	if err := toml.Unmarshal(text, &head); err != nil {
		return nil, g.decodingFault(err)
	}
	if given, _ := head.Version.(int64); given > version {
		return nil, g.fault("", "the graph is of version %d, and this release reads up to version %d", given, version)
	} else if given < 1 {
		return nil, g.fault("", "a graph begins with its version, as a plain number: version = %d", version)
	}
	var file struct {
		Version int
		Node    map[string]storedNode
	}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, g.decodingFault(err)
	}
	for _, name := range slices.Sorted(maps.Keys(file.Node)) {
		node, err := file.Node[name].node()
		if err != nil {
			return nil, g.fault(name, "%v", err)
		}
		g.Nodes[name] = node
	}
	if err := g.Validate(); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Graph) decodingFault(err error) error {
	fault := &Error{File: g.Name, Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		fault.Line, _ = unknown.Errors[0].Position()
		fault.Message = fmt.Sprintf("unknown key %.200q", strings.Join(unknown.Errors[0].Key(), "."))
	} else if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = placed.Position()
	}
	return fault
}

func (s storedNode) node() (n Node, err error) {
	read := func(key string, stored any, count int) []float32 {
		if stored == nil || err != nil {
			return nil
		}
		values, ok := numbers(stored)
		if !ok || count > 0 && len(values) != count {
			err = fmt.Errorf("%.70s must be %s", key, [...]string{`a number, a list of numbers, or a colour such as "#ffcc00"`, "a number", "two numbers"}[count])
			return nil
		}
		return values
	}
	n = Node{Kind: s.Kind, Doc: s.Doc, Code: s.Code, Size: s.Size, File: s.File, Inputs: map[string]Input{}, Default: read("default", s.Default, 0)}
	copy(n.At[:], read("at", s.At, 2))
	if span := read("range", s.Range, 2); span != nil {
		n.Range = (*[2]float32)(span)
	}
	for _, stop := range s.Stops {
		at := [1]float32{float32(math.NaN())}
		copy(at[:], read("a stop's at", stop.At, 1))
		n.Stops = append(n.Stops, Stop{at[0], read("a stop's value", stop.Value, 0)})
	}
	for _, name := range slices.Sorted(maps.Keys(s.In)) {
		if wire, ok := s.In[name].(string); ok && !strings.HasPrefix(wire, "#") {
			n.Inputs[name] = Input{Wire: wire}
		} else {
			n.Inputs[name] = Input{Value: read("input "+name, s.In[name], 0)}
		}
	}
	return n, err
}

func numbers(stored any) (values []float32, ok bool) {
	if color, ok := stored.(string); ok {
		linear, ok := srgb.Parse(color)
		return linear[:], ok
	}
	list, ok := stored.([]any)
	if !ok {
		list = []any{stored}
	}
	for _, item := range list {
		switch x := item.(type) {
		case int64:
			values = append(values, float32(x))
		case float64:
			values = append(values, float32(x))
		default:
			return nil, false
		}
	}
	return values, values != nil
}
