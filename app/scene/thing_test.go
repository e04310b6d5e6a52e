package scene

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

const yard = `group = [{ name = "cart", position = [2, 0, 0], extras.wheels = 4 }]
	shape = [
		{ name = "crate", type = "box", parent = "cart", position = [0, 0, 2], extras = { loot = "key", weight = 3, to = [1, 2.5, 3] } },
		{ name = "lift", type = "box", position = [-5, 0, 0], keyframes = [{ time = 1, position = [-5, 0, 10] }], repeat = "once" },
	]
	light = [{ name = "lamp", type = "point", parent = "lift" }]
`

func TestTwoPlacesClashNeitherWithEachOtherNorWithTheGame(t *testing.T) {
	r := newRig(t)
	s := r.load("yard.toml", yard)
	first, second := s.Place(asset.Transform{}), s.Place(asset.At(100, 0, 0).Turned(math.Pi, 0))
	second.Time = 1
	assert.Same(t, first.Find("lift"), r.at(-5, 0))
	assert.Same(t, second.Find("lift"), r.at(105, -10))
	assert.Same(t, second.Find("crate"), r.at(98, -2))
	own := r.engine.Add(asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{}, 1)))
	r.tick(func(tick *engine.Tick) {
		for id := range engine.ID(9) {
			tick.Draw(engine.Draw{ID: id, Model: own, Transform: asset.At(50, 0, 0)})
			tick.Light(engine.Light{ID: id})
		}
		hit, ok := tick.Raycast(down(50, 0))
		assert.True(t, ok)
		assert.Nil(t, r.Thing(hit))
	})
	first.Paused = true
	r.ticks(5)
	near(t, mgl32.Vec3{-5, 0, 4}, first.Find("lamp").Transform().Position)

	crate := second.Find("crate")
	second.Remove()
	crate.Move(asset.At(0, 0, 0))
	r.ticks(1)
	assert.Nil(t, r.at(98, -2))
	assert.Nil(t, second.Find("crate"))
	assert.Same(t, first.Find("crate"), r.at(2, 2))
}

func TestAThingCarriesIsIgnoredAndIsReplaced(t *testing.T) {
	r := newRig(t)
	in := r.load("yard.toml", yard).Place(asset.Transform{})
	cart, crate := in.Find("cart"), in.Find("crate")
	r.ticks(1)
	require.NotNil(t, crate.model.placement, "it stands still")
	long := asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{}, 1))
	long.Nodes[0].Transform = asset.At(10, 0, 0)
	own := r.engine.Add(long)
	r.tick(func(tick *engine.Tick) {
		tick.Draw(engine.Draw{ID: 1, Model: own, Parent: cart.ID(tick)})
		hit, _ := tick.Raycast(down(12, 0))
		assert.EqualValues(t, 1, hit.Draw)
		ray := down(2, 2)
		hit, _ = tick.Raycast(ray)
		assert.Same(t, crate, r.Thing(hit))
		ray.Ignore = cart.ID(tick)
		_, ok := tick.Raycast(ray)
		assert.False(t, ok)
	})
	crate.SetModel(own)
	assert.Same(t, crate, r.at(12, 2))
	assert.Nil(t, r.at(2, 2))
}

// Whatever was done to them, things are where their parents' matrices put them, or hidden with them.
func TestChangesInAnyOrder(t *testing.T) {
	const count = 8
	random, r, text := rand.New(rand.NewPCG(1, 2)), newRig(t), ""
	parents, locals, hidden := make([]int, count), make([]asset.Transform, count), make([]bool, count)
	for i := count - 1; i >= 0; i-- { // children come before their parents
		locals[i] = asset.At(float32(int(1)<<i), 0, 0)
		text += fmt.Sprintf("[[shape]]\ntype = 'sphere'\nsides = 4\nsize = 0.01\nname = '%d'\nposition = [%d, 0, 0]\n", i, 1<<i)
		if parents[i] = random.IntN(i+1) - 1; parents[i] >= 0 {
			text += fmt.Sprintf("parent = '%d'\n", parents[i])
		}
	}
	s := r.load("tree.toml", text)
	in := s.Place(asset.Transform{})
	for step := range 200 {
		i, to := random.IntN(count), asset.At(9*random.Float32(), 0, 9*random.Float32()).Turned(random.Float32(), 0)
		switch thing, what := in.Find(fmt.Sprint(i)), random.IntN(20); {
		case what == 0:
			thing.Move(to)
			locals[i] = to
		case what == 1:
			s.Reload()
		case what < 12:
			thing.Teleport(to)
			locals[i] = to
		default:
			hidden[i] = what > 17
			thing.Hide(hidden[i])
		}
		r.ticks(1)
		r.tick(func(tick *engine.Tick) {
			for i := range count {
				m, shown := mgl32.Ident4(), true
				for k := i; k >= 0; k = parents[k] {
					m, shown = locals[k].Matrix().Mul4(m), shown && !hidden[k]
				}
				hits := tick.Overlap(engine.Sphere{Centre: m.Col(3).Vec3(), Radius: 0.01}, nil)
				require.Equal(t, shown, len(hits) == 1, "thing %d in step %d", i, step)
				if shown {
					require.Equal(t, fmt.Sprint(i), r.Thing(hits[0]).Name())
				}
			}
		})
	}
}

func TestExtras(t *testing.T) {
	in := newRig(t).load("yard.toml", yard).Place(asset.Transform{})
	found := slices.Collect(in.With("loot"))
	require.Equal(t, []*Thing{in.Find("crate")}, found)
	assert.Same(t, in.Find("cart"), found[0].Owner("wheels"))
	assert.Nil(t, in.Find("lamp").Owner("wheels").Owner("loot"))
	type crate struct {
		Loot   string
		Mass   float32 `toml:"weight"`
		To     mgl32.Vec3
		Health int
	}
	got := crate{Health: 7}
	require.NoError(t, in.Find("cart").Extras(&got))
	require.NoError(t, found[0].Extras(&got))
	assert.Equal(t, crate{"key", 3, mgl32.Vec3{1, 2.5, 3}, 7}, got)
	assert.Regexp(t, `^yard.toml: the extras of "crate": .*Loot`, found[0].Extras(&struct{ Loot int }{}))
}

func TestAGameLinksNoPartOfTheCommand(t *testing.T) {
	list, err := exec.Command("go", "list", "-deps", ".").CombinedOutput()
	require.NoError(t, err, string(list))
	assert.Contains(t, string(list), "/internal/format/scenefile")
	assert.NotContains(t, string(list), "/internal/cli")
	assert.NotContains(t, string(list), "glfw")
}

func TestAHitThingLeadsToItsOwnInstanceAndChildren(t *testing.T) {
	r := newRig(t)
	s := r.load("yard.toml", yard)
	first, second := s.Place(asset.Transform{}), s.Place(asset.At(100, 0, 0))
	assert.Same(t, first, r.at(2, 2).Instance())
	crate := r.at(102, 2)
	assert.Same(t, second, crate.Instance())

	var names []string
	for child := range second.Root().Children() {
		names = append(names, child.Name())
	}
	assert.ElementsMatch(t, []string{"cart", "lift"}, names, "grandchildren are left out")
	children := slices.Collect(second.Find("cart").Children())
	require.Len(t, children, 1)
	assert.Same(t, crate, children[0])
	assert.Empty(t, slices.Collect(crate.Children()))
}
