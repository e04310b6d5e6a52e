// Writes the benchmark's scenes as self-contained .glb files. Seeded: every run gives the same scenes.
// Usage: node scenes.mjs OUTDIR [NAME...]; with no name, those of the race.
import { mkdirSync, writeFileSync } from 'node:fs';

const { PI, sin, cos, sqrt, hypot, atan2 } = Math;
const times = (n, f) => Array.from({ length: n }, (_, i) => f(i));

let seed; // mulberry32
function rand(lo = 0, hi = 1) {
  seed = (seed + 0x6d2b79f5) | 0;
  let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
  t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
  return lo + ((hi - lo) * ((t ^ (t >>> 14)) >>> 0)) / 2 ** 32;
}

const hue = (h, saturation) => [0, 1, 2].map((k) => 1 - saturation * (0.5 - 0.5 * cos(2 * PI * (h - k / 3))));

// Quaternion: a pitch about X, then a yaw about Y.
function turn(yaw, pitch = 0) {
  const [sy, cy, sp, cp] = [sin(yaw / 2), cos(yaw / 2), sin(pitch / 2), cos(pitch / 2)];
  return [cy * sp, sy * cp, -sy * sp, cy * cp];
}

// Node transform at `from` whose -Z axis points at `to`.
function aim(from, to) {
  const [x, y, z] = to.map((v, k) => v - from[k]);
  return { translation: from, rotation: turn(atan2(-x, -z), atan2(y, hypot(x, z))) };
}

// Shapes are centred on the origin and fit in the unit cube.

// Revolves strips of [radius, y, normal radius, normal y] points, listed bottom to top, about Y.
function lathe(segments, ...strips) {
  const shape = { positions: [], normals: [], indices: [] };
  for (const strip of strips) {
    strip.forEach(([r, y, nr, ny], j) => {
      const row = shape.positions.length / 3;
      for (let i = 0; i < segments; i++) {
        const [s, c] = [sin((2 * PI * i) / segments), cos((2 * PI * i) / segments)];
        shape.positions.push(r * s, y, r * c);
        shape.normals.push(nr * s, ny, nr * c);
        if (j === 0) continue;
        const [a, b] = [row + i, row + ((i + 1) % segments)];
        if (strip[j - 1][0] > 1e-6) shape.indices.push(a - segments, b - segments, b);
        if (r > 1e-6) shape.indices.push(a - segments, b, a);
      }
    });
  }
  return shape;
}

const arc = (steps, from, to, centre, r) =>
  times(steps + 1, (j) => from + ((to - from) * j) / steps).map((a) => [centre + r * cos(a), r * sin(a), cos(a), sin(a)]);

const cylinder = (segments) =>
  lathe(segments, [[0, -0.5, 0, -1], [0.5, -0.5, 0, -1]], [[0.5, -0.5, 1, 0], [0.5, 0.5, 1, 0]], [[0.5, 0.5, 0, 1], [0, 0.5, 0, 1]]);

function cube() {
  const shape = { positions: [], normals: [], indices: [] };
  for (const axis of [0, 1, 2]) {
    const spin = (v) => times(3, (k) => v[(k - axis + 3) % 3]);
    for (const side of [1, -1]) {
      shape.indices.push(...[0, 1, 2, 0, 2, 3].map((i) => i + shape.positions.length / 3));
      for (const [u, v] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
        shape.positions.push(...spin([side / 2, (u * side) / 2, v / 2]));
        shape.normals.push(...spin([side, 0, 0]));
      }
    }
  }
  return shape;
}

const BOX = cube(); // 12 triangles
const PILLAR = cylinder(16); // 64
const BALL = lathe(14, arc(8, -PI / 2, PI / 2, 0, 0.5)); // 196
const RING = lathe(14, arc(7, -PI, PI, 0.35, 0.15)); // 196
const DRUM = cylinder(50); // 200

class Scene {
  nodes = []; meshes = []; materials = []; cameras = []; lights = [];
  channels = []; samplers = []; accessors = []; bufferViews = []; chunks = []; byteLength = 0;

