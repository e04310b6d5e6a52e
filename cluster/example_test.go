package cluster_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/cluster"
)

func ExampleElement() {
	torch := cluster.Spot(mgl32.Vec3{0, 3, 0}, mgl32.Vec3{0, -1, 0}, 10, math.Pi/4)
	fmt.Println(torch.Kind())
	fmt.Println(torch.Contains(mgl32.Vec3{2, 0, 0}), torch.Contains(mgl32.Vec3{4, 0, 0}))
	// Output:
	// spot light true
	// true false
}
