// Codex's arithmetic for its list of skills. A token here is its own estimate: four bytes.
import type { Run } from '../../agent-kit/run'
import { code } from '../../text/words'
import { isByteCount, setting, type Config } from './config'

const MAX_CONFIGURED = 10_000
const USUAL_WINDOW = 272_000
const MAX_WINDOW = 872_000
const WINDOWS = new Map(['gpt-6.2-sol', 'gpt-6.1-sol', 'gpt-6.1-terra'].map((model) => [model, 500_000]))

export interface Line {
  /** Without a description or a line end. */
  bare: string
  description: string
}

export interface Fitted {
  /** What is left of each description. A line that is dropped has none. */
  descriptions: (string | undefined)[]
  listed: number
  codePoints: number
  cost: number
  /** The cost if nothing were cut. */
  needed: number
}

const tokens = (bytes: number): number => Math.ceil(bytes / 4)
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0)

export function budgetOf(run: Run, { all }: Config): number {
  const countAt = (...keys: string[]): number | undefined => {
    const value = setting(all, ...keys)?.value
    return isByteCount(value) ? Number(value) : undefined
  }
  const configured = countAt('skills', 'max_context_tokens')
  if (configured !== undefined) return Math.min(configured, MAX_CONFIGURED)

  const named = setting(all, 'model')?.value
  const model = typeof named === 'string' ? named : undefined
  const own = WINDOWS.get(model ?? '') ?? USUAL_WINDOW
  const window = countAt('model_context_window') ?? own
  if (model !== undefined && window > own) {
    run.warn(`The skill budget follows \`model_context_window\`. Whether ${code(model)} caps that lower is not known.`)
  }
  return Math.floor(Math.min(window, MAX_WINDOW) / 50)
}

/** What the table of aliases adds to the fixed prose, which is free. */
export function tableCost(bytes: number, hasDescriptions: boolean): number {
  return Math.max(0, hasDescriptions ? tokens(bytes + 310) - 113 : tokens(bytes + 296) - 110)
}

export function fit(lines: readonly Line[], budget: number, table: number): Fitted {
  const bare = lines.map((line) => Buffer.byteLength(line.bare) + 1)
  const costWith = (texts: (string | undefined)[]): number =>
    table + sum(texts.map((text, at) => (text === undefined ? 0 : tokens((bare[at] ?? 0) + bytesAdded(text)))))
  const whole = lines.map(({ description }) => description)
  const needed = costWith(whole)
  const spare = budget - costWith(whole.map(() => ''))

  let descriptions: (string | undefined)[] = whole
  if (spare < 0) descriptions = whileTheyFit(bare, budget - table)
  else if (needed > budget) descriptions = dealtOut(whole, bare, spare)
  const kept = descriptions.filter((text) => text !== undefined)
  const codePoints = sum(kept.map((text) => [...text].length))
  return { descriptions, listed: kept.length, codePoints, cost: costWith(descriptions), needed }
}

/** A description brings a space with it. */
function bytesAdded(description: string): number {
  return description === '' ? 0 : Buffer.byteLength(description) + 1
}

function whileTheyFit(bare: number[], room: number): (string | undefined)[] {
  return bare.map((bytes) => {
    if (tokens(bytes) > room) return undefined
    room -= tokens(bytes)
    return ''
  })
}

/** In each round, every description that can grows by one code point. One that cannot never will. */
function dealtOut(descriptions: string[], bare: number[], spare: number): string[] {
  const shares = descriptions.map((text, at) => ({ points: [...text], kept: 0, bytes: bare[at] ?? 0 }))
  function grows(share: (typeof shares)[number]): boolean {
    const next = share.points[share.kept]
    if (next === undefined) return false
    const bytes = share.bytes + Buffer.byteLength(next) + (share.kept === 0 ? 1 : 0)
    const rise = tokens(bytes) - tokens(share.bytes)
    if (rise > spare) return false
    spare -= rise
    share.bytes = bytes
    share.kept++
    return true
  }
  for (let growing = shares; growing.length > 0;) growing = growing.filter(grows)
  return shares.map(({ points, kept }) => points.slice(0, kept).join(''))
}
