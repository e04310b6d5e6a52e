//go:build headless

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestViewSaysThatItWasBuiltWithoutAWindow(t *testing.T) {
	status, _, message := sconce(t.Context(), "view")
	assert.Equal(t, exitFailed, status)
	assert.Regexp(t, "built without a window.*sconce render demo:", message)
}