  accessor(values, width, { Type = Float32Array, bounds = false, target } = {}) {
    const data = Type.from(values);
    const accessor = {
      bufferView: this.bufferViews.length,
      componentType: Type === Float32Array ? 5126 : 5123,
      count: data.length / width,
      type: width === 1 ? 'SCALAR' : `VEC${width}`,
    };
    if (bounds) {
      for (const f of ['min', 'max']) accessor[f] = times(width, (k) => Math[f](...data.filter((_, i) => i % width === k)));
    }
    this.bufferViews.push({ buffer: 0, byteOffset: this.byteLength, byteLength: data.byteLength, target });
    this.chunks.push(pad(Buffer.from(data.buffer), 0));
    this.byteLength += this.chunks.at(-1).length;
    return this.accessors.push(accessor) - 1;
  }

  material(color, roughnessFactor, metallicFactor = 0) {
    return this.materials.push({ pbrMetallicRoughness: { baseColorFactor: [...color, 1], roughnessFactor, metallicFactor } }) - 1;
  }

  mesh(shape, ...material) {
    return this.meshIn(shape, this.material(...material));
  }

  meshIn(shape, material) {
    const primitive = {
      attributes: {
        POSITION: this.accessor(shape.positions, 3, { bounds: true, target: 34962 }),
        NORMAL: this.accessor(shape.normals, 3, { target: 34962 }),
      },
      indices: this.accessor(shape.indices, 1, { Type: Uint16Array, target: 34963 }),
      material,
    };
    return this.meshes.push({ primitives: [primitive] }) - 1;
  }

  node(node) {
    return this.nodes.push({ name: `n${this.nodes.length}`, ...node }) - 1;
  }

  instances(mesh, list) {
    const attributes = {
      TRANSLATION: this.accessor(list.flatMap((i) => i.translation), 3),
      ROTATION: this.accessor(list.flatMap((i) => i.rotation ?? [0, 0, 0, 1]), 4),
      SCALE: this.accessor(list.flatMap((i) => i.scale), 3),
    };
    this.node({ mesh, extensions: { EXT_mesh_gpu_instancing: { attributes } } });
  }

  light(transform, light, castShadow) {
    const index = this.lights.push({ ...light, extras: { castShadow } }) - 1;
    this.node({ ...transform, extensions: { KHR_lights_punctual: { light: index } } });
  }

  camera(from, to, znear, zfar) {
    this.cameras.push({ type: 'perspective', perspective: { yfov: PI / 3, aspectRatio: 16 / 9, znear, zfar } });
    this.node({ ...aim(from, to), camera: 0 });
  }

  animate(node, path, input, keys) {
    const output = this.accessor(keys.flat(), keys[0].length);
    this.channels.push({ sampler: this.samplers.push({ input, output, interpolation: 'LINEAR' }) - 1, target: { node, path } });
  }

  glb() {
    const { nodes, meshes, materials, cameras, lights, channels, samplers, accessors, bufferViews, byteLength } = this;
    const extensionsUsed = ['KHR_lights_punctual', 'EXT_mesh_gpu_instancing'];
    const json = pad(Buffer.from(JSON.stringify({
      asset: { version: '2.0', generator: 'scenes.mjs' },
      extensionsUsed, extensions: { KHR_lights_punctual: { lights } },
      scene: 0, scenes: [{ nodes: nodes.map((_, i) => i) }],
      nodes, meshes, materials, cameras, accessors, bufferViews, buffers: [{ byteLength }],
      animations: channels.length ? [{ name: 'move', channels, samplers }] : undefined,
    })), 0x20);
    const u32 = (...v) => Buffer.from(Uint32Array.from(v).buffer);
    return Buffer.concat([
      u32(0x46546c67, 2, 28 + json.length + byteLength),
      u32(json.length, 0x4e4f534a), json,
      u32(byteLength, 0x004e4942), ...this.chunks,
    ]);
  }
}

const pad = (buffer, fill) => Buffer.concat([buffer, Buffer.alloc(-buffer.length & 3, fill)]);

