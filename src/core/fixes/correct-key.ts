import { InputError } from '../base/input-error'
import type { Audit } from '../findings/audit'
import type { Finding } from '../findings/types'
import { headerKeysOf } from '../formats/header-keys'
import { inGuidance, voidKeysIn } from '../preview/void-keys'
import type { SourceFile } from '../text/source-file'
import { code } from '../text/words'

/** The file's text with the key that its agent reads. Where another agent reads the old key, that stays as well. */
export function withKeyCorrected(audit: Audit, { agents, folder, text: old }: Finding, file: SourceFile): string {
  const readers = audit.readersOf(file.realPath)
  const reader = readers.find(({ agent }) => agents.includes(agent))
  const view = audit.visitors
    .find(({ agent }) => agents.includes(agent.id))
    ?.viewIn(audit.isPersonal ? audit.top.cwd : folder)
  const faults = reader ? inGuidance(reader.visit.agent, file, reader.source) : view && voidKeysIn(view, file.path)
  const right = faults?.find(({ key }) => key === old)?.rename
  const written = headerKeysOf(file).find(({ key }) => key === old)
  if (!right || !written) throw new InputError(`${code(old ?? '')} is no longer there to correct.`)

  const lines = file.text.split(/(?<=\n)/)
  const start = written.line - 1
  const end = lines.findIndex((line, index) => index > start && /^(\w|---)/.test(line))
  const copy = right + lines.slice(start, end).join('').slice(written.key.length)
  const isStillRead = readers.some(({ visit }) => visit.agent.keys?.rules?.reads.includes(written.key))
  return lines.slice(0, isStillRead ? end : start).join('') + copy + lines.slice(end).join('')
}
