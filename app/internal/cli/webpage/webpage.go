// Package webpage builds a game for the browser, as a folder that any static server can serve.
package webpage

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed index.html sconce.js sconce.css
var files embed.FS

// Site says what to build.
type Site struct {
	// Package is a main package, as go build takes it.
	Package string
	Folder  string
	// Title defaults to the one that the game gives its window.
	Title string
	// Page, if not empty, is an HTML file to use in place of the plain one.
	Page string
	// Assets are files and folders below the working one, to be found by the same paths beside the page.
	Assets []string
}

// Build compiles the game, and writes its files over any of their names in the folder.
func (s Site) Build(ctx context.Context) error {
	page, err := s.page()
	if err != nil {
		return err
	}
	assets, err := listAssets(s.Assets, s.Folder)
	if err != nil {
		return err
	}
	if name, err := goCommand(ctx, "list", "-f", "{{.Name}}", s.Package); err != nil || name != "main" {
		return cmp.Or(err, fmt.Errorf("%s is not one main package", s.Package))
	}
	program := filepath.Join(s.Folder, "main.wasm")
	if _, err := goCommand(ctx, append(buildFlags(), "-o", program, s.Package)...); err != nil {
		return err
	}
	loader, err := loaderOf(ctx, program)
	if err != nil {
		return err
	}
	licences, err := licencesOf(ctx, s.Package)
	if err != nil {
		return err
	}
	for name, contents := range map[string][]byte{"index.html": page, "sconce.js": loader, "sconce.css": embedded("sconce.css"), "licences.txt": licences} {
		if err := os.WriteFile(filepath.Join(s.Folder, name), contents, 0o666); err != nil {
			return err
		}
	}
	return copyAssets(assets, s.Folder)
}

// buildFlags turn inlining off where little time is spent, which takes over 500 KB off the download. The
// last pattern that matches a package holds.
func buildFlags() []string {
	const ours = "github.com/sconce3d/sconce/"
	flags := []string{"build", "-trimpath", "-ldflags=-s"}
	for _, packages := range [...]string{
		"github.com/go-text/...", "github.com/pelletier/...", "github.com/qmuntal/...", "golang.org/x/image/tiff/...",
		"github.com/oliverbestmann/...", "encoding/json", "encoding/xml", "regexp/...", "net/...", "text/...", "fmt", "log", "os", "reflect", "time",
		ours + "gpu", ours + "gpu/wgsl", ours + "gpu/tomlfile", ours + "cluster/...", ours + "instancing/instancinggpu",
		ours + "decalfx/...", ours + "particles/particlesgpu", ours + "shadowatlas/shadowatlasgpu", ours + "sh/shgpu/...",
		ours + "sh/trace/internal/place", ours + "app/scene", ours + "app/widget", ours + "app/window", ours + "app/internal/cli/...",
		ours + "app/internal/format/gltf", ours + "app/internal/format/scenefile", ours + "app/internal/render/...",
	} {
		flags = append(flags, "-gcflags="+packages+"=-l")
	}
	for _, packages := range [...]string{ours + "app/internal/cli/demo/kit", ours + "app/internal/render/gpuscene/world"} {
		flags = append(flags, "-gcflags="+packages+"=")
	}
	return flags
}

func (s Site) page() ([]byte, error) {
	if s.Page != "" {
		return os.ReadFile(s.Page)
	}
	return bytes.Replace(embedded("index.html"), []byte("TITLE"), []byte(html.EscapeString(s.Title)), 1), nil
}

// loaderOf joins the compiler's wasm_exec.js to our script. Ours is given the program's size for its progress bar,
// since a server that compresses the download does not report it.
func loaderOf(ctx context.Context, program string) ([]byte, error) {
	info, err := os.Stat(program)
	if err != nil {
		return nil, err
	}
	runtime, err := goFile(ctx, "lib/wasm/wasm_exec.js")
	return fmt.Appendf(runtime, "\n%s\nstartSconce(new URL(\"main.wasm\", document.currentScript.src), %d);\n", embedded("sconce.js"), info.Size()), err
}

func embedded(name string) []byte {
	contents, _ := files.ReadFile(name) // the compiler has checked that it is there
	return contents
}

func goFile(ctx context.Context, name string) ([]byte, error) {
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, name))
}

func goCommand(ctx context.Context, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