// An object standing on the ground at a random angle.
const standing = (x, z, w, h, d = w) => ({ translation: [x, h / 2, z], rotation: turn(rand(0, 2 * PI)), scale: [w, h, d] });

// A closed 96 x 8 x 96 m hall of 576 pillars, its volume filled evenly with unshadowed point lights.
function lights(s, count, range) {
  s.camera([1, 4.5, 41], [-8, 0.5, 0], 0.5, 120);
  s.instances(s.mesh(BOX, [0.6, 0.6, 0.6], 0.5), [
    ...[-0.5, 8.5].map((y) => ({ translation: [0, y, 0], scale: [98, 1, 98] })),
    ...[-48.5, 48.5].map((x) => ({ translation: [x, 4, 0], scale: [1, 8, 96] })),
    ...[-48.5, 48.5].map((z) => ({ translation: [0, 4, z], scale: [96, 8, 1] })),
  ]);
  const grid = times(576, (i) => [(i % 24) * 4 - 46, Math.floor(i / 24) * 4 - 46]);
  s.instances(s.mesh(PILLAR, [0.7, 0.66, 0.6], 0.4), grid.map(([x, z]) => standing(x, z, 0.5, 8)));
  s.instances(s.mesh(BOX, [0.8, 0.6, 0.3], 0.35, 1), grid.map(([x, z]) => ({ translation: [x, 0.25, z], scale: [0.9, 0.5, 0.9] })));
  const intensity = (1.2 * 96 * 8 * 96) / (count * range); // the same brightness at every count
  for (let i = 0; i < count; i++) {
    const translation = [rand(-47.8, 47.8), rand(0.2, 7.8), rand(-47.8, 47.8)];
    s.light({ translation }, { type: 'point', color: hue(rand(), 1), intensity, range }, false);
  }
}

// 48 spot and 16 point lights, all shadowed and all in view, over 2,000 static and 100 moving objects.
function shadows(s) {
  s.camera([0, 36, 38], [0, 0, 7], 1, 200);
  s.node({ mesh: s.mesh(BOX, [0.6, 0.6, 0.6], 0.7), translation: [0, -0.5, 0], scale: [240, 1, 240] });
  [BOX, PILLAR, BALL, RING].forEach((shape, k) => {
    const [width, height] = shape === PILLAR ? [0.5, 2.4] : [1, 1];
    s.instances(s.mesh(shape, hue(k / 4, 0.5).map((c) => 0.8 * c), 0.3 + 0.15 * k), times(500, () => {
      const size = rand(0.6, 1.2);
      return standing(rand(-44, 44), rand(-34, 30), size * width, size * height);
    }));
  });
  for (let i = 0; i < 64; i++) {
    const [col, row] = [i % 8, i >> 3];
    const [x, z] = [col * 10 - 35 + rand(-1, 1), row * 7 - 27 + rand(-1, 1)];
    const color = hue(rand(), 0.7);
    if (col % 2 === (row >> 1) % 2 && row % 2 === 1) {
      s.light({ translation: [x, 4, z] }, { type: 'point', color, intensity: 40, range: 12 }, true);
    } else {
      const spot = { innerConeAngle: 0.55, outerConeAngle: 0.75 };
      s.light(aim([x, 7, z], [x + rand(-3, 3), 0, z + rand(-3, 3)]), { type: 'spot', color, intensity: 100, range: 16, spot }, true);
    }
  }
  // The movers circle in the near left corner, once every 4 seconds.
  const mesh = s.mesh(BOX, [0.9, 0.1, 0.1], 0.4);
  const input = s.accessor(times(17, (k) => k / 4), 1, { bounds: true });
  for (let i = 0; i < 100; i++) {
    const [x, y, z, phase] = [rand(-34, -22), rand(1.5, 3), rand(12, 22), rand(0, 2 * PI)];
    const angles = times(17, (k) => phase + (k * PI) / 8);
    const path = angles.map((a) => [x + cos(a), y, z + sin(a)]);
    const spin = angles.map((a) => turn(a));
    const node = s.node({ mesh, translation: path[0], rotation: spin[0], scale: [0.5, 0.5, 0.5] });
    s.animate(node, 'translation', input, path);
    s.animate(node, 'rotation', input, spin);
  }
}

