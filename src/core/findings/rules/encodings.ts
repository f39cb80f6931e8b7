import { isKnown } from '../../agent-kit/agent'
import { arrives } from '../../preview/arrival'
import { perContents, type SourceFile } from '../../text/source-file'
import type { Audit } from '../audit'
import { encodingTroubleOf } from '../conversion'
import { isMisencoded } from '../texts'
import type { Report } from '../types'

/** By cause. With none, a byte-order mark states the encoding. */
const WORDS = {
  '': { title: 'A file is not saved as UTF-8', advice: 'Save it as UTF-8.' },
  unmarked: {
    title: 'A file is in an unknown encoding',
    advice: 'Save it as UTF-8, or name its encoding to convert it: `foreword check --fix encoding --encoding NAME`.',
  },
  mixed: {
    title: 'A file cannot be converted to UTF-8',
    advice: 'In a text editor, type the garbled lines again, and save it as UTF-8.',
  },
}

const troubleIn = perContents(({ bytes }) => encodingTroubleOf(bytes))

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
  const error = troubleIn(file)
  const cause = error?.trouble ?? ''
  const plainReason = file.isUtf8 ? 'It holds NUL bytes, as UTF-16 does.' : 'It is not saved as UTF-8.'
  return {
    id: 'encoding',
    agent,
    path: file.realPath,
    line: file.lineAt(Math.max(0, file.text.indexOf(file.isUtf8 ? '\0' : '\uFFFD'))),
    cause,
    title: () => WORDS[cause].title,
    message: (who, s) => `${who} ${isGarbled ? 'garble' : 'drop'}${s} ${audit.show(file.realPath)}.`,
    reason: error?.trouble === 'mixed' ? error.message : plainReason,
    advice: WORDS[cause].advice,
  }
}
