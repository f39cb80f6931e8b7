import type { Mark } from './edit-effect'

const DATE = String.raw`\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* (?:\d\d?, )?\d{4}`
const TICKET = String.raw`#\d+|(?!UTF|SHA|ISO|RFC|AES|GPT)[A-Z]{2,10}-\d+`
// A date or a number alone may be a lasting fact. These words say that it is not.
const PASSING = /\b(updated|today|as of|current(ly)?|working on|in progress|this (week|sprint)|generated)\b/i
const MAX_HINTS = 20

/** Quiet advice on a guidance file's text. `replacesPrompt` is for a file that stands in for the system prompt. */
export function hintsFor(text: string, replacesPrompt: boolean): Mark[] {
  const hints: Mark[] = []
  if (replacesPrompt) {
    const advice = 'replaces the agent’s built-in prompt, safety rules too; APPEND_SYSTEM.md adds to it'
    hints.push({ from: 0, to: 0, tone: 'quiet', text: advice })
  }
  for (const { index: from, 0: match } of text.matchAll(new RegExp(String.raw`(?<!\w)(?:${DATE}|${TICKET})\b`, 'g'))) {
    if (!PASSING.test(text.slice(Math.max(0, from - 80), from).replace(/^[^]*\n/, ''))) continue
    const advice = 'text that keeps changing defeats prompt caching'
    if (hints.push({ from, to: from + match.length, tone: 'quiet', text: advice }) === MAX_HINTS) break
  }
  return hints
}
