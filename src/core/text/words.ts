// Small helpers for sentences that people read. Backticks mark paths and names.

export function number(value: number): string {
  // Not toLocaleString: loading its data costs more than a whole preview.
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${value === 1 ? noun : plural}`
}

export function list(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1) ?? ''}`
}

export function code(text: string): string {
  return `\`${text}\``
}

export function lineRange({ from, to }: { from: number; to: number }): string {
  return from === to ? `line ${number(from)}` : `lines ${number(from)} to ${number(to)}`
}
