package shadowatlas

import (
	"flag"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// The same cases every run, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestAWordRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tile := Tile{
			Half: Half(rapid.IntRange(0, 1).Draw(t, "half")), Size: cell << rapid.IntRange(0, 8).Draw(t, "size"),
			X: cell * rapid.IntRange(0, 255).Draw(t, "x"), Y: cell * rapid.IntRange(0, 255).Draw(t, "y"),
		}
		lens, strength := rapid.Uint8Max(lenses).Draw(t, "lens"), float32(rapid.IntRange(1, strengths).Draw(t, "strength"))/strengths
		word := pack(tile, lens, strength)
		require.Equal(t, tile, word.Tile())
		require.Equal(t, strength, word.Strength())
		require.Equal(t, lens, uint8(word>>21&63))
	})
}

// ledger follows what each word's tile holds, from the plans alone.
type ledger struct {
	words map[int]Word
	// drawn has the faces that have been wholly drawn and not drawn over, with the origin of the last draw.
	drawn [2]map[image.Rectangle]mgl32.Vec3
}

func (l *ledger) follow(t *rapid.T, p *Planner, plan *Plan) {
	require.True(t, slices.IsSortedFunc(plan.Draws, func(a, b Draw) int { return int(a.Half) - int(b.Half) }))
	for _, d := range plan.Draws {
		require.True(t, d.Scissor.In(d.Viewport) && d.Viewport.In(image.Rect(0, 0, p.config.Size, p.config.height(d.Half))))
		if d.Restore {
			require.Equal(t, d.Origin, l.drawn[Static][d.Viewport.Add(d.From)], "restored from another light")
		}
		if d.Scissor != d.Viewport {
			require.Equal(t, d.Origin, l.drawn[d.Half][d.Viewport], "patched another light's face")
		}
		for face := range l.drawn[d.Half] {
			if face.Overlaps(d.Viewport) {
				delete(l.drawn[d.Half], face)
			}
		}
		l.drawn[d.Half][d.Viewport] = d.Origin
	}
	for _, index := range plan.Changed {
		l.words[index] = p.Word(index)
	}
}

func TestNoLightReadsAnothersTile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := Config{Size: 1024, StaticShare: float32(rapid.IntRange(1, 7).Draw(t, "share")) / 8, Budget: rapid.SampledFrom([]int{0, 0, 7}).Draw(t, "budget")}
		p, frame := planner(t, config), overview()
		book := ledger{map[int]Word{}, [2]map[image.Rectangle]mgl32.Vec3{{}, {}}}
		number := func(name string, most int) float32 { return float32(rapid.IntRange(1, most).Draw(t, name)) }
		for range 25 {
			frame.MoversChanged, frame.StillsChanged = nil, nil
			switch first := int(number("first", 60)); rapid.IntRange(0, 6).Draw(t, "edit") {
			case 0, 1:
				lamp := Lamp{Range: number("range", 40), OuterCone: number("cone", 15) / 10, Intensity: number("intensity", 99), Moving: rapid.Bool().Draw(t, "moving")}
				lamp.Direction, lamp.Position[2] = down.Mul(number("spot", 2)-1), number("z", 9)
				for i := range int(number("count", 30)) {
					lamp.Position[0] = float32(first + i) // which tells the lamps apart
					p.SetLamp(first+i, lamp)
				}
			case 2:
				for i := range int(number("count", 20)) {
					p.RemoveLamp(first + i)
				}
			case 3:
				p.SetSun(first%2, mgl32.Vec3{1, -number("sun", 3), 0}.Mul(number("on", 2)-1))
			case 4:
				frame.Views = slices.Concat(looking(mgl32.Vec3{float32(first), 5, number("eye", 90)}, mgl32.Vec3{}), overview().Views)[:first%3]
				for i := range frame.Views {
					frame.Views[i].ID = uint64(i)
				}
			case 5:
				frame.MoversChanged = slices.Concat(frame.Movers, crate(float32(first), -0.5, 3))
				frame.Movers = crate(float32(first), -0.5, 3)
			case 6:
				frame.StillsChanged = crate(float32(first), -0.5, 3)
			}
			plan := p.Plan(frame)
			book.follow(t, p, plan)
			require.True(t, config.Budget == 0 || len(plan.Draws) <= config.Budget)
			var tiles []Tile
			for index, word := range book.words {
				require.Equal(t, p.Word(index), word, "a change was not listed")
				for face := 0; word != 0 && face < len(p.lamp(index).faces); face++ {
					origin := book.drawn[word.Tile().Half][p.lamp(index).layout.viewport(word.Tile(), face)]
					require.Equal(t, float32(index), origin[0])
				}
				tiles = append(tiles, word.Tile())
			}
			for _, sun := range slices.Concat(plan.Suns...) {
				tiles = append(tiles, sun.Word.Tile())
			}
			for i, tile := range tiles {
				require.False(t, slices.ContainsFunc(tiles[:i], func(other Tile) bool { return other.Half == tile.Half && area(other).Overlaps(area(tile)) }))
			}
		}

		// Whatever came before, it settles, and then frees all.
		frame.MoversChanged, frame.StillsChanged = nil, nil
		for plans := 0; len(p.Plan(frame).Draws) > 0; plans++ {
			require.Less(t, plans, 200)
		}
		p.lampsChanged = true
		require.Empty(t, p.Plan(frame).Draws)
		for index := range 100 {
			p.RemoveLamp(index)
		}
		require.Equal(t, Stats{}, p.Plan(Frame{Scene: field}).Stats)
		for _, h := range p.halves {
			for range h.capacity / h.largest / h.largest {
				require.True(t, h.take(&slot{}, h.largest))
			}
		}
	})
}
