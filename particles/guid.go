package particles

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"strings"
)

// A GUID names a system, whatever its file is called.
type GUID [16]byte

// NewGUID returns a random GUID, of RFC 9562's version 4.
func NewGUID() GUID {
	var g GUID
	rand.Read(g[:])
	g[6] = g[6]&0x0f | 0x40
	g[8] = g[8]&0x3f | 0x80
	return g
}

// ParseGUID reads what String writes, in either case.
func ParseGUID(text string) (GUID, error) {
	var g GUID
	digits, err := hex.DecodeString(strings.ReplaceAll(text, "-", ""))
	copy(g[:], digits)
	if err != nil || !strings.EqualFold(g.String(), text) {
		return GUID{}, fmt.Errorf("%q is not a GUID, which is hexadecimal digits in groups of 8-4-4-4-12", text)
	}
	return g, nil
}

// String returns the usual form, as in 6f1c2a9e-4b7d-4e0a-9c35-d28f7a61b0e4.
func (g GUID) String() string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", g[:4], g[4:6], g[6:8], g[8:10], g[10:])
}
