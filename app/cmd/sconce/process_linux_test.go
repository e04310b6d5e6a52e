package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The test binary is the command when its environment gives it a line, and a limit on a file's size.
const lineVariable, sizeVariable = "SCONCE_TEST_LINE", "SCONCE_TEST_FILE_BYTES"

func TestMain(m *testing.M) {
	line, isCommand := os.LookupEnv(lineVariable)
	if !isCommand {
		os.Exit(m.Run())
	}
	if most, err := strconv.ParseUint(os.Getenv(sizeVariable), 10, 64); err == nil {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			panic(err)
		}
	}
	os.Args = append(os.Args[:1], strings.Fields(line)...)
	main()
}

func process(t *testing.T, line string, environment ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	child := exec.CommandContext(t.Context(), self)
	child.Env = append(append(os.Environ(), lineVariable+"="+line), environment...)
	return child
}

func glob(t *testing.T, pattern string) []string {
	names, err := filepath.Glob(pattern)
	require.NoError(t, err)
	return names
}

func TestVersion(t *testing.T) {
	out, err := process(t, "--version").Output()
	require.NoError(t, err)
	assert.Regexp(t, `^sconce \S+.*\n$`, string(out))
}

func TestASignalEndsAFilmBetweenWholeFrames(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		inWallFolder(t)
		child := process(t, "render wall.gltf --size 8x8 --gi off --disable shadows --frames 9999 -o %04d.pfm")
		require.NoError(t, child.Start())
		require.Eventually(t, func() bool { return len(glob(t, "0002.pfm")) > 0 }, time.Minute, 5*time.Millisecond)
		require.NoError(t, child.Process.Signal(signal))
		assert.EqualError(t, child.Wait(), "exit status 1")
		for _, frame := range glob(t, "*.pfm") {
			assert.Equal(t, readFile(t, "0000.pfm"), readFile(t, frame))
		}
		assert.Empty(t, glob(t, ".*"))
	}
}

func TestAFullDiskKeepsTheOldOutput(t *testing.T) {
	inWallFolder(t)
	for _, c := range []struct{ room, line string }{
		{"0", "render absent.gltf -o old.pfm"}, // which is found before the scene is looked for
		{"100", "render wall.gltf --size 8x8 --gi off --disable shadows -o old.pfm"},
		{"20", "bake wall.gltf -o old.pfm"},
	} {
		write(t, "old.pfm", "old")
		// The limit would also cut short the drivers' caches and a recording of shaders.
		out, err := process(t, c.line, sizeVariable+"="+c.room, "MESA_SHADER_CACHE_DISABLE=true", "__GL_SHADER_DISK_CACHE=0", "SCONCE_RECORD_SHADERS=").CombinedOutput()
		assert.EqualError(t, err, "exit status 1")
		assert.Contains(t, string(out), "old.pfm: cannot write: file too large")
		assert.Equal(t, "old", string(readFile(t, "old.pfm")))
		assert.Empty(t, glob(t, ".*"))
	}
}

func TestEveryFramesPathIsCheckedFirst(t *testing.T) {
	inWallFolder(t)
	require.NoError(t, os.Mkdir("take0", 0o777))
	status, _, err := sconce(t.Context(), "render wall.gltf --frames 2 -o take%d/a.png")
	assert.Equal(t, exitFailed, status)
	assert.Contains(t, err, "take1/a.png: cannot write")
	assert.Empty(t, glob(t, "take0/*"))
}
