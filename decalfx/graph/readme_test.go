package graph

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (k Kind) row() string {
	quoted := func(ports []Port) string {
		var names []string
		for _, p := range ports {
			if p.Optional {
				names = append(names, "*"+p.Name+"*")
			} else {
				names = append(names, p.Name)
			}
		}
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s |", k.Name, quoted(k.Inputs), quoted(k.Outputs), k.Doc)
}

func TestTheReadmeListsEveryKind(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	require.NoError(t, err)
	for _, k := range Kinds() {
		assert.True(t, strings.Contains(string(readme), k.row()), "the README lacks: %s", k.row())
	}
}
