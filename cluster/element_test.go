package cluster_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/internal/grid"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

type vec = mgl32.Vec3

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

func TestElementsContainTheirPoints(t *testing.T) {
	turned := mgl32.Translate3D(10, 0, 0).Mul4(mgl32.HomogRotate3DZ(math.Pi / 4)).Mul4(mgl32.Scale3D(-4, 1, 1))
	for name, test := range map[string]struct {
		element         cluster.Element
		kind            cluster.Kind
		inside, outside vec
	}{
		"sphere":     {cluster.Point(vec{1, 0, 0}, 5), cluster.PointLight, vec{4, 3.99, 0}, vec{4, 4.01, 0}},
		"no range":   {cluster.Point(vec{}, inf), cluster.PointLight, vec{1e11, 0, 0}, vec{nan, 0, 0}},
		"cone's rim": {cluster.Spot(vec{}, vec{0, 9, 0}, 5, math.Pi/4), cluster.SpotLight, vec{0.99, 1, 0}, vec{1.01, 1, 0}},
		"cone's cap": {cluster.Spot(vec{}, vec{0, 1e-30, 0}, 5, 1), cluster.SpotLight, vec{3, 3.99, 0}, vec{3, 4.01, 0}},
		"wide cone":  {cluster.Spot(vec{}, vec{0, 1, 0}, 5, 3*math.Pi/4), cluster.SpotLight, vec{1.01, -1, 0}, vec{0.99, -1, 0}},
		"whole cone": {cluster.Spot(vec{}, vec{0, 1, 0}, 5, 7), cluster.SpotLight, vec{0, -4, 0}, vec{0, -6, 0}},
		"turned box": {cluster.Box(cluster.ProbeGrid, turned), cluster.ProbeGrid, vec{12, 2, 0}, vec{12, -2, 0}},
		"tiny box": {
			cluster.Box(cluster.ReflectionProbe, mgl32.Scale3D(1e-9, 1e-9, 1e-9)), cluster.ReflectionProbe,
			vec{0.9e-9, 0, 0}, vec{1.1e-9, 0, 0},
		},
	} {
		kind, present := test.element.Kind()
		require.True(t, present, name)
		require.Equal(t, test.kind, kind, name)
		require.True(t, test.element.Contains(test.inside), name)
		require.False(t, test.element.Contains(test.outside), name)
	}
}

func TestNonsenseIsAbsent(t *testing.T) {
	up := vec{0, 1, 0}
	for i, element := range []cluster.Element{
		cluster.Point(vec{nan, 0, 0}, 1), cluster.Point(vec{0, -inf, 0}, inf),
		cluster.Point(vec{}, nan), cluster.Point(vec{}, 0), cluster.Point(vec{}, -1),
		cluster.Spot(vec{}, vec{}, 1, 1), cluster.Spot(vec{}, vec{inf, 0, 0}, 1, 1),
		cluster.Spot(vec{}, up, 1, nan), cluster.Spot(vec{}, up, 1, -1),
		cluster.Box(cluster.ProbeGrid, mgl32.Scale3D(1, 0, 1)), cluster.Box(cluster.ProbeGrid, mgl32.Scale3D(1, nan, 1)),
	} {
		require.Zero(t, element, i)
	}
	_, present := cluster.Element{}.Kind()
	require.False(t, present)
	require.False(t, cluster.Element{}.Contains(vec{}))
	require.PanicsWithValue(t, "cluster: a box is a reflection probe or a probe grid, not a spot light",
		func() { cluster.Box(cluster.SpotLight, mgl32.Ident4()) })
}

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[cluster.Element](t, grid.Passes(), "Element")
	wgsltest.SameLayout[grid.Grid](t, grid.Passes(), "ClusterGrid")
	wgsltest.SmallWorkgroups(t, grid.Passes())
	wgsltest.SameLayout[grid.Tally](t, grid.Passes(), "Tally")
}
