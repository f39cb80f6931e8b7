const whole = new Intl.NumberFormat('en')

export function number(value: number): string {
  return whole.format(value)
}

export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${value === 1 ? noun : plural}`
}

/** A sentence without the backticks that mark its paths, for tooltips and labels. */
export function plain(sentence: string): string {
  return sentence.replaceAll('`', '')
}

/** 412, 3.4k, 120k */
export function compact(value: number): string {
  return value < 1000 ? String(value) : `${(value / 1000).toFixed(value < 99_950 ? 1 : 0)}k`
}

export function size(bytes: number): string {
  return bytes < 1024 ? `${bytes} B` : `${(bytes / 1024).toFixed(bytes < 10_240 ? 1 : 0)} KB`
}

export function list(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}`
}
