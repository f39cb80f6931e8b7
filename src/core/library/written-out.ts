// Personal rules go to agents that have no imports, and to folders from which a relative one leads nowhere.
import { editorText } from '../changes/edited-text'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { expandHome } from '../disk/paths'
import { secretsOf } from '../findings/secrets'
import { isMisencoded, MAX_SCANNED_LENGTH } from '../findings/texts'
import { CODE_OR_MENTION } from '../projects/imports'
import { code } from '../text/words'
import { markedIn, tidied } from './markers'

const MAX_IMPORTS = 200
// A library may be a team's, and must not have a key copied into what is sent to a model.
const TEXT_FILE = /\.(?:md|markdown|mdc|txt)$/i

interface Reading {
  files: Files
  home: string
  /** Real paths whose text the agent has from elsewhere. */
  had: readonly string[]
  /** Gets a sentence for each import that stays as it is. */
  notes: string[]
}

/** An import that is alone on its line gives way to the file's text. For one in a sentence, that comes at the end. */
export function withImportsWrittenOut(
  { files, home, had, notes }: Reading,
  real: string,
  written: string,
): { text: string; imports: string[] } {
  const { path } = files
  const imports: string[] = []

  /** Empty if it has been written out already, and undefined if it cannot be. */
  function textOf(importer: string, name: string): string | undefined {
    // On Windows, even a look at `//host/share` makes a connection.
    if (name.length > 4096 || /^[/\\]{2}/.test(name)) return undefined
    const file = files.open(path.resolve(path.dirname(importer), expandHome(path, home, name)))
    const left = (why: string): undefined =>
      void notes.push(`${code(`@${name}`)} in ${code(path.basename(importer))} is not written out, because ${why}.`)
    if (file instanceof Failure) return TEXT_FILE.test(name) ? left('it leads to no file that can be read') : undefined
    if ([real, ...had, ...imports].includes(file.realPath)) return ''
    if (!TEXT_FILE.test(file.realPath)) return left('only Markdown and text files can be')
    if (isMisencoded(file)) return left('it is not saved as UTF-8')
    const text = editorText({ kind: 'file', bytes: file.bytes })
    if (secretsOf(text.slice(0, MAX_SCANNED_LENGTH)).length > 0) return left('it holds what looks like a secret')
    // Such as an agent's own file, which would bring the rules into themselves.
    if (markedIn(text).length > 0) return left('it holds the markers of a section')
    if (imports.length === MAX_IMPORTS) return left(`there are more than ${MAX_IMPORTS} imports`)
    imports.push(file.realPath)
    return tidied(expanded(file.realPath, text)).slice(0, -1)
  }

  function expanded(importer: string, text: string): string {
    const later: string[] = []
    const own = text.replace(CODE_OR_MENTION, (whole, _fence, mention: string | undefined, at: number) => {
      const name = mention?.replace(/[.,;:!?)\]}]{1,8}$/, '').replaceAll('\\ ', ' ')
      const imported = name ? textOf(importer, name) : undefined
      if (imported === undefined) return whole
      const end = at + whole.length
      if ((text[at - 1] ?? '\n') === '\n' && /^[ \t]*(?:\n|$)/.test(text.slice(end, end + 80))) return imported
      if (imported) later.push(`${imported}\n`)
      return whole.slice(1)
    })
    return [tidied(own), ...later].join('\n')
  }

  return { text: expanded(real, written), imports }
}
