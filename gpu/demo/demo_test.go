package demo

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAFailedCheckBecomesAnError(t *testing.T) {
	run := func(work func()) (err error) {
		defer catch(&err)
		work()
		return nil
	}
	assert.NoError(t, run(func() { Check(nil, nil) }))
	assert.ErrorIs(t, run(func() { Must(0, io.EOF) }), io.EOF)
	assert.PanicsWithValue(t, "a bug", func() { _ = run(func() { panic("a bug") }) })
}
