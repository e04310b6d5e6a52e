// Package xtest gives a test an X server of its own, and plays the user and the window manager on it.
package xtest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Patience is how long to wait for what must happen. A busy CPU driver is slow.
const Patience = time.Minute

// Width and Height are the screen's, in pixels.
const Width, Height = 1024, 640

const install = "on Debian and Ubuntu: apt install xvfb xdotool"

// Server is an Xvfb that ends with the test.
type Server struct {
	t      testing.TB
	number string
}

// Start starts a server, and points the environment at it.
func Start(t testing.TB) *Server {
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", Width, Height), "-nolisten", "tcp", "-noreset")
	out, err := xvfb.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, xvfb.Start(), install)
	t.Cleanup(func() {
		xvfb.Process.Signal(os.Interrupt)
		xvfb.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err, "Xvfb did not start")
	s := &Server{t, strings.TrimSpace(number)}
	t.Setenv("DISPLAY", ":"+s.number)
	t.Setenv("WAYLAND_DISPLAY", "")
	return s
}

// Do runs a line of xdotool's commands, and returns what it prints.
func (s *Server) Do(format string, args ...any) string {
	s.t.Helper()
	out, err := exec.Command("xdotool", strings.Fields(fmt.Sprintf(format, args...))...).CombinedOutput()
	require.NoError(s.t, err, "%s (%s)", out, install)
	return strings.TrimSpace(string(out))
}

// Focus waits for a window whose title holds a word, gives it the keyboard and returns it.
func (s *Server) Focus(word string) (window uint32) {
	s.t.Helper()
	s.Do("version")
	require.Eventually(s.t, func() bool {
		out, _ := exec.Command("xdotool", "search", "--onlyvisible", "--name", word).Output()
		_, err := fmt.Sscan(string(out), &window)
		return err == nil
	}, Patience, 20*time.Millisecond, "no window opened")
	s.Do("windowfocus %d", window)
	return window
}
