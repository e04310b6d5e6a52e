package material

import (
	"fmt"
	"strings"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// PassedShader gives struct Passed, which has only those of the Varyings that material_surface reads, with passed_of
// and varyings_of to convert. Some drivers carry every output of a vertex stage, whether or not it is read.
func (v Variant) PassedShader(moving, tints bool) wgsl.Source {
	const name = "a material's varyings"
	if v.Hooked() {
		return wgsl.File(name, "alias Passed = Varyings;\nfn passed_of(in: Varyings) -> Passed { return in; }\nfn varyings_of(in: Passed) -> Varyings { return in; }")
	}
	var members, copies strings.Builder
	for i, member := range [...]struct {
		name, kind string
		read       bool
	}{
		{"relative", "vec3f", true}, {"normal", "vec3f", v&smooth != 0}, {"tangent", "vec4f", v&tangents != 0},
		{"uvs", "vec4f", v&(1<<variantMaps-1|tinted) != 0}, {"color", "vec4f", v&colors != 0}, {"moved_by", "vec3f", moving}, {"tint", "vec4f", tints},
	} {
		if !member.read {
			continue
		}
		if member.name == "tint" {
			members.WriteString("@interpolate(flat) ")
		}
		fmt.Fprintf(&members, "@location(%d) %s: %s,\n", i, member.name, member.kind)
		fmt.Fprintf(&copies, "out.%[1]s = in.%[1]s;\n", member.name)
	}
	return wgsl.File(name, fmt.Sprintf(`struct Passed { @builtin(position) clip: vec4f, %s }
fn passed_of(in: Varyings) -> Passed { var out = Passed(); out.clip = in.clip; %[2]s return out; }
fn varyings_of(in: Passed) -> Varyings { var out = Varyings(); out.clip = in.clip; out.tint = vec4f(1.0); %[2]s return out; }`, &members, &copies))
}
