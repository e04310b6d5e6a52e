package particles_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/particles"
)

// The game names an effect in each tick, and the renderer's pool follows. Here the CPU simulates it.
func ExamplePool() {
	drops := &particles.System{GUID: particles.NewGUID(), Emitters: []particles.Emitter{{
		Rate: 10, Lifetime: particles.Range{Min: 2, Max: 2}, Gravity: mgl32.Vec3{0, -10, 0},
	}}}
	pool, err := particles.NewPool(particles.Config{Slots: 1024})
	check(err)
	check(pool.SetSystem(drops))
	reference := particles.NewReference(pool)

	var clock particles.Clock
	var playing []particles.Effect
	for range 4 {
		playing = clock.Tick(playing[:0], []particles.Command{{System: drops.GUID, ID: 1, Playing: true, Spawning: true}}, 0.25)
		check(pool.Update(playing))
		reference.Simulate()
	}
	first, _ := reference.Particle(pool.Live()[0], 0)
	fmt.Printf("after %.0f s the first drop is at %.1f m\n", first.Age, first.Position.Y())
	// Output: after 1 s the first drop is at -5.0 m
}

func ExampleSystem() {
	sparks := particles.System{GUID: particles.NewGUID(), Name: "sparks", Emitters: []particles.Emitter{{Rate: 50}}}
	var file bytes.Buffer
	check(sparks.Write(&file))
	read, err := particles.ReadSystem(&file)
	check(err)
	fmt.Println(read.Name, read.Emitters[0].Rate)

	read.Emitters[0].Rate = -1
	if bad, ok := errors.AsType[*particles.FieldError](read.Validate()); ok {
		fmt.Println(bad.Field)
	}
	// Output:
	// sparks 50
	// Emitters[0].Rate
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
