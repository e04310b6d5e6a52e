package wgsltest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// mostWorkgroupBytes is where Direct3D's FXC begins to take many seconds. Where naga zeroes a workgroup variable it
// does so in one statement, on which FXC's time grows faster than the square of the size.
const mostWorkgroupBytes = 4096

var workgroupVariable = regexp.MustCompile(`var<workgroup>\s*(\w+)\s*:([^;]+);`)

// SmallWorkgroups fails the test unless a source has workgroup variables, and none takes more than 4 KiB.
func SmallWorkgroups(t testing.TB, source wgsl.Source) {
	t.Helper()
	text := comment.ReplaceAllString(source.String(), "")
	variables := workgroupVariable.FindAllStringSubmatch(text, -1)
	if len(variables) == 0 {
		t.Errorf("there is no workgroup variable")
	}
	for _, match := range variables {
		if l, err := module(text).layout(strings.Join(strings.Fields(match[2]), "")); err != nil {
			t.Errorf("%s: %v", match[1], err)
		} else if l.size > mostWorkgroupBytes {
			t.Errorf("the workgroup variable %s takes %d bytes, past the limit of %d", match[1], l.size, mostWorkgroupBytes)
		}
	}
}
