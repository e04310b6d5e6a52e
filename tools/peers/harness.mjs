// What all peers share: the command line, a Dawn device, an offscreen canvas, the timing and the PNG.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { create, globals } from 'webgpu';
import { PNG } from 'pngjs';

const DT = 1 / 60;
const BATCHES = 5;

// Times one peer and prints one JSON line. `setup` loads the scene and returns {frame(dt), report()} or {skipped}.
// It asks for its tunable settings with setting(name, default); `--set name=value` overrides them.
export async function bench(peer, version, setup) {
  const { values: args, positionals: [path] } = parseArgs({
    allowPositionals: true,
    options: {
      size: { type: 'string', default: '1920x1080' },
      frames: { type: 'string' },
      png: { type: 'string' },
      set: { type: 'string', multiple: true, default: [] },
    },
  });
  const [width, height] = args.size.split('x').map(Number);
  if (!path || !(width > 0 && height > 0) || !(Number(args.frames ?? 1) >= 1)) {
    console.error(`usage: node ${peer}.mjs scene.glb [--size WxH] [--frames N] [--png out.png] [--set name=value]...`);
    process.exit(2);
  }
  const overrides = Object.fromEntries(args.set.map((pair) => pair.split('=')));
  const settings = {};
  const setting = (name, value) => (settings[name] = Number(overrides[name] ?? value));

  // Without tiers Dawn offers the GPU's real limits, which raises the peers' light caps.
  const gpu = create(['disable-dawn-features=tiered_adapter_limits']);
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' }, configurable: true });
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('no WebGPU adapter');
  const requiredLimits = {};
  for (const name in adapter.limits) requiredLimits[name] = adapter.limits[name];
  const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features], requiredLimits });
  const fail = (message) => { console.error(`${peer}: ${message}`); process.exit(1); };
  device.addEventListener('uncapturederror', (event) => fail(event.error.message));
  device.lost.then((info) => fail(`device lost: ${info.message}`));

  const canvas = offscreenCanvas(device, width, height);
  const file = readFileSync(path);
  const glb = file.buffer.slice(file.byteOffset, file.byteOffset + file.length);
  const finish = (result) => {
    const { device: name, description } = adapter.info;
    console.log(JSON.stringify({ peer, version, adapter: `${name} (${description})`, scene: basename(path, '.glb'), ...result }));
    process.exit(0);
  };
  const { frame, report, skipped } = await setup({ adapter, device, canvas, glb, facts: readFacts(file), setting });
  if (skipped) finish({ ms_per_frame: null, skipped });

  // Returns the wall time a frame, and the part of it spent inside the peer's frame call.
  async function batch(frames) {
    let cpu = 0;
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
      const before = performance.now();
      frame(DT);
      cpu += performance.now() - before;
      await tick(); // lets buffer-mapping callbacks run, as they would between a browser's frames
    }
    await device.queue.onSubmittedWorkDone();
    return { ms: (performance.now() - start) / frames, cpu: cpu / frames };
  }

  for (let i = 0; i < 5; i++) await batch(1); // compiles the shaders
  if (args.png) writeFileSync(args.png, encode({ width, height, data: await readRGB(device, canvas.texture) })); // always at 5/60 s
  const oneSecond = ({ ms }) => Math.ceil(1000 / ms);
  const warm = await batch(oneSecond(await batch(3)));
  const frames = Number(args.frames ?? Math.max(10, oneSecond(warm)));
  const runs = [];
  for (let i = 0; i < BATCHES; i++) runs.push(await batch(frames));
  if ((await readRGB(device, canvas.texture)).every((byte) => byte === 0)) fail('the last frame is black');
  const median = runs.toSorted((a, b) => a.ms - b.ms)[BATCHES >> 1];
  const round = (ms) => Number(ms.toFixed(3));
  finish({
    size: args.size, frames,
    ms_per_frame: round(median.ms), cpu_ms_per_frame: round(median.cpu), batches: runs.map((run) => round(run.ms)),
    ...(await report()), settings,
  });
}

// Just enough of a canvas for an engine to draw into one texture.
function offscreenCanvas(device, width, height) {
  const context = {
    configure({ format, viewFormats, usage = 0 }) {
      usage |= GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
      canvas.texture = device.createTexture({ size: [width, height], format, viewFormats, usage });
    },
    getCurrentTexture: () => canvas.texture,
  };
  const canvas = Object.assign(new EventTarget(), {
    id: 'canvas', width, height, clientWidth: width, clientHeight: height, style: {},
    getContext: () => context,
    getBoundingClientRect: () => ({ left: 0, top: 0, width, height }),
    setAttribute() {},
  });
  return canvas;
}

