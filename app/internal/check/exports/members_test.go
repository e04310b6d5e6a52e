package exports

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// types has the struct behind each global, function, local and "Struct.member", through any pointer or array.
// It is empty for a value that is no struct, whose names begin in upper case.
type types map[string]string

const wgslType = `[\w<>]+(?:, ?[\w<>]+>)*`

var (
	wgslAttribute = regexp.MustCompile(`@\w+(\([^)]*\))?`)
	wgslStruct    = regexp.MustCompile(`struct (\w+) \{([^}]*)\}`)
	wgslTyped     = regexp.MustCompile(`(\w+): *(` + wgslType + `)`)
	wgslGlobal    = regexp.MustCompile(`(?m)^ *var<[^>]*> +(\w+): *(` + wgslType + `)`)
	wgslResult    = regexp.MustCompile(`fn (\w+)\([^)]*\) *-> *(` + wgslType + `)`)
	structName    = regexp.MustCompile(`\b[A-Z][a-z]\w*`)
	dereference   = regexp.MustCompile(`(\W)\(\*(\w+)\)`)
	typedToken    = regexp.MustCompile(`\w+: *` + wgslType + `|\w+|\S`)
	wholeStructs  = regexp.MustCompile(`struct (.*) // with all their members`)
)

func members(text string) types {
	found := types{}
	for _, s := range wgslStruct.FindAllStringSubmatch(text, -1) {
		for _, member := range wgslTyped.FindAllStringSubmatch(s[2], -1) {
			found[s[1]+"."+member[1]] = structName.FindString(member[2])
		}
	}
	return found
}

func declarations(text string) types {
	text = wgslAttribute.ReplaceAllString(text, "")
	found := members(text)
	for _, s := range wgslStruct.FindAllStringSubmatch(text, -1) {
		found[s[1]] = s[1]
	}
	for _, d := range slices.Concat(wgslGlobal.FindAllStringSubmatch(text, -1), wgslResult.FindAllStringSubmatch(text, -1)) {
		found[d[1]] = structName.FindString(d[2])
	}
	return found
}

// uses returns each "Struct.member" that some WGSL reads or writes. To construct a struct is to write them all.
func (known types) uses(text string) (used []string) {
	tokens := append(typedToken.FindAllString(dereference.ReplaceAllString(wgslStruct.ReplaceAllString(text, ""), "$1$2"), -1), "", "", "")
	locals := types{}
	// follow returns the type of the name at i, with all the calls, indices and members after it.
	follow := func(i int) string {
		name := tokens[i]
		of, local := locals[name]
		if !local {
			of = known[name]
		}
		if of == name && tokens[i+1] == "(" && tokens[i+2] != ")" {
			for member := range known {
				if strings.HasPrefix(member, name+".") {
					used = append(used, member)
				}
			}
		}
		for depth := 0; of != "" && tokens[i+1] != ""; i++ {
			switch next := tokens[i+1]; {
			case next == "(" || next == "[":
				depth++
			case depth > 0 && (next == ")" || next == "]"):
				depth--
			case depth == 0 && next == ".":
				member := of + "." + tokens[i+2]
				used, of, i = append(used, member), known[member], i+1
			case depth == 0:
				return of
			}
		}
		return of
	}
	for i, token := range tokens[:len(tokens)-3] {
		name, written, typed := strings.Cut(token, ":")
		switch {
		case token == "fn":
			clear(locals)
		case typed:
			locals[name] = structName.FindString(written)
		case (token == "let" || token == "var" || token == "const") && tokens[i+2] == "=":
			value := i + 3
			if tokens[value] == "&" || tokens[value] == "*" {
				value++
			}
			locals[tokens[i+1]] = follow(value)
		case i == 0 || tokens[i-1] != ".":
			follow(i)
		}
	}
	return used
}

// libraryTypes returns all that the libraries declare, and which of their structs' members they do not promise.
func libraryTypes(t *testing.T) (known types, private map[string]bool) {
	known, private = types{}, map[string]bool{}
	for _, l := range libraries(t) {
		source, promises := wgslComment.ReplaceAllString(l.source.String(), ""), l.promises(t)
		maps.Copy(known, declarations(source))
		var whole []string
		for _, list := range wholeStructs.FindAllStringSubmatch(promises, -1) {
			whole = append(whole, strings.Split(list[1], ", ")...)
		}
		promised, declared := members(promises), members(wgslAttribute.ReplaceAllString(source, ""))
		for member := range promised {
			assert.Contains(t, declared, member, "%s promises it", l.folder)
		}
		for member := range declared {
			_, named := promised[member]
			owner, _, _ := strings.Cut(member, ".")
			private[member] = !named && !slices.Contains(whole, owner)
		}
	}
	return known, private
}

func TestHostsUseOnlyPromisedMembers(t *testing.T) {
	ofLibraries, private := libraryTypes(t)
	files, declared := hostShaders(t), map[string]types{}
	paths := slices.Sorted(maps.Keys(files))
	for _, file := range paths {
		declared[file] = declarations(files[file])
	}
	public := map[string]bool{}
	for _, file := range paths {
		// Where files declare one name differently, the nearest counts.
		known := maps.Clone(ofLibraries)
		for _, other := range slices.Concat(paths, slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return path.Dir(p) != path.Dir(file) }), []string{file}) {
			maps.Copy(known, declared[other])
		}
		for _, member := range slices.Compact(slices.Sorted(slices.Values(known.uses(files[file])))) {
			if hidden, ofLibrary := private[member]; ofLibrary {
				assert.False(t, hidden, "%s uses %s", file, member)
				public[member] = true
			}
		}
	}
	assert.Greater(t, len(public), 50, "the libraries' members that hosts were seen to use")
}

func TestAPrivateMemberIsFoundHoweverItIsReached(t *testing.T) {
	ofLibraries, private := libraryTypes(t)
	found := func(text string) bool {
		known := maps.Clone(ofLibraries)
		maps.Copy(known, declarations(text))
		return slices.ContainsFunc(known.uses(text), func(member string) bool { return private[member] })
	}
	for _, text := range []string{
		"fn f() { _ = cluster_cell(vec2f(g(1)), 1.0).MEMBER; }",
		"fn f() { let a = cluster_cell(p, d); var b = a; _ = max(1u, b.MEMBER.x); }",
		"fn f(n: u32, cell: ptr<function, ClusterCell>) { (*cell).MEMBER = vec2u(); }",
		"fn f() { var cell: ClusterCell; let p = &cell; _ = (*p).MEMBER; }",
		"struct Mine { cells: array<ClusterCell, 2> }\n@group(0) @binding(0) var<storage> all: array<Mine>;\nfn f() { _ = all[i[0]].cells[1].MEMBER; }",
		"fn mine() -> ClusterCell { return cell; }\nfn f() { _ = mine().MEMBER; }",
	} {
		require.True(t, found(strings.ReplaceAll(text, "MEMBER", "pages")), text)
		require.False(t, found(strings.ReplaceAll(text, "MEMBER", "tile")), text)
	}
	assert.True(t, found("fn f() { _ = sh_sky.unused; }"))
	assert.True(t, found("fn f() { _ = ClusterCell(a, b, c, d); }"))
	assert.False(t, found("struct Book { pages: u32 }\nfn f(cell: ClusterCell) { _ = ClusterCell(); }\nfn g(cell: Book) { _ = cell.pages; }"))
}
