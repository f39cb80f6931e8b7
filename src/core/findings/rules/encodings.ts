import { isKnown } from '../../agent-kit/agent'
import { arrives } from '../../preview/arrival'
import type { SourceFile } from '../../text/source-file'
import type { Audit } from '../audit'
import { isMisencoded } from '../texts'
import type { Report } from '../types'

export function* encodings(audit: Audit): Iterable<Report> {
  for (const [path, uses] of audit.uses) {
    const hit = uses.filter(({ source }) => arrives(source) || source.problem === 'not-utf8')
    const file = hit.length > 0 ? audit.open(path) : undefined
    if (!file || !isMisencoded(file)) continue
    for (const { agent, visit, source } of hit) {
      // Nothing is known of how an agent that was never run decodes.
      if (isKnown(visit.agent, 'decoding')) yield misencoded(audit, agent, file, arrives(source))
    }
  }
}

export function misencoded(audit: Audit, agent: string, file: SourceFile, isGarbled: boolean): Report {
  return {
    id: 'encoding',
    agent,
    path: file.realPath,
    line: file.lineAt(Math.max(0, file.text.indexOf(file.isUtf8 ? '\0' : '\uFFFD'))),
    title: () => 'A file is not saved as UTF-8',
    message: (who, s) => `${who} ${isGarbled ? 'garble' : 'drop'}${s} ${audit.show(file.realPath)}.`,
    reason: file.isUtf8 ? 'It holds NUL bytes, as UTF-16 does.' : 'It is not saved as UTF-8.',
    advice: 'Save it as UTF-8.',
  }
}
