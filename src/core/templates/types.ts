export type Purpose = 'personal' | 'project' | 'package' | 'local' | 'rule' | 'skill' | 'sub-agent' | 'output-style'

export interface Template {
  id: string
  title: string
  about: string
  purpose: Purpose | 'section'
  body: string
  /** What a `.toml` file gets instead. */
  tomlBody?: string
  isOwn?: boolean
}

/**
 * `text` is exactly what is inserted. A field is a range of it (often empty, or a value that was filled in) to tab
 * through, in order; its hint is only drawn.
 */
export interface Filled {
  text: string
  fields: { from: number; to: number; hint: string }[]
}
