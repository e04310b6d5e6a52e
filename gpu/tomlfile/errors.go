package tomlfile

import (
	"fmt"

	"github.com/sconce3d/sconce/gpu/printable"
)

// Where begins a message about the value, as in "line 9: emitter.rate".
func (v Value) Where() string {
	return fmt.Sprintf("line %d: %.200s", v.Place.Line, printable.Name(v.Path))
}

// Errorf returns an error that begins with [Value.Where].
func (v Value) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", v.Where(), fmt.Errorf(format, args...))
}

// IsNot returns an error that shows the value and says what is wanted, such as "a table".
func (v Value) IsNot(want string) error {
	switch data := v.Data.(type) {
	case string:
		return v.Errorf("%.60q is not %s", data, want)
	case []any:
		return v.Errorf("a list of %d is not %s", len(data), want)
	case map[string]any:
		return v.Errorf("a table is not %s", want)
	}
	return v.Errorf("%v is not %s", v.Data, want)
}

// IsNotNumber is like [Value.IsNot] where a number is wanted. It also points out one that stands in quotes.
func (v Value) IsNotNumber(want string) error {
	if v.QuotedNumber() {
		return v.Errorf("%.60q is text; a number must be written without quotes", v.Data)
	}
	return v.IsNot(want)
}
