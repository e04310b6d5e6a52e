package tomlfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/tomlfile"
)

const sample = `z = 1
a.b = "2"

[[list]]
x = 1
[[list]]
inline = [
  { y = 1 },
  { y = [1,
    2] },
]
[list.inner]
flag = 'true'
rows = [[1],
  [2]]
`

func TestValuesKnowTheirLinesAndKeys(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		root, err := tomlfile.Parse([]byte(text), 100)
		require.NoError(t, err)
		assert.Equal(t, []string{"z", "a", "list"}, root.Keys())
		for path, where := range map[string]string{
			"a b":                 "line 2: a.b",
			"list 0 x":            "line 5: list.x",
			"list 1":              "line 6: list",
			"list 1 x":            "line 6: list.x",
			"list 1 inline 1 y":   "line 9: list.inline.y",
			"list 1 inline 1 y 1": "line 10: list.inline.y",
			"list 1 inner rows 1": "line 15: list.inner.rows",
			"absent key":          "line 1: absent.key",
		} {
			assert.Equal(t, where, root.Find(strings.Fields(path)...).Where())
		}
		assert.False(t, root.Find("list", "2").Present())
		assert.EqualError(t, root.Get("list").IsNotNumber("a size"), "line 4: list: a list of 2 is not a size")
		assert.ErrorContains(t, root.Find("a", "b").IsNotNumber("a size"), `"2" is text; a number must`)
		_, err = root.Find("list", "1", "inner", "flag").Bool()
		assert.ErrorContains(t, err, `line 13: list.inner.flag: "true" is text`)
	}
}

func TestLimitsAndSyntaxErrors(t *testing.T) {
	for text, cause := range map[string]string{
		"a = 1\nb = { c = 1, d = 1 }":     "line 2: the file has more keys outside its [[lists]] than the limit of 3",
		"[[a]]\nb = 1\n[[c]]\nd = 1":      "line 4: the file has more keys",
		"a = 1\na = 2":                    "line 2: ",
		"\na =\u00a01":                    `line 2: unexpected character '\u00a0'`,
		`a = "maps\puff.png"`:             `write / for \`,
		"\xff\xfea\x00":                   "not UTF-8",
		"a = " + strings.Repeat("[", 1e6): "line 1: ",
	} {
		_, err := tomlfile.Parse([]byte(text), 3)
		assert.ErrorContains(t, err, cause)
	}
	_, err := tomlfile.Parse([]byte(strings.Repeat("[[a]]\nb = [{ c = 1 }, { d = 1 }]\n", 100)), 3)
	assert.NoError(t, err, "only a list's latest item counts")

	_, err = tomlfile.Parse([]byte("["+strings.Repeat("a.", tomlfile.MaxDepth-1)+"a]\nb = 1"), 100)
	assert.EqualError(t, err, "line 2: the keys are nested deeper than the limit of 32")
}

func FuzzEveryValueHasAPlace(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := tomlfile.Parse([]byte(text), 100)
		if err != nil {
			require.Regexp(t, `^line \d+: |UTF-8`, err.Error())
			return
		}
		text = strings.TrimPrefix(text, "\ufeff")
		var walk func(v tomlfile.Value)
		walk = func(v tomlfile.Value) {
			require.Equal(t, 1+strings.Count(text[:v.Place.Offset], "\n"), v.Place.Line)
			for _, key := range v.Keys() {
				walk(v.Get(key))
			}
			for i := range v.Len() {
				walk(v.Item(i))
			}
		}
		walk(root)
	})
}
