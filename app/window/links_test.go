package window

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyTheWindowLinksGLFW(t *testing.T) {
	imports := func(args ...string) string {
		list, err := exec.Command("go", append([]string{"list", "-deps"}, args...)...).CombinedOutput()
		require.NoError(t, err, string(list))
		return string(list)
	}
	assert.Contains(t, imports("-tags=", "."), "glfw")
	assert.NotContains(t, imports("-tags=", "../engine"), "glfw")
	assert.NotContains(t, imports("-tags=headless", "../..."), "glfw")
}
