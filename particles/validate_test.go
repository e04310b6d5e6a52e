package particles_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/particles"
)

// eachNumber visits every float32 under a value, with the way to it.
func eachNumber(v reflect.Value, path string, visit func(reflect.Value, string)) {
	switch v.Kind() {
	case reflect.Float32:
		visit(v, path)
	case reflect.Struct:
		for field, inner := range v.Fields() {
			eachNumber(inner, strings.TrimPrefix(path+"."+field.Name, "."), visit)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			eachNumber(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
	}
}

func TestValidateNamesEveryNumberThatIsNotFinite(t *testing.T) {
	s := sampleSystem()
	eachNumber(reflect.ValueOf(s).Elem(), "", func(v reflect.Value, path string) {
		defer v.SetFloat(v.Float())
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			v.SetFloat(bad)
			var fault *particles.FieldError
			require.ErrorAs(t, s.Validate(), &fault, path)
			assert.True(t, strings.HasPrefix(path, fault.Field), "%s is reported as %s", path, fault.Field)
		}
	})
	assert.NoError(t, s.Validate())
}

func TestValidateRefusesWhatCannotBePlayed(t *testing.T) {
	type emitter = particles.Emitter
	for field, e := range map[string]emitter{
		"Rate":                 {},
		"Loop":                 {Rate: 1, Loop: true},
		"Bursts":               {Bursts: []particles.Burst{{Count: particles.MaxCapacity}, {Count: 1}}},
		"Bursts[0].Count":      {Bursts: []particles.Burst{{}}},
		"Bursts[1].Time":       {Bursts: []particles.Burst{{Time: 2, Count: 1}, {Time: 1, Count: 1}}},
		"Lifetime":             {Rate: 1, Lifetime: particles.Range{Min: 2}},
		"Shape.Kind":           {Rate: 1, Shape: particles.Shape{Kind: 9}},
		"Shape.Radius":         {Rate: 1, Shape: particles.Shape{Radius: 1}},
		"SizeOverLife":         {Rate: 1, SizeOverLife: make(particles.Curve, particles.MaxKeys+1)},
		"SizeOverLife[1].Life": {Rate: 1, SizeOverLife: particles.Curve{{Life: 1}, {Life: 0.5}}},
		"Billboard.Blend":      {Rate: 1, Billboard: particles.Billboard{Blend: 2}},
	} {
		s := particles.System{GUID: particles.GUID{1}, Emitters: []emitter{{Rate: 1}, e}}
		assert.ErrorContains(t, s.Validate(), "Emitters[1]."+field+": ")
	}
	assert.ErrorContains(t, (&particles.System{}).Validate(), "GUID: ")
	assert.ErrorContains(t, (&particles.System{GUID: particles.GUID{1}}).Validate(), "Emitters: ")
}

func TestCurvesAreStraightBetweenKeysAndLevelOutside(t *testing.T) {
	curve := particles.Curve{{Life: 0.25, Value: 2}, {Life: 0.5, Value: 4}, {Life: 0.5, Value: 1}}
	for life, want := range map[float32]float32{0: 2, 0.375: 3, 0.5: 1, 1: 1} {
		assert.Equal(t, want, curve.At(life), "at %v", life)
	}
	assert.EqualValues(t, 4, curve.Max())
	assert.EqualValues(t, 1, particles.Curve{}.Max())
	assert.Equal(t, mgl32.Vec4{0.75, 0.5, 0.375, 0.5}, sampleSystem().Emitters[0].ColorOverLife.At(0.5))
}
