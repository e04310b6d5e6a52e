package instancing

import (
	"bytes"
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

// replica is a back end that knows only what patches have told it. Like a GPU's buffer, it keeps
// old bytes beyond the array's end.
type replica []byte

func (r *replica) follow(t *testing.T, patch Patch, want []byte) {
	if missing := patch.Count*patch.Stride - len(*r); missing > 0 {
		*r = append(*r, bytes.Repeat([]byte{0xAB}, missing)...)
	}
	inUse := (*r)[:patch.Count*patch.Stride]
	if patch.Writes != nil {
		for first, data := range patch.Writes {
			require.Equal(t, len(data), copy(inUse[first*patch.Stride:], data))
		}
	}
	require.True(t, bytes.Equal(want, inUse))
}

// model edits a scene at random, and keeps what should be in it.
type model struct {
	random    *rand.Rand
	scene     *Scene
	meshes    []MeshID
	handles   []InstanceID
	instances map[InstanceID]Instance
}

func (m *model) edit(t *testing.T, growing bool) {
	transform := mgl32.Translate3D(m.random.Float32(), 0, 0).Mul4(mgl32.Scale3D(float32(m.random.IntN(2)*2-1), 1, 1))
	if m.random.IntN(10) == 0 {
		transform = mgl32.Scale3D(0, 0, m.random.Float32())
	}
	kind := m.random.IntN(10)
	if kind == 0 {
		i := m.random.IntN(len(m.meshes))
		if m.scene.RemoveMesh(m.meshes[i]) == nil {
			mesh := triangle()
			mesh.Indices = make([]uint32, 1+m.random.IntN(9))
			m.meshes[i], _ = m.scene.AddMesh(mesh)
		}
		return
	}
	if len(m.handles) == 0 || kind == 1 || kind > 5 && growing {
		in := Instance{m.meshes[m.random.IntN(len(m.meshes))], m.random.Uint32N(2), m.random.Uint32N(2), transform, m.random.Uint32N(3), [2]uint32{1, 2}, LODID{}}
		h, err := m.scene.Add(in)
		require.NoError(t, err)
		m.handles, m.instances[h] = append(m.handles, h), in
		return
	}
	i := m.random.IntN(len(m.handles))
	h, in := m.handles[i], m.instances[m.handles[i]]
	switch kind {
	case 2:
		in.Transform = transform
		require.NoError(t, m.scene.Move(h, transform))
	case 3:
		in.Layers = m.random.Uint32N(3)
		require.NoError(t, m.scene.SetLayers(h, in.Layers))
	case 4:
		in.Data[0]++
		require.NoError(t, m.scene.SetData(h, in.Data))
	default:
		require.NoError(t, m.scene.Remove(h))
		m.handles = slices.Delete(m.handles, i, i+1)
		delete(m.instances, h)
		return
	}
	m.instances[h] = in
}

// check requires each instance to be a member once, of a batch with its mesh, in a run with its key.
func (m *model) check(t *testing.T, runs []Run) {
	s, members, next := m.scene, slices.Clone(m.scene.batches.members.rows), 0
	seen := map[InstanceID]Instance{}
	for i, run := range runs {
		require.Equal(t, next, run.First)
		next += run.Count
		if i > 0 {
			last := runs[i-1]
			order := map[bool]int{true: 1}
			require.Positive(t, cmp.Or(cmp.Compare(run.Pipeline, last.Pipeline), order[run.Mirrored]-order[last.Mirrored], cmp.Compare(run.Material, last.Material)))
		}
		for _, b := range s.batches.records.rows[run.First:next] {
			require.Positive(t, b.memberCount)
			for _, slot := range members[b.firstMember:][:b.memberCount] {
				h := InstanceID{s.instances.ref(slot.slot())}
				in, err := s.Get(h)
				require.NoError(t, err)
				require.NotContains(t, seen, h)
				seen[h] = in
				at, _ := s.Range(in.Mesh)
				determinant := in.Transform.Det()
				require.True(t, in.Pipeline == run.Pipeline && in.Material == run.Material && (determinant == 0 || determinant < 0 == run.Mirrored))
				require.True(t, at.FirstIndex == b.firstIndex && at.IndexCount == b.indexCount && uint32(at.BaseVertex) == b.baseVertex)
			}
			clear(members[b.firstMember:][:b.memberCount])
		}
	}
	require.Len(t, s.batches.records.rows, next)
	require.Equal(t, m.instances, seen)
	require.Equal(t, len(seen), s.Len())
	require.False(t, slices.ContainsFunc(members, func(slot member) bool { return slot != 0 }), "a gap holds a slot")
}

func TestPatchesKeepABackEndCurrent(t *testing.T) {
	refused := errors.New("refused")
	for seed := range uint64(12) {
		s, mesh := sceneWithMesh(t)
		m := model{rand.New(rand.NewPCG(seed, 1)), s, []MeshID{mesh}, nil, map[InstanceID]Instance{}}
		for range seed % 4 {
			mesh, _ := s.AddMesh(triangle())
			m.meshes = append(m.meshes, mesh)
		}
		var instances, members, batches, bounds replica
		for frame := range 80 {
			for range m.random.IntN(60) {
				m.edit(t, frame/8%2 == 0)
			}
			if m.random.IntN(5) == 0 {
				require.Equal(t, refused, s.Flush(func(Changes) error { return refused }))
				continue
			}
			require.NoError(t, s.Flush(func(c Changes) error {
				instances.follow(t, c.Instances, bytesOf(s.records.rows))
				members.follow(t, c.Members, bytesOf(s.batches.members.rows))
				batches.follow(t, c.Batches, bytesOf(s.batches.records.rows))
				bounds.follow(t, c.Bounds, bytesOf(s.bounds.rows))
				m.check(t, c.Runs)
				return nil
			}))
		}
	}
}
