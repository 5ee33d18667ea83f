const letters = ['X', 'Y', 'Z'];
const moving = letters
  .flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)))
  .filter(([a, b, c]) => a !== b && b !== c);

/** The 24 Euler orders. */
export const orders = [...moving, ...moving.map((order) => order.toLowerCase())];
