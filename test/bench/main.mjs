// Prints the tables of docs/performance.md, which describes the options.
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { check, others, peers } from './command-line.mjs';
import { hostile } from './hostile.mjs';
import { busy, marksman, requests, scale } from './server.mjs';

const PARTS = { check, peers, scale, requests, busy, marksman, others, hostile };
const PEERS = ['skillr', 'promptscript', 'marksman'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries([...PEERS, 'shapes', 'largest'].map((name) => [name, { type: 'string' }])),
});
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);
const options = {
  ...Object.fromEntries(PEERS.map((name) => [name, values[name] && resolve(values[name])])),
  shapes: values.shapes?.split(','),
  largest: Number(values.largest ?? 100_000),
};

// Loading certificates can double the start of Node.js, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

console.log(`Node.js ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name](options);
