import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import {
  entriesOf,
  folderNameOf,
  readSkill,
  settleNames,
  withEntries,
  xmlEntry,
  type SkillReading,
} from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { valueAt } from '../../formats/json'
import { parseYaml } from '../../formats/yaml'
import { escapeXml } from '../../text/escape'
import { perContents } from '../../text/source-file'
import { candidates } from './candidates'

export function skills(run: Run): Skills {
  run.assume('Skills that pi’s extensions add are not shown.')
  const all = candidates(run)
  // A candidate that is turned off still stands in the way of other paths to its file.
  const competing = new Set(all.filter(({ barred }) => !barred || barred.state === 'disabled'))
  const competingPaths = new Set([...competing].map(({ path }) => path))
  const firstAt = new Map<string, string>()
  const reported = new Set<string>()

  const read = all.flatMap((candidate): Skill | [] => {
    const { path, barred, from } = candidate
    if (reported.has(path) || (!competing.has(candidate) && competingPaths.has(path))) return []
    reported.add(path)
    const skill = { ...skillAt(run, path), plugin: from?.plugin.name }
    if (!competing.has(candidate)) return { ...skill, ...barred }
    const real = run.files.realPath(path) ?? path
    const other = firstAt.get(real)
    if (other === undefined) firstAt.set(real, path)
    if (other === undefined || barred || skill.state === 'rejected') return { ...skill, ...barred }
    return { ...skill, state: 'shadowed', other, reason: `It is the same file as ${run.show(other)}, found first.` }
  })

  const found = withEntries(settleNames(run, read, 'first'), ({ name, description, path = '' }) =>
    xmlEntry(escapeXml(name), escapeXml(description), escapeXml(path)),
  )
  const entries = entriesOf(found).join('\n')
  return { found, listing: entries && `<available_skills>\n${entries}\n</available_skills>` }
}

function skillAt(run: Run, path: string): Skill {
  return readSkill(run, path, (file) => {
    const reading = readingOf(file)
    return 'rejected' in reading ? reading : { ...reading, name: reading.name || folderNameOf(run, path) }
  })
}

/** `parseYaml` refuses a long text anyway, so its line ends need no work. */
const withLineFeeds = (text: string): string => (text.length > 2 ** 20 ? text : text.replace(/\r\n?/g, '\n'))

const readingOf = perContents((file): SkillReading => {
  const text = file.text.replace(/^\uFEFF/, '')
  const end = text.startsWith('---') ? text.search(/[\r\n]---/) : -1
  if (end < 0) return { rejected: 'It has no front matter between `---` lines at its very start.' }
  const { value, error } = parseYaml(withLineFeeds(text.slice(0, end + 1)).slice(4, -1))
  if (error !== undefined) return { rejected: `Its front matter does not parse: ${error}.` }

  const [name, description] = [valueAt(value, 'name'), valueAt(value, 'description')]
  if (typeof description !== 'string' || description.trim() === '') {
    return { rejected: 'Its `description` is missing, blank or not text.' }
  }
  const fields = { name: typeof name === 'string' ? name : '', description }
  if (valueAt(value, 'disable-model-invocation') !== true) return fields
  return { ...fields, state: 'explicit', reason: 'It sets `disable-model-invocation`, so only you can invoke it.' }
})
