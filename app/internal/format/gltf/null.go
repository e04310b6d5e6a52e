package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// checkNulls refuses null as an entry of any list that is read, which encoding/json would take for an empty
// object or for 0. Respelt as true, which no list holds, it is a value of the wrong type, and so has a place.
// The text must decode without error.
func checkNulls(text []byte) error {
	var respelt []byte
	var previous byte // outside strings and spaces
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case '"':
			i = endOfString(text, i)
		case 'n':
			if previous == '[' || previous == ',' {
				if respelt == nil {
					respelt = bytes.Clone(text)
				}
				copy(respelt[i:], "true")
			}
		}
		previous = text[i]
	}
	if respelt == nil {
		return nil
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(respelt, new(document))); ok {
		return fmt.Errorf("%s: expected %s, found null", place(text, mismatch), expected(mismatch.Type))
	}
	return nil
}
