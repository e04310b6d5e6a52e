package syntax

import (
	"slices"
	"strings"
)

// ForCompute returns the text with a statement in place of each discard, and a tiny number of the same
// type in place of each call of a derivative. It is not 0, since shaders divide by these.
func (f File) ForCompute(discard string, derivatives []string) string {
	var out strings.Builder
	var derived []bool // for each open bracket
	done, previous := 0, false
	for _, d := range f.Declarations {
		for i, t := range d.Tokens {
			text, derivative := t.Text, false
			switch last := len(derived) - 1; {
			case t.Free && t.Text == "discard":
				text = discard
			case t.Free && slices.Contains(derivatives, t.Text) && f.Find(t.Text) == nil && i+1 < len(d.Tokens) && d.Tokens[i+1].Text == "(":
				text, derivative = "(1e-9f + 0f * abs", true
			case t.Text == "(":
				derived = append(derived, previous)
			case t.Text == ")" && last >= 0:
				if derived[last] {
					text = "))"
				}
				derived = derived[:last]
			}
			out.WriteString(f.Text[done:t.At] + text)
			done, previous = t.At+len(t.Text), derivative
		}
	}
	return out.String() + f.Text[done:]
}
