// Package wgsltest proves that a Go struct and the WGSL struct it mirrors have the same layout.
// It needs no GPU.
package wgsltest

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// SameLayout fails the test unless T and the named struct have the same size, and the same members
// at the same offsets. Names match whatever their case and underscores. Go fields named _ are padding.
func SameLayout[T any](t testing.TB, source wgsl.Source, name string) {
	t.Helper()
	want, err := module(comment.ReplaceAllString(source.String(), "")).layout(name)
	if err != nil {
		t.Fatal(err)
		return
	}
	goType := reflect.TypeFor[T]()
	var got []member
	for field := range goType.Fields() {
		if field.Name != "_" {
			got = append(got, member{fold(field.Name), int(field.Offset), int(field.Type.Size())})
		}
	}
	if int(goType.Size()) != want.size || !slices.Equal(got, want.members) {
		t.Errorf("%v differs from struct %s, as {name offset size}:\n  Go, %d bytes: %v\nWGSL, %d bytes: %v",
			goType, name, goType.Size(), got, want.size, want.members)
	}
}

type member struct {
	name         string
	offset, size int
}

type layout struct {
	size, align int
	members     []member
}

// module is WGSL text without comments.
type module string

var (
	comment    = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	word       = regexp.MustCompile(`\w+`)
	scalarType = regexp.MustCompile(`^(?:atomic<)?[fiu]32>?$`)
	vectorType = regexp.MustCompile(`^vec([234])(?:[fiu]|<[fiu]32>)$`)
	matrixType = regexp.MustCompile(`^mat([234])x([234])(?:f|<f32>)$`)
	arrayType  = regexp.MustCompile(`^array<(.+),([\w*/]+)>$`)
	declared   = regexp.MustCompile(`(@[^:]*)?\b(\w+)\s*:\s*(\w+(?:<[^:]*>)?)`)
)

func (m module) layout(name string) (layout, error) {
	if scalarType.MatchString(name) {
		return layout{size: 4, align: 4}, nil
	}
	if match := vectorType.FindStringSubmatch(name); match != nil {
		n := int(match[1][0] - '0')
		return layout{size: 4 * n, align: roundUp(4*n, 8)}, nil
	}
	if match := matrixType.FindStringSubmatch(name); match != nil {
		return m.array("vec"+match[2]+"f", match[1])
	}
	if match := arrayType.FindStringSubmatch(name); match != nil {
		return m.array(match[1], match[2])
	}
	return m.structure(name)
}

func (m module) array(element, length string) (layout, error) {
	n, err := m.number(length)
	if err != nil {
		return layout{}, fmt.Errorf("array length %s is not a number", length)
	}
	each, err := m.layout(element)
	if err != nil {
		return layout{}, err
	}
	return layout{size: n * roundUp(each.size, each.align), align: each.align}, nil
}

// number works out arithmetic on whole numbers and constants, which is Go's but for the suffixes.
func (m module) number(text string) (int, error) {
	value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, word.ReplaceAllStringFunc(text, func(name string) string {
		if match := m.find(`const\s+%s\b[^=]*=([^;]+);`, name); match != nil {
			if n, err := m.number(match[1]); err == nil {
				return strconv.Itoa(n)
			}
		}
		return strings.TrimRight(name, "iu")
	}))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(fmt.Sprint(value.Value))
}

func (m module) structure(name string) (layout, error) {
	body := m.find(`struct\s+%s\s*\{([^}]*)\}`, name)
	if body == nil {
		return layout{}, fmt.Errorf("no struct or 32-bit type of fixed size is named %s", name)
	}
	whole := layout{align: 4}
	for _, match := range declared.FindAllStringSubmatch(body[1], -1) {
		if match[1] != "" {
			return layout{}, fmt.Errorf("%s.%s: attributes are not supported", name, match[2])
		}
		part, err := m.layout(strings.Join(strings.Fields(match[3]), ""))
		if err != nil {
			return layout{}, fmt.Errorf("%s.%s: %w", name, match[2], err)
		}
		offset := roundUp(whole.size, part.align)
		whole.members = append(whole.members, member{fold(match[2]), offset, part.size})
		whole.size, whole.align = offset+part.size, max(whole.align, part.align)
	}
	whole.size = roundUp(whole.size, whole.align)
	return whole, nil
}

func (m module) find(pattern, name string) []string {
	return regexp.MustCompile(fmt.Sprintf(pattern, regexp.QuoteMeta(name))).FindStringSubmatch(string(m))
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
