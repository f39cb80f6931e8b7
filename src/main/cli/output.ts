// A report may quote a file's text or name, and either can hold codes that a terminal would act on.
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu

const escapeCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Text for a terminal, with control characters spelled out. */
export function safe(text: string): string {
  return text.replace(UNSAFE, escapeCode)
}

/** The same, on one line. A runner of GitHub Actions takes `##[` for a command wherever it stands. */
function safeLine(text: string): string {
  return safe(text).replace(/[\n\t]|#(?=#\[)/g, escapeCode)
}

export function printLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${safeLine(line)}\n`).join(''))
}

export function printNote(text: string): void {
  process.stderr.write(`foreword: ${safeLine(text)}\n`)
}

export function printJson(value: unknown): void {
  // JSON has escaped the codes below 32 already.
  const json = JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined)
  process.stdout.write(`${json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|#(?=#\[)/g, escapeCode)}\n`)
}

/** Rows of cells as lines, with each column as wide as its widest cell. */
export function table(rows: readonly (readonly string[])[], indent = ''): string[] {
  const cells = rows.map((row) => row.map(safeLine))
  const widths: number[] = []
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)))
  return cells.map((row) => (indent + row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')).trimEnd())
}
