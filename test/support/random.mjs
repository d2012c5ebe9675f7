import fc from 'fast-check';

/** Dice that fall the same way for the same seed. */
export function random(seed) {
  let batches = 0;
  let numbers = [];
  const next = () => {
    if (numbers.length === 0)
      numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed: seed * 100_003 + batches++, numRuns: 512 });
    return numbers.pop() / 2 ** 30;
  };
  const below = (limit) => Math.floor(next() * limit);
  return { below, chance: (share) => next() < share, pick: (choices) => choices[below(choices.length)] };
}
