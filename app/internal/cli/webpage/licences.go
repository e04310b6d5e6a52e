package webpage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licencesOf gathers those of Go and of the modules that a program takes from others, as they ask to go with it.
func licencesOf(ctx context.Context, program string) ([]byte, error) {
	listed, err := goCommand(ctx, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	text, err := goFile(ctx, "LICENSE")
	if err != nil {
		return nil, err
	}
	text = append([]byte("== Go\n\n"), text...)
	modules := strings.FieldsFunc(listed, func(r rune) bool { return r == '\n' })
	for _, module := range slices.Compact(slices.Sorted(slices.Values(modules))) {
		name, folder, _ := strings.Cut(module, " ")
		for _, file := range [...]string{"LICENSE", "LICENSE.md", "LICENSE.txt", "COPYING", "NOTICE", "font/gofont/ttfs/README"} {
			if licence, err := os.ReadFile(filepath.Join(folder, file)); folder != "" && err == nil {
				text = fmt.Appendf(text, "\n\n== %s/%s\n\n%s", name, file, licence)
			}
		}
	}
	return text, nil
}
