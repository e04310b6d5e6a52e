// Package demo builds the scenes that the command knows as demo:NAME.
package demo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/script"
)

var demos = map[string]func() *script.Scene{
	"materials": materials,
}

// Names lists the demos.
func Names() []string { return slices.Sorted(maps.Keys(demos)) }

// Open builds a demo.
func Open(name string) (*script.Scene, error) {
	build, ok := demos[name]
	if !ok {
		return nil, fmt.Errorf("there is no such demo; there are: %s", strings.Join(Names(), ", "))
	}
	return build(), nil
}
