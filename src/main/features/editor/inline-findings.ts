import { editorText, findingsOfTarget, openTarget, type Machine, type Mark, type Task, type Write } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import type { Workspace } from '../projects/workspace'

// In a larger project, an audit at each pause in the typing would take seconds.
const MAX_FOLDERS_AUDITED = 60
const TONES = { error: 'bad', warning: 'warn', note: 'quiet' } as const

/** The findings about a file, for its unsaved text, as marks on its lines. `top` is absent for a personal file. */
export function* inlineFindings(
  machine: Machine,
  { indexer, findings: findingList }: Workspace,
  top: string | undefined,
  write: Write,
  asNamed: string,
  agents: string[],
): Task<Mark[]> {
  const key = top ?? PERSONAL
  const inspection = indexer.inspectionOf(key)
  if (!inspection) return []
  let { findings } = inspection
  if (write.after !== write.before && inspection.folders.length <= MAX_FOLDERS_AUDITED) {
    findings = yield* findingsOfTarget(machine, yield* openTarget(machine, indexer.targetOf(key, agents)), [write])
  }

  const lines = editorText(write.after).split('\n')
  // A cut has its own line across the text.
  const own = findings.filter(
    (each) =>
      [write.path, asNamed].includes(each.path) &&
      each.id !== 'cut' &&
      each.cause !== 'comment' &&
      !findingList.isDismissed(key, each),
  )
  return own.map(({ line, text = '', severity, title, message }) => {
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0)
    const column = lines[line - 1]?.indexOf(text) ?? -1
    const from = start + Math.max(0, column)
    return { from, to: column < 0 ? from : from + text.length, tone: TONES[severity], text: title, detail: message }
  })
}
