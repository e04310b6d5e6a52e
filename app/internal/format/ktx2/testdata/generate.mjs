// Writes test files with npm's ktx2-encoder 0.6.0, and what the transcoder in npm's three 0.188.0 makes of them.
//
//	node generate.mjs DIR/node_modules          the files here
//	node generate.mjs DIR/node_modules FOLDER   large files, with the transcoder's CPU time for each
//
// Beside NAME.ktx2, NAME.gz has the RGBA bytes of all its levels.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';

const [modules, large] = process.argv.slice(2), basis = `${modules}/three/examples/jsm/libs/basis`;
const { encodeToKTX2 } = await import(`${modules}/ktx2-encoder/dist/node/index.js`);
const load = new Function('require', '__dirname', `${readFileSync(`${basis}/basis_transcoder.js`)}; return BASIS`);
const transcoder = await load(createRequire(import.meta.url), basis)({ wasmBinary: readFileSync(`${basis}/basis_transcoder.wasm`) });
transcoder.initializeBasis();

const BC7 = 7, RGBA = 13;
function transcode(bytes, format) {
  const file = new transcoder.KTX2File(bytes), levels = [];
  file.startTranscoding();
  for (let level = 0; level < file.getLevels(); level++) {
    levels.push(new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, format)));
    if (!file.transcodeImage(levels[level], level, 0, 0, format, 0, -1, -1)) throw new Error('the transcoder failed');
  }
  file.close();
  file.delete();
  return levels;
}

let seed = 1;
const random = n => (seed = seed * 48271 % 2147483647) % n;
const wave = (x, y) => 128 + 100 * Math.sin(x / 7 + Math.sin(y / 11) * 3) + random(24);
const pictures = {
  waves: (x, y) => y % 64 > 43 ? [200, 40, 10, 255] : [wave(x, y), wave(y, x), (x >> 3 ^ y >> 3) & 1 ? 30 : wave(x / 3, y), 255],
  mist: (x, y) => [wave(x, y), wave(y, x), wave(x / 3, y), wave(y / 2, x)],
  grey: (x, y) => [...Array(3).fill(wave(x, y)), 255],
  // A quarter is yellow bars, and the rest is clear and black.
  fence: x => x % 16 < 4 ? [255, 255, 0, 255] : [0, 0, 0, 0],
  checks: (x, y) => [...Array(3).fill((x + y) % 2 * 255), 255],
};

async function encode(picture, width, height, options) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(pictures[picture](i % width, Math.floor(i / width)), 4 * i);
  return encodeToKTX2(new Uint8Array(1), { imageDecoder: async () => ({ width, height, data }), generateMipmap: true, ...options });
}

function save(name, bytes) {
  writeFileSync(`${large ?? '.'}/${name}.ktx2`, bytes);
  if (!large) return writeFileSync(`${name}.gz`, gzipSync(Buffer.concat(transcode(bytes, RGBA)), { level: 9 }));
  for (const [to, format] of Object.entries({ BC7, RGBA })) {
    const times = Array.from({ length: 12 }, () => {
      const start = process.cpuUsage();
      for (let i = 0; i < 5; i++) transcode(bytes, format);
      const { user, system } = process.cpuUsage(start);
      return (user + system) / 5000;
    });
    console.error(name, to, times.sort((a, b) => a - b)[6].toFixed(2), 'ms');
  }
}

const etc1s = { isUASTC: false, qualityLevel: 128 }, uastc = { isUASTC: true, needSupercompression: true };
const files = large
  ? { 'etc1s': ['waves', 1024, 1024, etc1s], 'etc1s-alpha': ['mist', 1024, 1024, etc1s], 'uastc': ['waves', 1024, 1024, uastc], 'uastc-alpha': ['mist', 1024, 1024, uastc] }
  : {
    'etc1s': ['waves', 48, 64, etc1s], 'etc1s-alpha': ['mist', 32, 20, etc1s], 'etc1s-odd': ['grey', 21, 10, etc1s], 'etc1s-fence': ['fence', 512, 32, etc1s],
    'uastc': ['waves', 24, 48, uastc], 'uastc-odd': ['mist', 13, 18, uastc], 'uastc-fence': ['fence', 512, 32, uastc],
    'uastc-flat': ['checks', 32, 32, { ...uastc, generateMipmap: false }],
  };
for (const [name, recipe] of Object.entries(files)) save(name, await encode(...recipe));

// No picture reaches every mode and pattern of UASTC, so these blocks are random bits after a header: the mode's code,
// its length, the length of the hints, and the pattern's length and count.
if (!large) {
  const modes = [[1, 4], [0x35, 6], [0x1d, 5, 15, 5, 30], [3, 5, 15, 4, 11], [0x13, 5, 15, 5, 30], [0xb, 5], [0x1b, 5], [7, 5, 15, 5, 19], [0x17, 5],
    [0xf, 5, 23, 5, 30], [2, 3], [0, 2], [6, 3], [0x1f, 5], [0xd, 5], [5, 7], [0x15, 6, 23, 5, 30], [0x25, 6], [9, 4]];
  const bytes = Buffer.from(await encode('mist', 120, 76, { isUASTC: true, needSupercompression: false, generateMipmap: false }));
  for (let i = 0; i < 30 * 19; i++) {
    const [code, length, hints = 0, patternBits = 0, patterns = 1] = modes[Math.floor(i / 30)], at = bytes.readUInt32LE(80) + 16 * i;
    for (let j = 0; j < 16; j++) bytes[at + j] = random(256);
    const start = BigInt(length + hints + patternBits), header = BigInt(code) | BigInt(i % patterns) << BigInt(length + hints);
    bytes.writeBigUInt64LE(bytes.readBigUInt64LE(at) >> start << start | header, at);
  }
  save('uastc-modes', new Uint8Array(bytes));
}
