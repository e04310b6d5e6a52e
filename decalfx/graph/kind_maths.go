package graph

// The kinds that only compute. Where WGSL's own function would give no number, as for a division by 0, they give one.

var a, b = needed("a", 0), needed("b", 0)

var arithmeticKinds = []Kind{
	function("add", "a + b", 0, "$a + $b", a, b),
	function("subtract", "a - b", 0, "$a - $b", a, b),
	function("multiply", "a * b", 0, "$a * $b", a, b),
	function("multiply_add", "a * b + c", 0, "$a * $b + $c", a, b, needed("c", 0)),
	function("divide", "a / b, or 0 where b is 0", 0, "select($a / $b, $T(), $b == $T())", a, b),
	function("modulo", "The remainder of a / b, with the sign of b", 0, "select($a - $b * floor($a / $b), $T(), $b == $T())", a, b),
	function("power", "a to the power of b. Below 0, a counts as 0.", 0, "pow(max($a, $T(1e-30)), $b)", a, b),
	function("square_root", "The square root of a, or 0 if a is negative", 0, "sqrt(max($a, $T()))", a),
	function("exp", "e to the power of a", 0, "exp($a)", a),
	function("log", "The natural logarithm", 0, "log(max($a, $T(1e-30)))", a),
	function("min", "The lesser", 0, "min($a, $b)", a, b),
	function("max", "The greater", 0, "max($a, $b)", a, b),
	function("abs", "a without its sign", 0, "abs($a)", a),
	function("sign", "-1, 0 or 1", 0, "sign($a)", a),
	function("floor", "Rounds down", 0, "floor($a)", a),
	function("round", "Rounds to the nearest", 0, "floor($a + 0.5)", a),
	function("fract", "The fractional part of a", 0, "fract($a)", a),
	function("sin", "The sine of a, in radians", 0, "sin($a)", a),
	function("cos", "The cosine of a, in radians", 0, "cos($a)", a),
	function("one_minus", "1 - a", 0, "1f - $a", a),
	function("clamp", "Keeps a between two bounds, which are 0 and 1 by default", 0, "min(max($a, $low), $high)", a, optional("low", 0, "0f"), optional("high", 0, "1f")),
	function("mix", "Interpolates from a to b as the share goes from 0 to 1", 0, "mix($a, $b, $share)", a, b, optional("share", 0, "0.5f")),
	function("remap", "Maps a from one range to another, without clamping", 0,
		"mix($to_low, $to_high, select(($a - $low) / ($high - $low), $T(), $low == $high))",
		a, optional("low", 0, "0f"), optional("high", 0, "1f"), optional("to_low", 0, "0f"), optional("to_high", 0, "1f")),
	function("smoothstep", "Eases from 0 to 1 as a goes from low to high", 0,
		"smoothstep($T(), $T(1f), select(($a - $low) / ($high - $low), step($low, $a), $low == $high))", a, optional("low", 0, "0f"), optional("high", 0, "1f")),
	function("greater", "1 where a is greater than b, else 0", 0, "$T($a > $b)", a, b),
	function("less", "1 where a is less than b, else 0", 0, "$T($b > $a)", a, b),
	function("choose", "`yes` where the test is above a half, else `no`", 0, "select($no, $yes, $test > $T(0.5))", needed("test", 0), needed("yes", 0), needed("no", 0)),
}

var x, y, z, w = optional("x", 1, "0f"), optional("y", 1, "0f"), optional("z", 1, "0f"), optional("w", 1, "0f")

