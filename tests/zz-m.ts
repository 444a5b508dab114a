import { PNG } from 'pngjs';
import { writeFileSync, readFileSync } from 'node:fs';
const n = ['hang', 'crawl', 'swim', 'wallClimb', 'glide'],
  p = new PNG({ width: 1280, height: 1080 });
n.forEach((k, i) => {
  const s = PNG.sync.read(readFileSync(`/tmp/moves-py/${k}.png`));
  for (let y = 0; y < 360; y++)
    for (let x = 0; x < 640; x++) {
      const o = (y * 2 * 1280 + x * 2) * 4;
      p.data.set(s.data.subarray(o, o + 4), (((i >> 1) * 360 + y) * 1280 + (i & 1) * 640 + x) * 4);
    }
});
writeFileSync('/tmp/moves-py/sheet.png', PNG.sync.write(p));
