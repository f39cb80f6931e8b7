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
  if (bytes < 1024) return `${bytes} B`
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 1024, 'KB'] : [bytes / 2 ** 20, 'MB']
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`
}

export function list(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}`
}
