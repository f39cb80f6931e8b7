import type { Run } from '../../agent-kit/run'
import type { Skill } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import { SourceFile } from '../../text/source-file'
import { SPACE, trim } from '../../text/space'
import { MAX_FILE_BYTES, trimAndCap } from './guidance'
import { bodyOf } from './skill-file'
import { jsonEntries } from './skills-json'

/** A message as it goes out: each `#name` in it adds that skill's text at the end. */
export function expandMessage(run: Run, skills: readonly Skill[], message: string): string {
  const offered = skills.filter(({ state }) => state === 'offered')
  const used = new Set<string>()
  const additions = message.split(/\p{White_Space}+/u).flatMap((word) => {
    const name = word.startsWith('#') ? withoutTrailingMarks(word.slice(1)) : ''
    const lower = name.toLowerCase()
    const skill =
      offered.find((each) => each.name === name) ?? offered.find((each) => each.name.toLowerCase() === lower)
    if (!skill || used.has(lower)) return []
    used.add(lower)
    return `\n\n[skill: ${name}]\n${trim(textOf(run, skill), SPACE.unicode)}`
  })
  return message + additions.join('')
}

function withoutTrailingMarks(word: string): string {
  let end = word.length
  while (end > 0 && `.,;:!?)"'`.includes(word.charAt(end - 1))) end--
  return word.slice(0, end)
}

function textOf(run: Run, { name, path }: Skill): string {
  if (path === undefined) return jsonEntries(run).find((entry) => entry.name === name)?.prompt ?? ''
  const file = run.files.open(path)
  if (file instanceof Failure) return ''
  const { text, size } = trimAndCap(new SourceFile(path, path, '', Buffer.from(bodyOf(file))), MAX_FILE_BYTES)
  run.limits.push({ path, used: size, max: MAX_FILE_BYTES, unit: 'bytes' })
  return text.value
}
