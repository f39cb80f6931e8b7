import { definitionsIn } from '../../preview/definitions'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import { lineHolding } from '../texts'
import type { Report } from '../types'

const README = /[\\/]readme\.md$/i

/** The user's own. A plugin's are for its author to mend, and a README is not meant to be one. */
export function* rejectedSubAgents(audit: Audit): Iterable<Report | undefined> {
  const { files, settings } = audit.index
  const own = files.flatMap(({ kind, isAside, path }) => (kind === 'sub-agent' && !isAside ? path : []))
  const holders = [...own, ...settings]
  for (const view of audit.viewsAt(holders)) {
    for (const { kind, name, state, reason, path = '', file, plugin } of definitionsIn(view)) {
      // Personal settings may name a file anywhere.
      const isOwn = (audit.isPersonal ? plugin === undefined : holders.includes(path)) && !README.test(path)
      // A link that leads nowhere is a finding of its own.
      const opened = state === 'rejected' && isOwn ? audit.open(path) : undefined
      if (kind !== 'sub-agent' || !opened) continue
      yield {
        id: 'sub-agent-rejected',
        agent: view.agent.id,
        path: opened.realPath,
        folder: view.place.cwd,
        ...(file ? {} : { line: lineHolding(opened, name), isOfLine: true, text: name, isInSettings: true }),
        title: () => 'A sub-agent is dropped',
        message: (who, s) => `${who} drop${s} the sub-agent ${code(name)} in ${audit.show(path)}.`,
        reason,
        advice: 'Fix its definition, or move the file out of the folder of sub-agents.',
      }
    }
    yield
  }
}
