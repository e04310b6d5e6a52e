package scenefile

import (
	"errors"
	"path"
	"unicode/utf8"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/graph"
)

func (f *files) loadEffect(v value, parse func(name string) (*decalfx.Effect, error)) *decalfx.Effect {
	return load(f, v, f.shaders, func(name string) (*decalfx.Effect, error) {
		effect, err := parse(name)
		return f.memory.effect(name, effect, err)
	})
}

// shader names an effect by its path as it is written. The engine knows a broken edit's last good version by that.
func (f *files) shader(v value) *decalfx.Effect {
	return f.loadEffect(v, func(name string) (*decalfx.Effect, error) {
		text, err := f.read(name, limits.ShaderFileBytes)
		if err != nil {
			return nil, err
		}
		if !utf8.Valid(text) {
			return nil, errors.New("the file is not UTF-8 text; save it with that encoding")
		}
		return decalfx.ParseEffect(v.text(), string(text))
	})
}

// graph names its effect as shader does.
func (f *files) graph(v value) *decalfx.Effect {
	return f.loadEffect(v, func(root string) (*decalfx.Effect, error) {
		paths := map[*graph.Graph]string{}
		parse := func(name string) (*graph.Graph, error) {
			text, err := f.read(name, limits.ShaderFileBytes)
			if err != nil {
				return nil, err
			}
			shown := name
			if name == root {
				shown = v.text()
			}
			g, err := graph.Parse(shown, text)
			paths[g] = name
			return g, err
		}
		g, err := parse(root)
		if err != nil {
			return nil, err
		}
		return g.Compile(func(from *graph.Graph, file string) (*graph.Graph, error) {
			name, err := f.Path(path.Dir(paths[from]), file)
			if err != nil {
				return nil, err
			}
			return parse(name)
		})
	})
}
