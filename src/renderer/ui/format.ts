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
