//go:build !js

package yield

import "io"

func ifDue()                       {}
func reader(r io.Reader) io.Reader { return r }
