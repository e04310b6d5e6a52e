package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../../../.."

// A block is fenced code, or the declarations in a hidden comment.
type block struct {
	language string
	hidden   bool
	line     int // of the text's first line
	text     string
}

type page struct {
	name   string
	blocks []block
	prose  string
}

var blockPattern = regexp.MustCompile("(?ms)^ *```([^\n]*)\n(.*?)^ *```$|^<!-- (go|wgsl)\n(.*?)^-->$")

func parsePage(name, text string) page {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	p := page{name: name, prose: blockPattern.ReplaceAllString(text, "")}
	for _, at := range blockPattern.FindAllStringSubmatchIndex(text, -1) {
		hidden := at[2] < 0
		if hidden {
			at = at[4:]
		}
		p.blocks = append(p.blocks, block{text[at[2]:at[3]], hidden, 1 + strings.Count(text[:at[4]], "\n"), text[at[4]:at[5]]})
	}
	return p
}

func (p page) in(language string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.language != language })
}

func readPages(t *testing.T) (pages []page) {
	tree := os.DirFS(root)
	require.NoError(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "out" || entry.Name() == "node_modules" || name != "." && entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".md":
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		pages = append(pages, parsePage(name, string(text)))
		return err
	}))
	require.NotEmpty(t, pages)
	return pages
}

var (
	tomlPages = []string{"docs/effects.md", "docs/particles.md", "docs/scenes.md"}
	strayCode = regexp.MustCompile("(?m)^(    |\t).*( := |\\bfunc[ (]).*|^.*(```|~~~).*")
)

// unchecked lists the code of a page that no test would compile or open.
func (p page) unchecked() []string {
	found := strayCode.FindAllString(p.prose, -1)
	for _, b := range p.blocks {
		opened := b.language == "toml" && slices.Contains(tomlPages, p.name)
		if !opened && !slices.Contains([]string{"go", "wgsl", "sh", "json", "text"}, b.language) {
			found = append(found, "```"+b.language+"\n"+b.text)
		}
	}
	return found
}

func TestNoCodeEscapes(t *testing.T) {
	for _, p := range readPages(t) {
		assert.Empty(t, p.unchecked(), p.name)
	}
	for _, text := range []string{"```\nf()\n```", "```golang\nf()\n```", "```toml\na = 1\n```", "> ```go\n> f()\n> ```", "    a := f()"} {
		assert.NotEmpty(t, parsePage("a.md", text).unchecked(), text)
	}
}
