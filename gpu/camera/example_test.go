package camera_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/camera"
)

func ExampleView() {
	view := camera.View{
		ViewFromWorld: mgl32.LookAt(0, 0, 10, 0, 0, 0, 0, 1, 0),
		ClipFromView:  camera.Perspective(1, 16.0/9, 0.1, float32(math.Inf(1)), camera.Reversed),
	}
	frustum := view.Frustum()
	fmt.Println("ahead:", frustum.TouchesSphere(mgl32.Vec3{}, 1))
	fmt.Println("behind:", frustum.TouchesSphere(mgl32.Vec3{0, 0, 20}, 1))
	fmt.Printf("a depth of 0.01 is %.0f m away\n", view.Distance(0.01))
	// Output:
	// ahead: true
	// behind: false
	// a depth of 0.01 is 10 m away
}
