/** A number for people: six digits, and no trailing zeros. */
export function short(value: number): string {
  return String(Number(value.toPrecision(6)));
}

/** A count with its noun. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
}

/** Rows of cells, with each column as wide as its widest, up to a point. */
export function aligned(rows: readonly (readonly string[])[], indent = ''): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, 48));
  }
  return rows.map((row) => `${indent}${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
}
