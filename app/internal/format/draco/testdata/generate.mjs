// Writes test streams with npm's draco3dgltf 1.5.9, and what its decoder makes of them.
//
//	NODE_PATH=DIR/node_modules node generate.mjs          the files here
//	NODE_PATH=DIR/node_modules node generate.mjs FOLDER   large streams, with its decoder's CPU time for each
//
// NAME.gz has the indices of NAME.drc, and then each attribute in the order of their ids.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';

const draco = createRequire(import.meta.url)('draco3dgltf');
const E = await draco.createEncoderModule(), D = await draco.createDecoderModule();
const large = process.argv[2];
let seed = 1;
const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;

// A rough torus. Its texture has seams where it closes, and its normals along a crease. Some quads may be left out.
function torus(mesh, side, holes = 0, lift = 0) {
  const bumps = Array.from({ length: side * side }, () => 1 + random() / side);
  const corner = (i, j, creased) => {
    const a = 2 * Math.PI * (i % side) / side, b = 2 * Math.PI * (j % side) / side, r = bumps[i % side * side + j % side];
    const n = [Math.cos(a) * Math.cos(b), Math.sin(b), Math.sin(a) * Math.cos(b)];
    const p = [3 * Math.cos(a) + r * n[0], lift + r * n[1], 3 * Math.sin(a) + r * n[2]];
    return { p, n: creased ? n.map(x => -x) : n, uv: [i / side, j / side], bone: j % side, weight: r - 1 };
  };
  for (let i = 0; i < side; i++) for (let j = 0; j < side; j++) {
    const [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([di, dj]) => corner(i + di, j + dj, i + j < side / 2));
    if (random() >= holes) mesh.push(...random() < 0.8 ? [a, c, b, a, d, c] : [a, d, b, b, d, c]);
  }
  return mesh;
}

// Triangles among a few vertices: flipped, degenerate, and many to an edge.
function soup(vertices, faces) {
  const pool = torus([], 6).slice(0, vertices * 6).filter((_, i) => i % 6 == 0);
  return Array.from({ length: 3 * faces }, () => ({ ...pool[Math.floor(random() * vertices)], uv: [random() < 0.5, random() < 0.1] }));
}

const attributes = {
  position: ['POSITION', 'Float', Float32Array, v => v.p],
  normal: ['NORMAL', 'Float', Float32Array, v => v.n],
  uv: ['TEX_COORD', 'Float', Float32Array, v => v.uv],
  color: ['COLOR', 'UInt8', Uint8Array, v => v.p.map(x => 128 + 30 * x)],
  joints: ['GENERIC', 'UInt16', Uint16Array, v => [v.bone, v.bone + 300, 0, 0]],
  weights: ['GENERIC', 'Float', Float32Array, v => [v.weight, 1 - v.weight, 0, 0]],
  shortPosition: ['POSITION', 'Int16', Int16Array, v => v.p.map(x => 4000 * x)],
  wide: ['GENERIC', 'UInt32', Uint32Array, v => [v.weight * 1e7]],
};

function write(name, corners, names, speed, { bits = [14, 10, 12, 12], cloud, metadata, sequential } = {}) {
  const builder = cloud ? new E.PointCloudBuilder() : new E.MeshBuilder(), mesh = cloud ? new E.PointCloud() : new E.Mesh();
  if (!cloud) builder.AddFacesToMesh(mesh, corners.length / 3, Uint32Array.from(corners.keys()));
  for (const [kind, type, Type, f] of names.map(n => attributes[n])) {
    builder[`Add${type}Attribute`](mesh, E[kind], corners.length, f(corners[0]).length, Type.from(corners.flatMap(f)));
  }
  if (metadata) {
    const entries = new E.Metadata();
    new E.MetadataBuilder().AddStringEntry(entries, 'note', 'long '.repeat(60));
    builder.AddMetadata(mesh, entries);
    builder.SetMetadataForAttribute(mesh, 0, entries);
  }
  const encoder = new E.Encoder(), encoded = new E.DracoInt8Array();
  encoder.SetSpeedOptions(speed, speed);
  if (sequential) encoder.SetEncodingMethod(E.MESH_SEQUENTIAL_ENCODING);
  bits.forEach((n, i) => encoder.SetAttributeQuantization(E[['POSITION', 'NORMAL', 'TEX_COORD', 'GENERIC'][i]], n));
  const length = cloud ? encoder.EncodePointCloudToDracoBuffer(mesh, true, encoded) : encoder.EncodeMeshToDracoBuffer(mesh, encoded);
  const stream = Int8Array.from({ length }, (_, i) => encoded.GetValue(i));
  E.destroy(mesh);
  writeFileSync(`${large ?? '.'}/${name}.drc`, stream);
  const output = cloud ?? decode(stream, names.length);
  writeFileSync(`${large ?? '.'}/${name}.gz`, gzipSync(Buffer.concat(output)));
  if (!large) return output;
  const times = Array.from({ length: 15 }, () => {
    const start = process.cpuUsage();
    decode(stream, names.length);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e3;
  });
  console.log(name, Math.min(...times).toFixed(1), 'ms');
}

function decode(stream, count) {
  const decoder = new D.Decoder(), mesh = new D.Mesh(), parts = [];
  const status = decoder.DecodeArrayToMesh(stream, stream.length, mesh);
  if (!status.ok()) throw new Error(status.error_msg());
  const take = (size, fill) => {
    const at = D._malloc(size);
    fill(size, at);
    parts.push(D.HEAPU8.slice(at, at + size));
    D._free(at);
  };
  take(12 * mesh.num_faces(), (size, at) => decoder.GetTrianglesUInt32Array(mesh, size, at));
  for (let id = 0; id < count; id++) {
    const a = decoder.GetAttributeByUniqueId(mesh, id);
    take(a.byte_stride() * mesh.num_points(), (size, at) => decoder.GetAttributeDataArrayForAllPoints(mesh, a, a.data_type(), size, at));
  }
  D.destroy(mesh);
  D.destroy(decoder);
  return parts;
}

const usual = ['position', 'normal', 'uv'], skinned = [...usual, 'color', 'joints', 'weights'];
if (large) {
  const mesh = torus([], 300, 0.002);
  for (const speed of [0, 3, 5, 7, 10]) write(`speed${speed}`, mesh, usual, speed);
  write('skinned', mesh, skinned, 3);
  write('positions', mesh, ['position'], 3);
} else {
  const pieces = torus(torus([], 8, 0.15), 5, 0, 3);
  // The speed chooses the connectivity's coding, the traversal and the prediction schemes.
  for (const speed of [0, 1, 3, 5, 7]) write(`speed${speed}`, pieces, skinned, speed);
  write('valence', torus([], 24, 0.03), usual, 0, { bits: [8, 6, 8] }); // only from 1,000 faces on
  write('positions', torus([], 12, 0.2), ['position'], 3);
  write('soup', soup(20, 80), usual, 0);
  write('floats', pieces, usual, 3, { bits: [], metadata: true });
  write('integers', pieces, ['uv', 'normal', 'shortPosition', 'wide'], 0);
  write('fine', pieces, usual, 2, { bits: [20, 20, 20] });
  write('coarse', pieces, usual, 2, { bits: [3, 2, 3] });
  write('sequential', torus([], 17), ['position'], 0, { sequential: true });
  // The decoder's glTF build reads no point clouds. This one has the points of the sequential mesh.
  write('cloud', pieces, skinned, 10, { cloud: write('speed10', pieces, skinned, 10).slice(1) });
}