var vectorKinds = []Kind{
	function("vector2", "Builds a vector. To split one, use a swizzle on a wire.", 2, "vec2f($x, $y)", x, y),
	function("vector3", "Builds a vector", 3, "vec3f($x, $y, $z)", x, y, z),
	function("vector4", "Builds a vector", 4, "vec4f($x, $y, $z, $w)", x, y, z, w),
	function("dot", "The dot product", 1, "graph_sum_$T($a * $b)", a, b),
	function("cross", "The cross product", 3, "cross($a, $b)", needed("a", 3), needed("b", 3)),
	function("length", "The length of a", 1, "length($a)", a),
	function("distance", "The distance from a to b", 1, "length($a - $b)", a, b),
	function("normalize", "a scaled to a length of 1, unless it is zero", 0, "$a / max(length($a), 1e-18)", a),
	function("reflect", "a, mirrored in a plane", 3, "reflect($a, $normal)", needed("a", 3), implied("normal", 3, normal)),
	function("largest", "The largest component of a", 1, "graph_largest_$T($a)", a),
	function("smallest", "The smallest component of a", 1, "-graph_largest_$T(-$a)", a),
	function("rotate", "Turns UVs anticlockwise about a centre", 2, "$centre + graph_rotate($uv - $centre, radians($degrees))",
		implied("uv", 2, decalUV), needed("degrees", 1), optional("centre", 2, "0.5f")),
}

var uv = implied("uv", 2, decalUV)

var colorKinds = []Kind{
	{Name: kindRamp, Doc: "A gradient: interpolates between its `stops`, at the position a", Inputs: []Port{needed("a", 1)}, Outputs: []Port{{Name: "value"}}},
	function("luminance", "How bright a colour looks", 1, "dot($color, vec3f(0.2126, 0.7152, 0.0722))", needed("color", 3)),
	function("hsv", "Converts HSV to a colour. The hue runs from 0 to 1.", 3, "graph_hsv($hue, $saturation, $value)",
		needed("hue", 1), optional("saturation", 1, "1f"), optional("value", 1, "1f")),
	function("linear_gradient", "From 0 at one point to 1 at another", 1, "saturate(dot($uv - $start, $end - $start) / max(dot($end - $start, $end - $start), 1e-18))",
		uv, optional("start", 2, "0f"), optional("end", 2, "vec2f(1f, 0f)")),
	function("radial_gradient", "From 1 at a centre to 0 at a radius", 1, "saturate(1f - length($uv - $centre) / max($radius, 1e-9))",
		uv, optional("centre", 2, "0.5f"), optional("radius", 1, "0.5f")),
	function("angular_gradient", "From 0 to 1 once around a centre", 1, "fract(atan2($uv.y - $centre.y, $uv.x - $centre.x + 1e-18) / 6.2831853)",
		uv, optional("centre", 2, "0.5f")),
}

var point, scale = implied("position", 3, position), optional("scale", 1, "1f")

var patternKinds = []Kind{
	function("noise", "Smooth, from 0 to 1, with features about 1 / scale wide", 1, "decal_noise($position * $scale)", point, scale),
	function("fractal_noise", "Up to 8 octaves of noise, each `share` times as strong as the one before", 1, "graph_fractal($position * $scale, $octaves, $share)",
		point, scale, optional("octaves", 1, "4f"), optional("share", 1, "0.5f")),
	function("random", "Three random numbers from 0 to 1 for each cube of a grid", 3, "decal_hash($position * $scale)", point, scale),
	{Name: "cells", Doc: "Voronoi cells: the distance to the nearest seed, how much farther the next is, and the cell's random number", Inputs: []Port{point, scale}, Outputs: []Port{
		gives("distance", 1, anywhere(cells+".x")), gives("edge", 1, anywhere(cells+".y")), gives("random", 1, anywhere(cells+".z")),
	}},
	function("checker", "Squares of 0 and 1", 1, "2f * fract(0.5 * graph_sum_vec2f(floor($uv * $count)))", uv, optional("count", 2, "8f")),
	function("stripes", "1 for a share of each period of a, and else 0", 1, "f32($share > fract($a * $count))",
		needed("a", 1), optional("count", 1, "8f"), optional("share", 1, "0.5f")),
	function("dots", "1 inside a grid of discs, whose width is a share of their spacing", 1, "f32($share > length(2f * fract($uv * $count) - 1f))",
		uv, optional("count", 2, "8f"), optional("share", 1, "0.5f")),
	function("bricks", "1 on bricks, and 0 on the mortar, which takes a share of each row", 1, "graph_bricks($uv, $count, $share)",
		uv, optional("count", 2, "vec2f(4f, 8f)"), optional("share", 1, "0.1f")),
}

const cells = "graph_cells($position * $scale)"
