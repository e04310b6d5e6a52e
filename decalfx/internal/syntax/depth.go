package syntax

// DeeperThan returns the first token at which a declaration's syntax tree may be deeper than a
// limit. Every open bracket counts, and every mark before it in the same expression or chain of else.
func (d *Declaration) DeeperThan(limit int) (at Token, found bool) {
	depth, starts := 0, []int{0} // the depth inside each open bracket
	for i, t := range d.Tokens {
		switch t.Text {
		case "(", "[", "{":
			depth++
			starts = append(starts, depth)
		case ")", "]", "}":
			if last := len(starts) - 1; last > 0 {
				depth, starts = starts[last], starts[:last]
			}
			if t.Text == "}" && i+1 < len(d.Tokens) && d.Tokens[i+1].Text != "else" {
				depth = starts[len(starts)-1]
			}
		case ",", ";":
			depth = starts[len(starts)-1]
		default:
			if endsWord(rune(t.Text[0])) {
				depth++
			}
		}
		if depth > limit {
			return t, true
		}
	}
	return Token{}, false
}
