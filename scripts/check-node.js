/** Stops with one clear line on a Node that the tools refuse. Plain JavaScript, as it runs before anything is installed. */
import { readFileSync } from 'node:fs';

const range = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).engines.node;
const [major, minor] = process.versions.node.split('.').map(Number);

const lines = range.split(' || ').map((part) => {
  const [first, leastMinor] = part.match(/\d+/g).map(Number);
  const open = part.startsWith('>=');
  return {
    fits: major === first ? minor >= leastMinor : open && major > first,
    name: open ? `${first} or later` : `${first} (from ${first}.${leastMinor})`,
  };
});

if (!lines.some(({ fits }) => fits)) {
  const names = lines.map(({ name }) => name);
  const needed = `${names.slice(0, -1).join(', ')}, or ${names[names.length - 1]}`;
  console.error(
    `Surefoot needs Node ${needed}. This is Node ${process.versions.node}. Install one of those and try again.`,
  );
  process.exit(1);
}
