// Package effects holds ready-made effects for package decalfx. Each is one WGSL file in this
// folder, and a good start for one of your own.
package effects

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sconce3d/sconce/decalfx"
)

//go:embed *.wgsl
var files embed.FS

// parsers has a function for each effect, which parses it once.
var parsers = func() map[string]func() (*decalfx.Effect, error) {
	paths, _ := fs.Glob(files, "*.wgsl")
	byName := map[string]func() (*decalfx.Effect, error){}
	for _, path := range paths {
		byName[strings.TrimSuffix(path, ".wgsl")] = sync.OnceValues(func() (*decalfx.Effect, error) {
			text, _ := files.ReadFile(path)
			return decalfx.ParseEffect(path, string(text))
		})
	}
	return byName
}()

// Names lists the effects, in alphabetical order.
func Names() []string { return slices.Sorted(maps.Keys(parsers)) }

// Get returns the effect of a name, the same one each time. The error for any other lists the names.
func Get(name string) (*decalfx.Effect, error) {
	parse, ok := parsers[name]
	if !ok {
		return nil, fmt.Errorf("there is no effect %q; there are %s", name, strings.Join(Names(), ", "))
	}
	return parse()
}
