// What counts as an `@path`.
import type { Passage } from '../../formats/markdown-syntax'

export interface FoundMention {
  /** With `\ ` turned into a space, and any `#` part cut off. */
  target: string
  written: string
  offset: number
  /** Seen only in the raw text of a list item, where it may be code or have markup stuck to it. */
  isRaw: boolean
}

/** A quick test: an `@` where a run of text could begin, before what could begin a path. */
export const MAY_MENTION = /(?:^|[\s*_`>[\])]|\\\W)@[\w.~/-]/

// Foreword's own limits, which keep look-ups cheap. No real path comes near them.
const MAX_PATH_LENGTH = 1024
const MAX_PATH_PARTS = 64

export function* mentionsIn({ text, offset }: Passage, isRaw = false): Iterable<FoundMention> {
  for (const { index, 0: written } of text.matchAll(/(?<!\S)@(?:~\/|[\w./-])(?:\\ |\S)*/g)) {
    const [path = ''] = written.slice(1).split('#', 1)
    if (path.length > MAX_PATH_LENGTH || path.split(/[/\\]/).length > MAX_PATH_PARTS) continue
    const bare = path.replace(/(\.md)[.,;:!?)\]}]+$/i, '$1')
    yield { target: bare.replaceAll('\\ ', ' '), written: `@${bare}`, offset: offset + index, isRaw }
  }
}

export function importLine(relativePath: string): string {
  return `@${/^[\w.-]/.test(relativePath) ? '' : './'}${relativePath.replaceAll(' ', '\\ ')}`
}

const TAKEN =
  ' md txt text rst adoc org tex json yaml yml toml xml csv ini cfg conf config env properties lock log diff patch ' +
  'html htm css scss sass less js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi rb go rs java kt kts scala c h ' +
  'cpp hpp cc cs swift sh bash zsh fish ps1 bat sql graphql gql proto php pl lua r dart ex exs erl clj hs ml gradle cmake '
const REFUSED =
  ' mdx mdc markdown jsonc json5 jsonl tsv svg ipynb mod m prisma nim zig tf hcl nix mk example local template pdf png '

/** What Claude Code was seen to do with an extension, given with its dot. A file that has none is taken. */
export function fileTypeOf(extension: string): 'taken' | 'refused' | 'unknown' {
  const word = ` ${extension.slice(1).toLowerCase()} `
  if (extension.includes(' ')) return 'unknown'
  if (extension === '' || TAKEN.includes(word)) return 'taken'
  return REFUSED.includes(word) ? 'refused' : 'unknown'
}

/** Tells `@docs/gone.md` from `@alice` and `@types/node`. */
export function looksLikePath(target: string): boolean {
  const extension = /(\.[a-z\d]+)[.,;:!?)]*$/i.exec(target)?.[1]
  return /^(~|\.{0,2})\//.test(target) || (extension !== undefined && fileTypeOf(extension) !== 'unknown')
}
