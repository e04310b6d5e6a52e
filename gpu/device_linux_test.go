package gpu_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWithNoDriverATestFailsAndSaysWhatToInstall(t *testing.T) {
	child := exec.Command(os.Args[0], "-test.run=TestComposedShaderRuns")
	child.Env = append(os.Environ(), "VK_DRIVER_FILES="+os.DevNull, "VK_ICD_FILENAMES="+os.DevNull)
	output, err := child.CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(output), "apt install libvulkan1 mesa-vulkan-drivers")
}
