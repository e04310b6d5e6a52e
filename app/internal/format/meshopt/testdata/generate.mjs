// Writes test streams with npm's meshoptimizer 1.3.0, and what its decoder makes of them.
//
//	NODE_PATH=DIR/node_modules node generate.mjs          the files here
//	NODE_PATH=DIR/node_modules node generate.mjs FOLDER   large streams, with its decoder's CPU time for each
//
// A stream is NAME.MODE.FILTER.STRIDE.COUNT.bin, and its output is beside it in NAME.gz.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';

const resolve = createRequire(import.meta.url).resolve;
const { MeshoptEncoder: encoder, MeshoptDecoder: decoder } = await import(resolve('meshoptimizer'));
await Promise.all([encoder.ready, decoder.ready]);

const large = process.argv[2];
const side = large ? 500 : 18, count = side * side;
let seed = 1;
const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
const bytes = a => new Uint8Array(a.buffer, a.byteOffset, a.byteLength);
const unit = v => v.map(x => x / Math.hypot(...v));

function write(name, data, stride, mode, filter = 'NONE', version = 1) {
  const n = data.byteLength / stride, output = new Uint8Array(data.byteLength);
  const stream = mode == 'ATTRIBUTES' ? encoder.encodeVertexBufferLevel(bytes(data), n, stride, 3, version)
    : encoder.encodeGltfBuffer(bytes(data), n, stride, mode);
  const decode = () => decoder.decodeGltfBuffer(output, n, stride, stream, mode, filter);
  decode();
  writeFileSync(`${large ?? '.'}/${name}.${mode}.${filter}.${stride}.${n}.bin`, stream);
  writeFileSync(`${large ?? '.'}/${name}.gz`, gzipSync(output));
  if (!large) return;
  const times = Array.from({ length: 10 }, () => {
    const start = process.cpuUsage();
    for (let i = 0; i < 30; i++) decode();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 30e3;
  });
  console.log(name, Math.min(...times).toFixed(3), 'ms');
}

// A rough ball, in the order that a compressor would give it.
const grid = [];
for (let i = 0; i < count - side; i++) {
  if ((i + 1) % side && random() > 0.02) grid.push(i, i + 1, i + side, i + 1, i + side + 1, i + side);
}
const triangles = Uint32Array.from(grid), [remap] = encoder.reorderMesh(triangles, true, false);
const vertices = Array.from({ length: count }, () => ({ u: 0, v: 0, p: [0, 0, 0], n: [0, 0, 1] }));
remap.forEach((to, from) => {
  const u = from % side / side, v = Math.floor(from / side) / side, ring = Math.sin(3.14 * v);
  const d = [ring * Math.cos(6.28 * u), Math.cos(3.14 * v), ring * Math.sin(6.28 * u)];
  if (to < count) vertices[to] = { u, v, p: d.map(x => x * (0.9 + random() / side)), n: unit(d.map(x => x + random() / 20)) };
});
const each = (Type, f) => Type.from(vertices.flatMap(f));

const positions = each(Int16Array, ({ p }) => [...p.map(x => x * 8191), 0]);
const interleaved = each(Float32Array, ({ p, n, u, v }) => [...p, ...n, u, v]);
const normals = each(Float32Array, ({ n, u }) => [...n, u < 0.5 ? 1 : -1]);
const colors = each(Float32Array, ({ n, u }) => [...n.map(Math.abs), u]);
for (const version of [0, 1]) {
  write(`positions-v${version}`, positions, 8, 'ATTRIBUTES', 'NONE', version);
  write(`floats-v${version}`, interleaved, 32, 'ATTRIBUTES', 'NONE', version);
}
write('normals8', encoder.encodeFilterOct(normals, count, 4, 8), 4, 'ATTRIBUTES', 'OCTAHEDRAL');
write('normals12', encoder.encodeFilterOct(normals, count, 8, 12), 8, 'ATTRIBUTES', 'OCTAHEDRAL');
write('rotations', encoder.encodeFilterQuat(each(Float32Array, ({ n, u }) => unit([...n, 2 * u - 1])), count, 8, 12), 8, 'ATTRIBUTES', 'QUATERNION');
write('exponents', encoder.encodeFilterExp(each(Float32Array, ({ p }) => p), count, 12, 15), 12, 'ATTRIBUTES', 'EXPONENTIAL');
write('colors6', encoder.encodeFilterColor(colors, count, 4, 6), 4, 'ATTRIBUTES', 'COLOR');
write('colors12', encoder.encodeFilterColor(colors, count, 8, 12), 8, 'ATTRIBUTES', 'COLOR');
write('triangles', triangles, 4, 'TRIANGLES');
write('sequence', triangles, 4, 'INDICES');

if (!large) {
  // Each byte changes by more than the last, and sometimes jumps: every width of group, with sentinels.
  const walk = new Uint8Array(256 * 40);
  for (let i = 256; i < walk.length; i++) walk[i] = walk[i - 256] + (random() < i % 7 / 12 ? random() * 256 : random() * (i % 256) / 24);
  for (const version of [0, 1]) write(`wide-v${version}`, walk, 256, 'ATTRIBUTES', 'NONE', version);
  write('shifted', each(Uint32Array, () => [(random() * 256) << 13, 7]), 8, 'ATTRIBUTES');
  write('single', Uint32Array.of(0x01020304), 4, 'ATTRIBUTES');
  // A restart, a strip that counts down, and triangles that share nothing or only vertices.
  const strip = Array.from({ length: 60 }, (_, i) => [900 - i + -(i % 2), 899 - i + i % 2, 898 - i]).flat();
  const soup = Array.from({ length: 600 }, (_, i) => random() * (i < 300 ? 20 : 60000));
  const odd = Uint16Array.from([...triangles.slice(0, 90), ...triangles.slice(0, 90), ...strip, ...soup]);
  write('soup', odd, 2, 'TRIANGLES');
  write('short-sequence', odd, 2, 'INDICES');
  write('far', Uint32Array.from(soup, x => x * 9000), 4, 'TRIANGLES');
}
