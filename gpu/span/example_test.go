package span_test

import (
	"fmt"

	"github.com/sconce3d/sconce/gpu/span"
)

func Example() {
	var vertices span.Allocator
	cube, ball := vertices.Take(24), vertices.Take(500)
	vertices.Free(cube)
	fmt.Println(ball, vertices.Take(4), vertices.End())
	// Output: {24 500} {0 4} 524
}
