package demo

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestSwarmHasAMillionInstancesOfWhichATenthFly(t *testing.T) {
	still, flying := 0, 0
	for _, thing := range swarm().Things {
		if flock := thing.Flock; flock != nil {
			before, after, later := make([]asset.Transform, flock.Count), make([]asset.Transform, flock.Count), make([]asset.Transform, 7)
			flock.Place(lapSeconds-0.01, 0, before)
			flock.Place(lapSeconds+0.01, 0, after)
			for i := range before {
				if step := after[i].Position.Sub(before[i].Position).Len(); 0 < step && step < 1 {
					flying++
				}
			}
			flock.Place(lapSeconds+0.01, 1037, later)
			assert.Equal(t, after[1037:][:7], later, "it does not matter how the work is shared")
		} else if thing.Model != nil {
			require.NoError(t, thing.Model.Validate())
			for _, node := range thing.Model.Nodes {
				if still += len(node.Copies); node.Copies == nil {
					still++
				}
			}
		}
	}
	assert.Equal(t, []int{900_000, 100_000}, []int{still, flying})
}
