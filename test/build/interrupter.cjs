// Preloaded into the command line. At its Nth change to the disk, it is killed or finds the disk full.
const fs = require('node:fs');
const { constants } = require('node:os');

const { INTERRUPT_AT, INTERRUPT_BY } = process.env;
let changes = 0;

for (const name of ['writeFileSync', 'renameSync', 'rmSync', 'rmdirSync', 'mkdirSync', 'chmodSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (++changes !== Number(INTERRUPT_AT)) return real(path, ...rest);
    if (name === 'writeFileSync') real(path, rest[0].slice(0, rest[0].length / 2), rest[1]);
    if (INTERRUPT_BY === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', errno: -constants.errno.ENOSPC });
  };
}
