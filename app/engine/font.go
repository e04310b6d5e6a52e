package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
)

// Font is a typeface, with others to fall back on. It remembers the text that it has laid out, so make it once,
// and not in each tick. Any goroutine may use it. Nil, like the zero value, is the default font, Go Regular.
type Font struct{ faces *typeset.Font }

// LoadFont reads a TTF or an OTF, or the first face of a collection. Missing characters fall back to the default font.
func LoadFont(files fs.FS, path string) (*Font, error) { return LoadFontFace(files, path, "") }

// LoadFontFace reads the named face of a collection, such as "Noto Sans CJK KR". If there is none, the error lists the
// names.
func LoadFontFace(files fs.FS, path, name string) (*Font, error) {
	if files == nil {
		return nil, errors.New("there is no file system to load the font from")
	}
	file, err := fs.ReadFile(files, path)
	if err != nil {
		return nil, err
	}
	faces, err := typeset.Parse(file, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Font{faces}, nil
}

// DefaultFont returns Go Regular, which has most of the Latin, Greek and Cyrillic letters. To add other scripts to it,
// use [Font.WithFallbacks].
func DefaultFont() *Font { return &Font{typeset.Regular()} }

// MonoFont returns Go Mono, which is what [Text.Mono] chooses.
func MonoFont() *Font { return &Font{typeset.Mono()} }

// WithFallbacks returns a font that takes what f lacks from the first of the others that has it. Lines keep f's height.
func (f *Font) WithFallbacks(others ...*Font) *Font {
	all := []*typeset.Font{f.orDefault()}
	for _, other := range others {
		all = append(all, other.orDefault())
	}
	return &Font{typeset.Join(all...)}
}

func (f *Font) orDefault() *typeset.Font {
	if f == nil || f.faces == nil {
		return typeset.Regular()
	}
	return f.faces
}

// warnOfMissing gives one warning for those of a text's missing characters that are new.
func (t *Tick) warnOfMissing(missing []rune) {
	const mostNamed = 5
	var names []string
	count := 0
	for _, char := range missing {
		if !t.ui.missing[char] {
			if t.ui.missing == nil {
				t.ui.missing = map[rune]bool{}
			}
			t.ui.missing[char] = true
			if count++; count <= mostNamed {
				names = append(names, fmt.Sprintf("%#U", char))
			}
		}
	}
	if count > mostNamed {
		names = append(names, fmt.Sprintf("and %d more", count-mostNamed))
	}
	if count > 0 {
		t.engine.config.Warn("no font has " + strings.Join(names, ", ") + ": give the text a Font that does, or a fallback")
	}
}
