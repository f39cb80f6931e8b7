// Puts a shared section in one project.
import type { Task } from '../base/task'
import { editorText } from '../changes/edited-text'
import { isIgnoredByGit } from '../changes/moved-text'
import { skipping, type Plan } from '../changes/plan'
import type { Write } from '../disk/contents'
import type { Audit } from '../findings/audit'
import { isLocalName } from '../findings/texts'
import { fewestFiles, hasHeadingOf, waysIn } from '../fixes/add-section'
import { editing, leftAlone, obstacleTo, projectName } from '../fixes/bulk-files'
import { identityOf } from '../preview/arrival'
import { code } from '../text/words'
import { adopted, appended, verbatimIn } from './adopt'
import { copiesIn } from './copies'
import type { Usable } from './folder'
import { asFile, keyOf, markedAs, markedIn } from './markers'

/** `sources` are the library's own files, which a project may hold. */
export function* addingShared(audit: Audit, section: Usable, sources: ReadonlySet<string>): Task<Plan> {
  const { files } = audit.top
  const name = code(section.name)
  const ways = waysIn(audit)
  const textAt = (at: string): string => editorText({ kind: 'file', bytes: audit.open(at)?.bytes ?? new Uint8Array() })
  const marked = copiesIn(files, { paths: [...audit.guidance.map(identityOf), ...ways.files] })
    .filter((copy) => keyOf(copy.section) === keyOf(section.name))
    .map(({ path }) => path)
  const [below] = marked.filter((at) => !ways.files.includes(at))
  if (below && !marked.some((at) => ways.files.includes(at)))
    return skipping(
      `In ${projectName(audit)}, ${audit.show(below)} has ${name} already. At the top too, it would arrive twice.`,
    )

  const obstacleAt = (at: string): string | undefined => {
    if (sources.has(at)) return 'is a file of the library'
    const fault = markedIn(textAt(at)).some((each) => each.fault) ? 'has damaged markers' : undefined
    return obstacleTo(audit, at) ?? fault ?? (isIgnoredByGit(audit.top, at) ? 'is ignored by git' : undefined)
  }
  const holders = ways.files.filter((at) => marked.includes(at) || at === files.realPath(section.path))
  const adoptions: Write[] = []
  const [notes, skipped]: [string[], string[]] = [[], []]
  for (const at of ways.files.filter((each) => !holders.includes(each) && !isLocalName(each))) {
    const text = adopted(textAt(at), section)
    if (text === undefined && !hasHeadingOf(asFile(textAt(at)), section.text) && !verbatimIn(textAt(at), section.text))
      continue
    holders.push(at)
    const obstacle =
      obstacleAt(at) ?? (text ? undefined : `has text or a heading of ${name} where markers cannot go around it`)
    skipped.push(...leftAlone(audit, at, obstacle))
    if (obstacle || text === undefined) continue
    adoptions.push(editing(files, at, () => text))
    if (markedAs(text, section.name)?.text !== section.text)
      notes.push(
        `In ${projectName(audit)}, ${audit.show(at)} has its own version of ${name}. Its lines are kept beside the library’s, so check that they agree.`,
      )
  }

  const { writes, skipped: unreached = [] } = yield* fewestFiles(audit, ways, {
    holders,
    earlier: adoptions,
    obstacleAt: (at) =>
      obstacleAt(at) ??
      (appended(textAt(at), section) ? undefined : 'ends in a code fence that is never closed, or is too long'),
    edit: (text) => appended(text, section) ?? text,
  })
  return { writes: [...adoptions, ...writes], notes, skipped: [...skipped, ...unreached] }
}
