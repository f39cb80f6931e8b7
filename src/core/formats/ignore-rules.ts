import ignore, { type Ignore } from 'ignore'

/** Each rule becomes a regular expression, and no real ignore file comes near this. */
export const MAX_IGNORE_FILE_LENGTH = 256 * 1024

export type IgnoreMatch = { isIgnored: true; pattern: string } | { isIgnored: false }

/** The patterns of one file in gitignore's syntax. */
export class IgnoreRules {
  private readonly byDepth = new Map<number, Ignore>()
  private readonly rules: Ignore

  constructor(
    text: string,
    private readonly ignoresCase = false,
  ) {
    this.rules = emptyRules(ignoresCase).add(text.replace(/^\uFEFF/, ''))
  }

  /**
   * What the last rule that matches says, if any does. The path is relative to the rules' folder, with `/` between its
   * parts. Rules for its parents play no part, because another file may overrule those: ask about each in turn.
   */
  match(relativePath: string, kind: 'file' | 'folder'): IgnoreMatch | undefined {
    const rules = this.forDepth(relativePath.split('/').length)
    const { ignored, unignored, rule } = rules.test(kind === 'folder' ? `${relativePath}/` : relativePath)
    if (ignored) return { isIgnored: true, pattern: rule?.pattern ?? '' }
    return unignored ? { isIgnored: false } : undefined
  }

  /** The library hides all that lies in an ignored folder, so every shallower folder is brought back. */
  private forDepth(depth: number): Ignore {
    let rules = this.byDepth.get(depth)
    if (!rules) {
      const parents = Array.from({ length: depth - 1 }, (_, above) => `!/${'*/'.repeat(above + 1)}`)
      this.byDepth.set(depth, (rules = emptyRules(this.ignoresCase).add(this.rules).add(parents)))
    }
    return rules
  }
}

function emptyRules(ignorecase: boolean): Ignore {
  // Without `allowRelativePaths`, a folder named `...` throws.
  return ignore({ ignorecase, allowRelativePaths: true })
}
