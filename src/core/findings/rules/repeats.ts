// The same text in two places.
import type { Source } from '../../preview/types'
import { identityOf } from '../../projects/coverage'
import type { IndexedFile } from '../../projects/types'
import type { SourceFile } from '../../text/source-file'
import { count, number } from '../../text/words'
import type { Audit } from '../audit'
import { hasSubstance, isLocalName, likeness, linesOf, shareIn } from '../texts'
import type { Report } from '../types'

// Pairs grow with the square of the files.
const MAX_COMPARED = 200

/** The tokenizer takes longer to load than a whole check, so this goes by four characters to a token. */
const costOf = (characters: number): string => `roughly ${count(Math.max(1, Math.round(characters / 4)), 'token')}`

export function* doubles(audit: Audit): Iterable<Report> {
  for (const look of audit.looks) {
    const attached = new Set(
      look.guidance.onRead?.segments.flatMap((each) => (each.kind === 'wrapper' ? [] : each.file.path)),
    )
    const isSent = ({ fate, path }: Source): boolean => fate === 'sent' || attached.has(path)
    const sent = look
      .sources()
      .filter(isSent)
      .slice(0, MAX_COMPARED)
      .flatMap((source) => {
        const file = audit.open(source.path)
        return file && hasSubstance(file) ? { source, file } : []
      })
    const common = {
      id: 'sent-twice',
      agent: look.agent.id,
      folder: look.place.cwd,
      title: () => 'The same text is sent twice',
    } as const
    for (const [index, { source, file }] of sent.entries()) {
      const twin = sent.slice(0, index).find((earlier) => likeness(earlier.file, file))
      const subject = audit.concerns(source) ? file : twin && audit.concerns(twin.source) ? twin.file : undefined
      if (twin && subject) {
        const other = subject === file ? twin.file : file
        const how = likeness(file, twin.file) === 'same' ? 'the same text' : 'nearly the same text'
        yield {
          ...common,
          path: subject.path,
          other: other.path,
          cause: 'copy',
          message: (who, s) =>
            `${who} get${s} ${how} from ${audit.show(other.path)} and ${audit.show(subject.path)}, which costs ${costOf(file.text.length * shareIn(file, twin.file))} more each time.`,
          advice: 'Keep the text in one of the two files.',
        }
      } else if (source.times && audit.concerns(source)) {
        const { times } = source
        yield {
          ...common,
          path: file.realPath,
          cause: 'import',
          message: (who, s) =>
            `${who} get${s} ${audit.show(file.realPath)} ${times === 2 ? 'twice' : `${number(times)} times`}, by way of an import, which costs ${costOf(file.text.length * (times - 1))} more each time.`,
          advice: 'Take out an import, or put a link in place of a file that only imports it.',
        }
      }
    }
  }
}

export function* drifts(audit: Audit): Iterable<Report> {
  const { path } = audit.top
  // A local file is meant to differ.
  const compared = audit.guidance.filter(
    (file) => (file.kind === 'guidance' || file.kind === 'rule') && !isLocalName(file.path),
  )
  const byFolder = new Map<string, Map<string, IndexedFile>>()
  for (const file of compared)
    byFolder.set(file.folder, (byFolder.get(file.folder) ?? new Map<string, IndexedFile>()).set(identityOf(file), file))

  for (const group of byFolder.values()) {
    const files = [...group].slice(0, MAX_COMPARED).flatMap(([real, { kind, folder }]) => {
      const file = audit.open(real)
      return file ? { file, kind, folder } : []
    })
    for (const { file, kind, folder } of files) {
      // One tool's rules may well share a pattern.
      const isSibling = (other: SourceFile): boolean =>
        kind === 'rule' && path.dirname(other.path) === path.dirname(file.path)
      const twin = files.find(
        (other) => other.file !== file && !isSibling(other.file) && likeness(file, other.file) === 'near',
      )?.file
      if (!twin) continue
      const theirs = new Set(linesOf(twin))
      const [first] = linesOf(file).filter((line) => !theirs.has(line))
      const differing =
        new Set([...linesOf(file), ...theirs]).size - new Set(linesOf(file).filter((line) => theirs.has(line))).size
      for (const agent of new Set(
        [file, twin].flatMap(({ realPath }) => audit.readersOf(realPath)).map((each) => each.agent),
      )) {
        yield {
          id: 'drift',
          agent,
          path: file.path,
          other: twin.path,
          folder: audit.isPersonal ? undefined : folder,
          line: first === undefined ? 1 : file.lineAt(file.text.indexOf(first)),
          title: () => 'Two copies have drifted apart',
          message: () =>
            `${audit.show(file.path)} and ${audit.show(twin.path)} are near-copies, but differ in ${count(differing, 'line')}.`,
          advice: 'Merge them, and share one file with all agents.',
        }
      }
    }
  }
}
