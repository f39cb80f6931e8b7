// Answers that are fetched before a screen asks for them, such as while the pointer is on its way to a click.
import type { Outcome } from './answer'

const MAX_KEPT = 3

interface Kept {
  reply: Promise<unknown>
  outcome?: Outcome<unknown>
}

export class AnswersAhead {
  private readonly kept = new Map<string, Kept>()
  private underWay = 0
  private guessed?: string

  constructor(private readonly send: (question: string) => Promise<unknown>) {}

  /** For a question that is about to be asked. */
  ask(question: string): void {
    this.guessed = undefined
    if (this.kept.has(question)) return
    const kept: Kept = { reply: this.send(question) }
    this.kept.set(question, kept)
    for (const old of [...this.kept.keys()].slice(0, -MAX_KEPT)) this.kept.delete(old)
    this.underWay++
    void kept.reply
      .then(
        (value) => (kept.outcome = { question, value }),
        () => this.kept.get(question) === kept && this.kept.delete(question),
      )
      .finally(() => --this.underWay === 0 && this.guessed !== undefined && this.ask(this.guessed))
  }

  /** For one that may be. Only the last guess waits its turn, so that a sweep of the pointer does not hold up a click. */
  guess(question: string): void {
    if (this.underWay === 0) this.ask(question)
    else this.guessed = question
  }

  /** The answer, if it has come. */
  peek(question: string): Outcome<unknown> | undefined {
    return this.kept.get(question)?.outcome
  }

  /** Each reply is given out once, so that asking again gets a new one. */
  take(question: string): Promise<unknown> | undefined {
    const reply = this.kept.get(question)?.reply
    this.kept.delete(question)
    return reply
  }

  /** For when files have changed. It also drops what is still on its way. */
  forget(): void {
    this.kept.clear()
  }
}
