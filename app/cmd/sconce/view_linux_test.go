//go:build !headless

package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/check/xtest"
)

// The camera faces a red card, and from any other side sees mostly the green sky.
const redCard = `version = 1
	sky.color = [0, 1, 0]
	[[shape]]
	type = "quad"
	material = { color = [1, 0, 0], unlit = true }
	[[camera]]
	position = [0, 0, 2]`

func TestViewInARealWindow(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("card.toml", []byte(redCard), 0o666))
	x := xtest.Start(t)
	status, message := -1, ""
	var running sync.WaitGroup
	running.Go(func() { status, _, message = sconce(t.Context(), "view card.toml --size 96x64 --exposure 0 --gi off") })
	t.Cleanup(running.Wait)
	window := x.Focus("card.toml")

	// until takes screenshots until one has a size, and has the card in its middle or not.
	until := func(size image.Point, card bool) {
		t.Helper()
		require.Eventually(t, func() bool {
			x.Do("key p")
			saved, err := os.ReadFile("sconce-001.png")
			if err != nil {
				return false
			}
			os.Remove("sconce-001.png")
			picture, err := png.Decode(bytes.NewReader(saved))
			if err != nil || picture.Bounds().Size() != size {
				return false
			}
			red, green, _, _ := picture.At(size.X/2, size.Y/2).RGBA()
			return red > green == card
		}, xtest.Patience, 50*time.Millisecond, "size %v, card %v", size, card)
	}
	whole := image.Pt(96, 64)
	until(whole, true)
	x.Do("keydown d")
	until(whole, false)
	x.Do("keyup d key c key h key i")
	until(whole, true)

	for _, size := range []image.Point{{0, 0}, {1, 1}, {7, 7}, whole} {
		if x.Minimise(window, size.X == 0); size.X == 0 {
			time.Sleep(200 * time.Millisecond) // there is nothing to wait for
			continue
		}
		x.Do("windowsize %d %d %d windowfocus %[1]d", window, size.X, size.Y)
		until(size, true)
	}
	x.Close(window)
	running.Wait()
	assert.Equal(t, exitDone, status, message)
}

func TestViewWithNoDisplayPointsAtRender(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	status, _, message := sconce(t.Context(), "view demo:materials")
	assert.Equal(t, exitFailed, status)
	assert.Regexp(t, "^sconce: no display: .*sconce render demo:materials -o .*\n$", message)
}
