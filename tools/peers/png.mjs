// Pictures as {width, height, rows}, where rows are PNG scanlines: a zero byte, then RGB.
import { crc32, deflateSync, inflateSync } from 'node:zlib';

export function encode({ width, height, rows }) {
  const u32 = (v) => Buffer.from([v >>> 24, v >>> 16, v >>> 8, v]);
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([u32(body.length - 4), body, u32(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', u32(width), u32(height), Buffer.from([8, 2, 0, 0, 0])), chunk('IDAT', deflateSync(rows)), chunk('IEND'),
  ]);
}

// Reads the one kind that sconce and the peers write.
export function decode(file) {
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  if (file[24] !== 8 || file[25] !== 2 || file[28] !== 0) throw new Error('the PNG is not plain 8-bit RGB');
  const parts = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT') parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  const rows = inflateSync(Buffer.concat(parts));
  const stride = 3 * width + 1;
  for (let y = 0; y < height; y++) {
    const predict = FILTERS[rows[y * stride]];
    rows[y * stride] = 0;
    for (let x = 1, i = y * stride + 1; x < stride; x++, i++) {
      rows[i] += predict(x > 3 ? rows[i - 3] : 0, y ? rows[i - stride] : 0, x > 3 && y ? rows[i - stride - 3] : 0);
    }
  }
  return { width, height, rows };
}

function paeth(left, up, corner) {
  const [a, b, c] = [Math.abs(up - corner), Math.abs(left - corner), Math.abs(left + up - 2 * corner)];
  return a <= b && a <= c ? left : b <= c ? up : corner;
}

const FILTERS = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];

// Lays pictures of one size out two to a row, in reading order. A missing one leaves its place black.
export function sheet(pictures) {
  const { width, height } = pictures.find(Boolean);
  const stride = 6 * width + 1;
  const whole = { width: 2 * width, height: Math.ceil(pictures.length / 2) * height };
  whole.rows = Buffer.alloc(stride * whole.height);
  pictures.forEach((picture, i) => {
    for (let y = 0; picture && y < height; y++) {
      const from = y * (3 * width + 1) + 1;
      picture.rows.copy(whole.rows, ((i >> 1) * height + y) * stride + 1 + (i & 1) * 3 * width, from, from + 3 * width);
    }
  });
  return whole;
}
