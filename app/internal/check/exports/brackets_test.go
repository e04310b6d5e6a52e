package exports

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// WGSL gives some operators no order, and wants brackets between them. Our own compiler lets that
// pass, but Chrome's does not.

var (
	wgslToken = regexp.MustCompile(`(?:\d+\.?\d*|\.\d+)[eE][-+]?\d+\w*|[\w.]+|->|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%&|^<>=!]=?|\S`)
	// Between the angle brackets after these names are types, not comparisons.
	templated = regexp.MustCompile(`\b(?:array|atomic|bitcast|ptr|var|vec\d|mat\dx\d|texture_\w+)\s*<[^<>]*>`)
	operand   = regexp.MustCompile(`[\w.)\]]$`)

	arithmetic  = []string{"+", "-", "*", "/", "%"}
	shifts      = []string{"<<", ">>"}
	comparisons = []string{"<", ">", "<=", ">=", "==", "!="}
	logical     = []string{"&&", "||"}
	bitwise     = []string{"&", "|", "^"}
	binary      = slices.Concat(arithmetic, shifts, comparisons, logical, bitwise)
	keywords    = []string{"return", "if", "while", "switch", "case", "const_assert"}
)

// mayFollow reports whether a binary operator may follow others with no brackets between.
func mayFollow(earlier []string, next string) bool {
	is := slices.Contains[[]string]
	pastLogic, pastComparison := false, false
	for _, before := range slices.Backward(earlier) {
		switch {
		case is(bitwise, before) || is(bitwise, next) || is(logical, before) && is(logical, next):
			if before != next {
				return false
			}
		case is(logical, before):
			pastLogic = true
		case pastLogic || is(logical, next):
		case is(comparisons, before) && is(comparisons, next):
			return false
		case is(comparisons, before):
			pastComparison = true
		case pastComparison || is(comparisons, next):
		case is(shifts, before) || is(shifts, next):
			return false
		}
	}
	return true
}

// unbracketed returns the numbers of the lines that need brackets, in WGSL without comments.
func unbracketed(text string) (lines []int) {
	for templated.MatchString(text) {
		text = templated.ReplaceAllStringFunc(text, func(name string) string { return "T" + strings.Repeat("\n", strings.Count(name, "\n")) })
	}
	open := [][]string{nil} // the operators so far in each expression that has begun
	afterOperand := false
	for number, line := range strings.Split(text, "\n") {
		for _, token := range wgslToken.FindAllString(line, -1) {
			inner := &open[len(open)-1]
			switch {
			case token == "(" || token == "[":
				open = append(open, nil)
			case token == ")" || token == "]":
				open = open[:max(len(open)-1, 1)]
			case slices.Contains(binary, token):
				if afterOperand {
					if !mayFollow(*inner, token) {
						lines = append(lines, number+1)
					}
					*inner = append(*inner, token)
				}
			case strings.ContainsAny(token, ",;:{}="):
				*inner = nil
			}
			afterOperand = operand.MatchString(token) && !slices.Contains(keywords, token)
		}
	}
	return slices.Compact(lines)
}

func TestMissingBracketsAreFound(t *testing.T) {
	for _, expression := range []string{
		"a && b || c", "a || b < 2 && c", "a & b | c", "a ^ b + c", "a & 1u == 0u", "a == b & c", "a & b && c",
		"a << b + c", "a * b >> c", "a << b << c", "a < b == c", "f(x, a[i || j && k])", "vec2<bool>(a || !b && c)",
	} {
		assert.Equal(t, []int{2}, unbracketed("let y = 1;\nlet x = "+expression+";"), expression)
	}
	for _, expression := range []string{
		"(a && b) || c", "a < b && c + 1 >= d && e", "a | b | ~c", "(a & 1u) == 0u", "a << -b", "a >> b < c + d", "a + b < c >> d",
		"a << b != c || d + e > f", "f(a && b, c || d)", "*p & g(&q)", "a & bitcast<vec2<u32>>(1e-6)", "array<f32, 2>(a, b)[0] < c",
	} {
		assert.Empty(t, unbracketed("y |= a + b;\nlet x = "+expression+";"), expression)
	}
}

func TestNoShaderLacksBrackets(t *testing.T) {
	for path, text := range shaderFiles(t) {
		assert.Empty(t, unbracketed(text), "lines of %s mix operators that WGSL wants in brackets", path)
	}
}
