package manual

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// implicit are the packages of others that a block may use with no import.
var implicit = strings.Fields(`github.com/oliverbestmann/webgpu/wgpu github.com/go-gl/mathgl/mgl32
	bytes context embed errors fmt image image/color image/png io io/fs log math math/rand/v2 os os/signal slices strings time`)

type goChecker struct {
	files    *token.FileSet
	importer types.Importer
	paths    map[string]string // of the packages that need no import, by name
}

func newGoChecker(t *testing.T) goChecker {
	goList := func(args ...string) []string {
		var complaints strings.Builder
		command := exec.Command("go", append([]string{"list", "-tags=headless"}, args...)...)
		command.Stderr = &complaints
		output, err := command.Output()
		require.NoError(t, err, complaints.String())
		return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' })
	}
	c := goChecker{files: token.NewFileSet(), paths: map[string]string{}}
	var public []string
	for _, name := range append(goList(`-f={{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "work"), implicit...) {
		if !strings.Contains(name, "/internal/") {
			public = append(public, name)
			c.paths[path.Base(strings.TrimSuffix(name, "/v2"))] = name
		}
	}
	exports := map[string]string{}
	for _, line := range goList(append([]string{"-deps", "-export", "-f={{.ImportPath}}={{.Export}}"}, public...)...) {
		name, file, _ := strings.Cut(line, "=")
		exports[name] = file
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(name string) (io.ReadCloser, error) {
		if exports[name] == "" {
			exports[name] = goList("-export", "-f={{.Export}}", name)[0]
		}
		return os.Open(exports[name])
	})
	return c
}

var (
	goFile      = regexp.MustCompile(`(?m)^package `)
	goFunctions = regexp.MustCompile(`(?m)^(func|import) `)
	goSelector  = regexp.MustCompile(`\b([a-z]\w*)\.[A-Z]`)
	// An excerpt may leave these undone.
	goExcused = regexp.MustCompile(`and not used|missing function body`)
)

func (c goChecker) check(p page) error {
	var problems []error
	var hidden, top, body, ends string
	for _, b := range p.in("go") {
		text := fmt.Sprintf("//line %s:%d:1\n%s", p.name, b.line, b.text)
		switch {
		case b.hidden:
			hidden += text
		case goFile.MatchString(b.text):
			problems = append(problems, c.checkFile(text, false))
		case goFunctions.MatchString(b.text):
			top += text
		default:
			body += "{\n" + text
			ends += "}"
		}
	}
	text := hidden + top + "func _() (err error) {\n" + body + ends + "\nreturn }\n"
	return errors.Join(append(problems, c.checkFile("package manual\n"+c.imports(text)+text, true))...)
}

// imports returns the declarations for the implicit packages that text names, unless it declares a variable of that name.
func (c goChecker) imports(text string) (lines string) {
	for _, match := range goSelector.FindAllStringSubmatch(text, -1) {
		if name, ok := c.paths[match[1]]; ok && !strings.Contains(text, "\nvar "+match[1]+" ") && !strings.Contains(lines+text, `"`+name+`"`+"\n") {
			lines += fmt.Sprintf("import %q\n", name)
		}
	}
	return lines
}

func (c goChecker) checkFile(text string, excerpt bool) error {
	file, err := parser.ParseFile(c.files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	var problems []error
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if !excerpt || !goExcused.MatchString(err.Error()) {
			problems = append(problems, err)
		}
	}}
	_, _ = config.Check("manual", c.files, []*ast.File{file}, nil) // Error has had them all
	return errors.Join(problems...)
}

func TestGoBlocksCompile(t *testing.T) {
	checker := newGoChecker(t)
	for _, p := range readPages(t) {
		if err := checker.check(p); err != nil {
			t.Errorf("see doc.go for how a page declares names\n%v", err)
		}
	}
	for code, cause := range map[string]string{
		"cluster.Gone()":               "a.md:2:9: undefined: cluster.Gone",
		"wgsl.Join(1)":                 "cannot use 1",
		"wgsl.Join(undeclared)":        "undefined: undeclared",
		"func f() int { return 0.5 }":  "cannot use 0.5",
		"package main\nimport \"fmt\"": "not used",
		"if {":                         "missing condition",
	} {
		assert.ErrorContains(t, checker.check(parsePage("a.md", "```go\n"+code+"\n```")), cause)
	}
}
