/** A key, or an entry under one, that does nothing for one agent. */
export interface VoidKey {
  key: string
  line: number
  cause: 'key' | 'unsupported' | 'front-matter' | 'unseen' | 'manual' | 'setting' | 'table' | 'entry'
  /** What happens. `who` is the agents' names, and `s` is the ending that a verb takes after them. */
  message: (who: string, s: string) => string
  /** Whole sentences that say what to write in its place. */
  remedy: string
  /** The key to write, if its value can stay as it is. */
  rename?: string
  /** The texts that a setting holds. */
  values?: string[]
}
