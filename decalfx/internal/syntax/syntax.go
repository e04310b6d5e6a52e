// Package syntax reads just enough WGSL to find a file's declarations, drop some and rename the rest.
// Whatever else is wrong with the text is left for the compiler to report.
package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Token is a word, a number or a punctuation mark.
type Token struct {
	Text string
	At   int // its offset in the file
	// Free is set unless it names a member or an attribute, and so cannot refer to a declaration.
	Free bool
}

// Declaration is a function, struct, constant, variable, alias or directive at the top of a file.
type Declaration struct {
	Keyword string
	Name    Token // empty for a directive
	Tokens  []Token
	// Closed reports that it ends in its own brace or semicolon.
	Closed bool
}

// File is WGSL text and its declarations.
type File struct {
	Text         string
	Declarations []Declaration
	byName       map[string]int // the first of each
}

// Parse splits text into declarations.
func Parse(text string) File {
	file := File{Text: text, byName: map[string]int{}}
	tokens := scan(text)
	for len(tokens) > 0 {
		d := declaration(tokens)
		if file.Find(d.Name.Text) == nil {
			file.byName[d.Name.Text] = len(file.Declarations)
		}
		file.Declarations = append(file.Declarations, d)
		tokens = tokens[len(d.Tokens):]
	}
	return file
}

// Find returns the declaration of a name, or nil.
func (f File) Find(name string) *Declaration {
	if i, ok := f.byName[name]; ok {
		return &f.Declarations[i]
	}
	return nil
}

// Needs returns the roots, and every word that they use, directly or through other declarations.
func (f File) Needs(roots ...string) map[string]bool {
	needed := map[string]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if needed[queue[0]] {
			continue
		}
		needed[queue[0]] = true
		if d := f.Find(queue[0]); d != nil {
			for _, t := range d.Tokens {
				if t.Free {
					queue = append(queue, t.Text)
				}
			}
		}
	}
	return needed
}

// Extract returns the declarations to keep, each on the lines where it stood. Their names, and the
// others given, get a prefix.
func (f File) Extract(keep func(name string) bool, prefix string, others ...string) string {
	var out strings.Builder
	done := 0
	for _, d := range f.Declarations {
		if !keep(d.Name.Text) {
			continue
		}
		start := d.Tokens[0].At
		out.WriteString(strings.Repeat("\n", strings.Count(f.Text[done:start], "\n")))
		done = start
		for _, t := range d.Tokens {
			out.WriteString(f.Text[done:t.At])
			if t.Free && (f.Find(t.Text) != nil || slices.Contains(others, t.Text)) {
				out.WriteString(prefix)
			}
			out.WriteString(t.Text)
			done = t.At + len(t.Text)
		}
	}
	return out.String()
}

// declaration takes the first declaration from tokens.
func declaration(tokens []Token) Declaration {
	d := Declaration{Tokens: tokens}
	depth := 0
	for i, t := range tokens {
		switch t.Text {
		case "fn", "struct", "const", "var", "alias", "override":
			if d.Keyword == "" && depth == 0 {
				d.Keyword, d.Name = t.Text, nameAfter(tokens[i+1:])
			} else if depth == 0 {
				d.Tokens = tokens[:i]
				return d
			}
		case ":":
			if d.Keyword == "struct" {
				tokens[i-1].Free = false
			}
		case "{":
			depth++
		case "}":
			depth--
		}
		if depth <= 0 && (t.Text == "}" || t.Text == ";") {
			d.Tokens, d.Closed = tokens[:i+1], true
			break
		}
	}
	return d
}

// nameAfter returns the first token, or the first after an address space.
func nameAfter(tokens []Token) Token {
	if len(tokens) > 0 && tokens[0].Text == "<" {
		const longest = 6 // <storage, read_write,>
		tokens = tokens[1+slices.IndexFunc(tokens[:min(len(tokens), longest)], func(t Token) bool { return t.Text == ">" }):]
	}
	if len(tokens) == 0 || strings.IndexFunc(tokens[0].Text, endsWord) == 0 {
		return Token{}
	}
	return tokens[0]
}

func scan(text string) []Token {
	var tokens []Token
	previous := ""
	for at := 0; at < len(text); {
		rest := text[at:]
		first, size := utf8.DecodeRuneInString(rest)
		if skip := commentLength(rest); skip > 0 || unicode.IsSpace(first) {
			at += max(skip, size)
			continue
		}
		if !endsWord(first) {
			if size = strings.IndexFunc(rest, endsWord); size < 0 {
				size = len(rest)
			}
		}
		tokens = append(tokens, Token{rest[:size], at, previous != "." && previous != "@"})
		previous = rest[:size]
		at += size
	}
	return tokens
}

func endsWord(r rune) bool {
	return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// commentLength returns the length of the comment with which text begins, or 0. Block comments nest.
func commentLength(text string) int {
	if strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	depth, at := 0, 0
	for at < len(text) {
		switch {
		case strings.HasPrefix(text[at:], "/*"):
			depth, at = depth+1, at+2
		case depth == 0:
			return at
		case strings.HasPrefix(text[at:], "*/"):
			if depth, at = depth-1, at+2; depth == 0 {
				return at
			}
		default:
			at++
		}
	}
	return at
}
