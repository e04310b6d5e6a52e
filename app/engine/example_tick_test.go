package engine_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
)

// firstFrame renders a game's first tick, 32 pixels a side, with no indirect light.
func firstFrame(e *engine.Engine, game func(*engine.Tick)) (*image.RGBA, engine.Stats) {
	h, err := e.Headless(32, 32, func(t *engine.Tick) error {
		t.GI = engine.GIOff
		game(t)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Release()
	if err := h.RenderStill(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	picture, err := h.Picture()
	if err != nil {
		log.Fatal(err)
	}
	h.Wait()
	return picture, h.Stats()
}

var chalk = asset.NewMaterial(mgl32.Vec3{0.8, 0.8, 0.8}, 1)

// A fence is placed once. Only the posts in view are drawn.
func ExampleEngine_Place() {
	e := engine.New(engine.Config{})
	var posts []asset.Transform
	for x := range 100 {
		posts = append(posts, asset.At(2*float32(x), 0, -10).Scaled(0.5, 2, 0.5))
	}
	e.Place(engine.Still{Model: e.Add(asset.NewModel(asset.Cube(), chalk)), Copies: posts})
	_, stats := firstFrame(e, func(t *engine.Tick) { t.View(engine.View{}) })
	fmt.Println("posts in view:", stats.InstancesDrawn)
	// Output: posts in view: 3
}

// A game can carry on without a model that fails to load.
func ExampleModel() {
	e := engine.New(engine.Config{})
	hero, standIn := e.Load("missing.glb"), e.Add(asset.NewModel(asset.Cube(), chalk))
	firstFrame(e, func(t *engine.Tick) {
		if hero.Err() != nil {
			fmt.Println("using the stand-in")
			hero = standIn
		}
		t.Draw(engine.Draw{ID: 1, Model: hero})
		t.View(engine.View{Transform: asset.At(0, 0, 3)})
	})
	// Output: using the stand-in
}

// A car carries its headlamp, and the camera.
func ExampleTick() {
	e := engine.New(engine.Config{})
	car := e.Add(asset.NewModel(asset.Cube(), chalk))
	beam := asset.Light{Kind: asset.Spot, Color: mgl32.Vec3{1, 1, 1}, Intensity: 50, Range: 20, OuterCone: 0.5, NoShadow: true}
	_, stats := firstFrame(e, func(t *engine.Tick) {
		t.Draw(engine.Draw{ID: 1, Model: car, Transform: asset.At(500, 0, -20*float32(t.Time))})
		t.Light(engine.Light{ID: 1, Parent: 1, Transform: asset.At(0, 0, -0.6), Light: beam})
		t.View(engine.View{ID: 1, Parent: 1, Transform: asset.At(0, 1, 5)})
	})
	fmt.Println(stats.InstancesDrawn, "car,", stats.LightsVisible, "light")
	// Output: 1 car, 1 light
}

// Two players share the screen, and each half has its own label.
func ExampleView() {
	_, stats := firstFrame(engine.New(engine.Config{}), func(t *engine.Tick) {
		for player := range engine.ID(2) {
			t.View(engine.View{ID: 1 + player, Area: engine.Area{X: 0.5 * float32(player), Width: 0.5, Height: 1}})
			t.Text(engine.Text{View: 1 + player, Text: fmt.Sprint(1 + player)})
		}
	})
	fmt.Println("views:", stats.ViewsRendered)
	// Output: views: 2
}

// A ball-shaped projector paints a red spot on a wall.
func ExampleProjector() {
	e := engine.New(engine.Config{})
	e.Place(engine.Still{Model: e.Add(asset.NewModel(asset.Quad(), chalk)), Transform: asset.At(0, 0, -5).Scaled(9, 9, 1)})
	sky := asset.UniformSky(mgl32.Vec3{1, 1, 1})
	spot := decalfx.Projector{Shape: decalfx.Sphere, Source: decalfx.Source{Color: mgl32.Vec4{1, 0, 0, 1}}, Paint: decalfx.Paint{Color: true}}
	picture, _ := firstFrame(e, func(t *engine.Tick) {
		t.Sky = sky
		t.Projector(engine.Projector{ID: 1, Transform: asset.At(0, 0, -5), Projector: spot})
		t.View(engine.View{})
	})
	middle, corner := picture.RGBAAt(16, 16), picture.RGBAAt(0, 0)
	fmt.Println("red in the middle:", middle.R/2 > middle.G, "in the corner:", corner.R/2 > corner.G)
	// Output: red in the middle: true in the corner: false
}

// A particle file is read and added once, and then played by its GUID.
func ExampleParticleEffect() {
	puff, err := particles.ReadSystem(strings.NewReader(`
version = 1
guid = "3b8f1d52-7c0e-4a69-b1d4-5e2a90c7f613"
emitter = [{ bursts = [{ count = 40 }], lifetime = 2, speed = 1 }]`))
	if err != nil {
		log.Fatal(err)
	}
	e := engine.New(engine.Config{})
	if err := e.AddParticles(puff, engine.ParticleAssets{}); err != nil {
		log.Fatal(err)
	}
	_, stats := firstFrame(e, func(t *engine.Tick) {
		t.Particles(engine.ParticleEffect{ID: 1, System: puff.GUID, Transform: asset.At(0, 0, -5), Playing: true, Spawning: true})
		t.View(engine.View{})
	})
	fmt.Println("particles:", stats.ParticlesAlive)
	// Output: particles: 40
}

// A tap that is over before the tick comes still counts.
func ExampleInput() {
	var in engine.Input
	in.Press('D')
	in.Release('D')
	fmt.Println(in.Pressed('D'), in.Axis('A', 'D'))
	// Output: true 1
}
