package wgsl_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

func TestJoinKeepsOneCopyOfASharedFile(t *testing.T) {
	shared := wgsl.File("shared.wgsl", "s")
	joined := wgsl.Join(wgsl.Join(shared, wgsl.File("a.wgsl", "a")), wgsl.Join(shared, wgsl.File("b.wgsl", "b\n")))
	assert.Equal(t, "s\na\nb\n", joined.String())
}

func TestExplainLeavesOtherErrorsAlone(t *testing.T) {
	source := wgsl.File("a.wgsl", "a")
	for _, err := range []error{nil, errors.New("out of memory"), errors.New("┌─ wgsl:9:1")} {
		assert.Equal(t, err, source.Explain(err))
	}
}
