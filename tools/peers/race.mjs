// Runs the peers and sconce on each scene, one after the other, and prints the ratios. race.sh starts it.
// Usage: node race.mjs SCONCE OUTDIR
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';

const [sconce, out] = process.argv.slice(2);
const programs = import.meta.dirname;
const words = (text) => text.trim().split(/[\s,]+/);
const PEERS = ['playcanvas', 'three', 'babylon'];
const size = process.env.SIZE || '1920x1080';
const peers = process.env.PEERS ? words(process.env.PEERS) : PEERS;
const scenes = words(process.env.SCENES || 'lights-250 lights-4k lights-64k shadows-64 instances-100k instances-1m');
const FLAGS = ['--size', size, '--gi', 'off', '--sky', '0,0,0', '--disable', 'post', '--tone-map', 'neutral'];
const PICTURE_SECONDS = 5 / 60; // as in harness.mjs
const LIMIT_MS = 600_000;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

// Returns what a program printed, or null if it failed. The race then goes on, and fails at its end.
function run(what, program, ...args) {
  const { status, signal, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', timeout: LIMIT_MS });
  if (status === 0) return stdout;
  console.error(`${what} failed: ${error?.message ?? (stderr.trim() || signal)}`);
  process.exitCode = 1;
  return null;
}

function time(name, scene, ...command) {
  console.error(`${scene}: ${name}`);
  const printed = run(`${name} on ${scene}`, ...command);
  if (printed === null) return { peer: name, failed: true };
  const result = { peer: name, scene, size, ...JSON.parse(printed.trim().split('\n').at(-1)) };
  appendFileSync(`${out}/results.jsonl`, `${JSON.stringify(result)}\n`);
  return result;
}

const drawsAll = (result) => result.ms_per_frame && !(result.lights_dropped > 0) && !(result.shadows_dropped > 0);
const ms = ({ failed, ms_per_frame }) => (failed ? 'failed' : (ms_per_frame?.toFixed(2) ?? 'not run'));

// Lays pictures of one size out two to a row, in reading order. A missing one leaves its place empty.
function sheet(pictures) {
  const { width, height } = pictures.find(Boolean);
  const whole = new PNG({ width: 2 * width, height: Math.ceil(pictures.length / 2) * height });
  pictures.forEach((picture, i) => picture && PNG.bitblt(picture, whole, 0, 0, width, height, (i & 1) * width, (i >> 1) * height));
  return whole;
}

// Returns the scene's row of the table.
function race(scene) {
  const glb = `${out}/scenes/${scene}.glb`;
  const png = (name) => `${out}/${scene}-${name}.png`;
  const names = ['sconce', ...peers];
  for (const name of names) rmSync(png(name), { force: true });
  const theirs = peers.map((peer) =>
    time(peer, scene, process.execPath, '--max-old-space-size=8192', `${programs}/${peer}.mjs`, glb, '--size', size, '--png', png(peer)));
  const still = time('sconce', scene, sconce, 'bench', glb, '--json', ...FLAGS);
  const orbit = time('sconce --orbit', scene, sconce, 'bench', glb, '--json', '--orbit', ...FLAGS);

  run(`sconce's picture of ${scene}`, sconce, 'render', glb, '-o', png('sconce'), '--time', PICTURE_SECONDS, '--exposure', 0, ...FLAGS);
  const pictures = names.map((name) => existsSync(png(name)) && PNG.sync.read(readFileSync(png(name))));
  if (pictures.some(Boolean)) writeFileSync(`${out}/${scene}.png`, PNG.sync.write(sheet(pictures), { colorType: 2, bgColor: { red: 0, green: 0, blue: 0 } }));

  const [best] = theirs.filter(drawsAll).sort((a, b) => a.ms_per_frame - b.ms_per_frame);
  const ratio = (ours) => (best && ours.ms_per_frame ? `${(best.ms_per_frame / ours.ms_per_frame).toFixed(2)}x` : '-');
  const cell = (result) => (result.ms_per_frame && !drawsAll(result) ? `(${ms(result)})` : ms(result));
  return [scene, ...theirs.map(cell), best?.peer ?? 'none', ms(still), ratio(still), ms(orbit), ratio(orbit)];
}

if (!/^[1-9]\d*x[1-9]\d*$/.test(size)) refuse(`SIZE: "${size}" is not a size such as 1920x1080`);
for (const peer of peers) if (!PEERS.includes(peer)) refuse(`PEERS: "${peer}" is none of ${PEERS.join(', ')}`);
mkdirSync(out, { recursive: true });
const machine = run('sconce info', sconce, 'info');
if (machine === null || run('writing the scenes', process.execPath, `${programs}/scenes.mjs`, `${out}/scenes`, ...scenes) === null) process.exit();
writeFileSync(`${out}/results.jsonl`, '');

const rows = [['scene', ...peers, 'fastest', 'sconce', 'ratio', 'orbiting', 'ratio'], ...scenes.map(race)];
const widths = rows[0].map((_, k) => Math.max(...rows.map((row) => row[k].length)));
const table = `Milliseconds a frame at ${size} on ${machine.match(/^adapter +(.*)/)[1]}.
A ratio is the time of the fastest peer that draws it all, over ours. A time in brackets drops lights or shadows.

${rows.map((row) => row.map((text, k) => (k ? text.padStart(widths[k]) : text.padEnd(widths[k]))).join('  ')).join('\n')}
`;
writeFileSync(`${out}/table.txt`, table);
console.log(`\n${table}\n${out}/SCENE.png shows, in reading order: sconce, ${peers.join(', ')}.`);
