// Text that a limit cuts, or that another file hides.
import { arrives, identityOf, reaches } from '../../preview/arrival'
import { count, lineRange, list } from '../../text/words'
import type { Audit, FileUse } from '../audit'
import { hasSubstance, headingsOf, isBlank, isLocalName, liesIn } from '../texts'
import type { Report } from '../types'

const MAX_HEADINGS = 3

export function* cuts(audit: Audit): Iterable<Report> {
  for (const [path, uses] of audit.uses) {
    // The worst for each agent, and among equals the folder nearest the top.
    const worst = new Map<string, FileUse>()
    const firstLost = ({ source }: FileUse): number => source.lost?.from ?? 1
    for (const each of uses.filter(({ source }) => source.fate === 'cut' || source.problem === 'over-limit')) {
      const known = worst.get(each.agent)
      if (!known || firstLost(each) < firstLost(known)) worst.set(each.agent, each)
    }
    const file = worst.size > 0 ? audit.open(path) : undefined
    for (const { agent, visit, source } of worst.values()) {
      const { lost } = source
      const headings = (file ? headingsOf(file) : []).filter(
        ({ line }) => !lost || (line >= lost.from && line <= lost.to),
      )
      const more = headings.length > MAX_HEADINGS ? [count(headings.length - MAX_HEADINGS, 'more heading')] : []
      const named = list([...headings.slice(0, MAX_HEADINGS).map(({ title }) => `“${title}”`), ...more])
      const folder = visit.readFile ? audit.top.path.dirname(visit.readFile) : visit.cwd
      const when =
        folder === audit.top.cwd ? '' : ` when ${visit.readFile ? 'reading' : 'started'} in ${audit.show(folder)}`
      const what = lost && reaches(source) ? lineRange(lost) : 'all of it'
      yield {
        id: 'cut',
        agent,
        path,
        line: lost?.from,
        measures: [
          { size: lost ? lost.to - lost.from + 1 : (file?.lineAt(file.text.length - 1) ?? 0), from: lost?.from ?? 1 },
        ],
        folder,
        title: (who, s) => `${who} cut${s} guidance at a size limit`,
        // The first sentence is the same for a whole group, which then says it once.
        lead: (who, s) => `${who} lose${s} text from ${audit.show(path)} to a size limit.`,
        message: (who) => `Lost${who && ` for ${who}`}${when}: ${what}${named && `, including ${named}`}.`,
        advice:
          'Shorten the files that the agent reads for that folder, move sections to files of their own, or raise the limit where the agent has a setting for it.',
      }
    }
  }
}

const HIDINGS = {
  empty: ['An empty file hides guidance', 'Delete the empty file.'],
  override: [
    'A local file hides the shared guidance',
    'The local file replaces the other, and does not add to it. Copy in what you need, or delete it.',
  ],
  'same-name': ['A rule replaces another with the same name', 'Give one of them another name.'],
} as const

export function* hidings(audit: Audit): Iterable<Report> {
  for (const { agent, visit, source } of audit.allUses()) {
    const { fate, other = '' } = source
    const [file, hider] = fate === 'hidden' ? [audit.open(source.path), audit.open(other)] : []
    if (!file || !hider || !hasSubstance(file) || liesIn(file, hider)) continue
    const isEmpty = isBlank(hider)
    // Another usual name in its place is the agent's own counterpart, and no mistake.
    const isNamesake = source.problem === 'same-name'
    if (!isEmpty && !isNamesake && !isLocalName(other)) continue
    if (visit.sources.some((each) => identityOf(each) === file.realPath && arrives(each))) continue
    const cause = isEmpty ? 'empty' : isNamesake ? 'same-name' : 'override'
    const [title, advice] = HIDINGS[cause]
    yield {
      id: 'hidden-by',
      agent,
      path: file.realPath,
      other,
      folder: visit.cwd,
      cause,
      title: () => title,
      message: (who) =>
        `${audit.show(other)}${isEmpty ? ', which is empty,' : ''} hides ${audit.show(file.realPath)} from ${who}.`,
      advice,
    }
  }
}