// A square field with one ~200-triangle object to 4 square metres and tall walls, seen from its centre.
function instances(s, count) {
  const half = sqrt(count);
  s.camera([0, 12, 0], [0, 0, -50], 1, 1.5 * half);
  s.light(aim([0, 0, 0], [-0.5, -0.7, -0.5]), { type: 'directional', color: [1, 0.96, 0.9], intensity: 3 }, false);
  s.node({ mesh: s.mesh(BOX, [0.25, 0.3, 0.2], 0.9), translation: [0, -0.5, 0], scale: [2 * half, 1, 2 * half] });
  [[BALL, 0.4], [RING, 0.3], [DRUM, 0.3]].forEach(([shape, share], k) => {
    s.instances(s.mesh(shape, hue(k / 3, 0.8).map((c) => 0.8 * c), 0.3 + 0.2 * k), times(Math.round(count * share), () => {
      const size = rand(0.6, 1.4);
      return standing(rand(-half, half), rand(-half, half), size, size);
    }));
  });
  const walls = [];
  while (walls.length < count / 1000) {
    const [x, z] = [rand(-half, half), rand(-half, half)];
    if (hypot(x, z) > 70) walls.push(standing(x, z, rand(25, 45), rand(25, 50), 8));
  }
  s.instances(s.mesh(BOX, [0.55, 0.55, 0.6], 0.8), walls);
}

// A field of vases, no two of the same mesh, all in view: work for the CPU, not for the rasteriser.
function meshes(s, count, materialCount) {
  const side = Math.ceil(sqrt(count));
  s.camera([0, 1.2 * side, 1.7 * side], [0, 0, 0.25 * side], 1, 5 * side);
  s.light(aim([0, 0, 0], [-0.5, -0.7, -0.5]), { type: 'directional', color: [1, 0.96, 0.9], intensity: 3 }, false);
  const materials = times(materialCount, (i) => s.material(hue(i / materialCount, 0.8).map((c) => 0.8 * c), rand(0.3, 0.9)));
  for (let i = 0; i < count; i++) {
    const radii = [0, ...times(4, () => rand(0.15, 0.5)), 0];
    const profile = radii.map((r, j) => {
      const flare = (radii[j + 1] ?? 0) - (radii[j - 1] ?? 0);
      const rise = r ? 0.4 : 0;
      return [r, j / 5 - 0.5, rise / hypot(rise, flare), -flare / hypot(rise, flare)];
    });
    const mesh = s.meshIn(lathe(8, profile), materials[Math.floor(rand(0, materialCount))]);
    s.node({ mesh, ...standing(2 * (i % side) - side + 1, 2 * Math.floor(i / side) - side + 1, 1.6, rand(1.5, 3)) });
  }
}

const RACE = {
  'lights-250': (s) => lights(s, 250, 15),
  'lights-4k': (s) => lights(s, 4000, 4.9),
  'lights-64k': (s) => lights(s, 64000, 1.9),
  'shadows-64': shadows,
  'instances-100k': (s) => instances(s, 100_000),
  'instances-1m': (s) => instances(s, 1_000_000),
};
const SCENES = { ...RACE, 'meshes-10k': (s) => meshes(s, 10_000, 100) };

const [dir, ...names] = process.argv.slice(2);
if (!dir || names.some((name) => !SCENES[name])) {
  console.error(`usage: node scenes.mjs OUTDIR [${Object.keys(SCENES).join(' ')}]`);
  process.exit(2);
}
mkdirSync(dir, { recursive: true });
for (const name of names.length ? names : Object.keys(RACE)) {
  seed = 1;
  const scene = new Scene();
  SCENES[name](scene);
  writeFileSync(`${dir}/${name}.glb`, scene.glb());
}