const encode = (picture) => PNG.sync.write(picture, { colorType: 2, inputColorType: 2, inputHasAlpha: false });

// Reads a texture back, three bytes to a pixel.
async function readRGB(device, texture) {
  const { width, height, format } = texture;
  const bytesPerRow = Math.ceil(width / 64) * 256;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const pixels = new Uint8Array(buffer.getMappedRange());
  const order = format.startsWith('bgra') ? [2, 1, 0] : [0, 1, 2];
  const data = Buffer.alloc(3 * width * height);
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0; x < width; x++) for (const k of order) data[out++] = pixels[y * bytesPerRow + 4 * x + k];
  }
  buffer.destroy();
  return data;
}

// What a developer would know about the scene when tuning by hand. Assumes scenes.mjs's flat node list.
function readFacts(file) {
  const jsonEnd = 20 + file.readUInt32LE(12);
  const gltf = JSON.parse(file.toString('utf8', 20, jsonEnd));
  const keys = []; // [x, y, z, radius] of each animated node at each of its keyframes
  for (const { channels, samplers } of gltf.animations ?? []) {
    for (const { sampler, target } of channels.filter((channel) => channel.target.path === 'translation')) {
      const { bufferView, count } = gltf.accessors[samplers[sampler].output];
      const start = jsonEnd + 8 + gltf.bufferViews[bufferView].byteOffset;
      const radius = Math.hypot(...gltf.nodes[target.node].scale);
      for (let i = 0; i < count; i++) keys.push([...[0, 4, 8].map((k) => file.readFloatLE(start + 12 * i + k)), radius]);
    }
  }
  const lights = new Map(); // by node name
  for (const node of gltf.nodes) {
    const light = gltf.extensions.KHR_lights_punctual.lights[node.extensions?.KHR_lights_punctual?.light];
    if (!light) continue;
    const [[px, py, pz], [qx, qy, qz, qw]] = [node.translation, node.rotation ?? [0, 0, 0, 1]];
    const axis = [-2 * (qx * qz + qw * qy), -2 * (qy * qz - qw * qx), 2 * (qx * qx + qy * qy) - 1];
    const reaches = ([x, y, z, radius]) => {
      const distance = Math.hypot(x - px, y - py, z - pz);
      if (distance > light.range + radius) return false;
      if (!light.spot || distance < radius) return true;
      const angle = Math.acos(((x - px) * axis[0] + (y - py) * axis[1] + (z - pz) * axis[2]) / distance);
      return angle < light.spot.outerConeAngle + Math.asin(radius / distance);
    };
    lights.set(node.name, { ...light, node, castShadow: light.extras.castShadow, seesMotion: keys.some(reaches) });
  }
  const all = [...lights.values()];
  const instanced = gltf.nodes.flatMap((node) => node.extensions?.EXT_mesh_gpu_instancing?.attributes.TRANSLATION ?? []);
  return {
    lights,
    local: all.filter((light) => light.range).length,
    shadowed: all.filter((light) => light.castShadow).length,
    instances: instanced.reduce((sum, accessor) => sum + gltf.accessors[accessor].count, 0),
  };
}

// Splits instance matrices into the squares of a ground grid, about `perTile` to a square (0: no split).
// The engines cull an instanced mesh only as a whole, so this is how an application gets frustum culling.
export function tiles(matrices, perTile) {
  const count = matrices.length / 16;
  const side = perTile ? Math.round(Math.sqrt(count / perTile)) : 1;
  if (side <= 1) return [matrices];
  let extent = 0;
  for (let i = 0; i < count; i++) extent = Math.max(extent, Math.abs(matrices[16 * i + 12]), Math.abs(matrices[16 * i + 14]));
  const cell = (v) => Math.min(side - 1, Math.floor((0.5 + (0.5 * v) / extent) * side));
  const members = Array.from({ length: side * side }, () => []);
  for (let i = 0; i < count; i++) members[cell(matrices[16 * i + 12]) * side + cell(matrices[16 * i + 14])].push(i);
  return members.filter((list) => list.length).map((list) => {
    const tile = new Float32Array(16 * list.length);
    list.forEach((from, to) => tile.set(matrices.subarray(16 * from, 16 * from + 16), 16 * to));
    return tile;
  });
}
