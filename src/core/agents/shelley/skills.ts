import type { Skills } from '../../agent-kit/agent'
import { nearestWith, walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import {
  entriesOf,
  folderNameOf,
  readSkill,
  shadowed,
  withEntries,
  type SkillReading,
} from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { isRecord } from '../../formats/json'
import { parseYaml } from '../../formats/yaml'
import { textOf } from '../../text/decode'
import { escapeXml } from '../../text/escape'
import { perContents, type SourceFile } from '../../text/source-file'
import { code, number } from '../../text/words'
import { walkTree } from './tree'

export const PERSONAL_SKILLS = ['.config/shelley', '.config/agents/skills', '.agents/skills', '.shelley']
const MAX_BYTES = { name: 64, description: 1024, compatibility: 500 }

export function skills(run: Run): Skills {
  const { path, cwd } = run
  const root = run.repository?.top ?? nearestWith(run, walkUp(run, cwd), ['.git'])
  const folders = [
    ...PERSONAL_SKILLS.map((folder) => run.inHome(folder)),
    ...walkUp(run, cwd, root).map((folder) => path.join(folder, '.skills')),
  ]
  const read = (at: string): Skill => readSkill(run, at, (file, folderName) => parse(run, file, folderName))
  const found = folders.flatMap((folder) => skillFiles(run, folder)).map(read)

  // Skills in those folders never clash, and even an invalid one keeps a skill of the tree from its name.
  const names = new Map(found.map((skill) => [skill.name, skill] as const).reverse())
  for (const at of walkTree(run, root ?? cwd).skills) {
    const skill = read(at)
    const earlier = skill.state === 'rejected' ? undefined : names.get(folderNameOf(run, at))
    if (earlier?.path === at) continue
    found.push(earlier ? shadowed(run, skill, earlier) : skill)
    if (!earlier && skill.state !== 'rejected') names.set(skill.name, skill)
  }

  const all = withEntries(found, entry)
  const entries = entriesOf(all).join('')
  return { found: all, listing: entries && `<available_skills>\n${entries}</available_skills>` }
}

function skillFiles({ files, path }: Run, folder: string): string[] {
  return files.sortedEntries(folder).flatMap(({ name }) => {
    const spellings = ['SKILL.md', 'skill.md'].map((file) => path.join(folder, name, file))
    return spellings.find((file) => files.exists(file)) ?? []
  })
}

const frontMatter = perContents((file): { fields: Record<string, unknown> } | { rejected: string } => {
  const text = textOf(file, { replacement: 'per-byte' }).value
  const opening = /^\p{White_Space}*---[ \t\r]*\n/u.exec(text)
  if (!opening) {
    const mark = text.startsWith('\uFEFF') ? ', but with a byte-order mark' : ''
    return { rejected: `It does not start with a \`---\` line${mark}.` }
  }
  const rest = text.slice(opening[0].length)
  const end = rest.search(/(?<=^|\n)---[ \t\r]*(\n|$)/)
  if (end < 0) return { rejected: 'Its front matter has no closing `---` line.' }
  if (!file.isUtf8 && rest.slice(0, end).includes('\uFFFD')) return { rejected: 'Its front matter is not UTF-8.' }
  const { value, error } = parseYaml(rest.slice(0, end), { schema: 'failsafe' })
  if (error !== undefined) return { rejected: `Its front matter is not valid YAML: ${error}.` }
  return isRecord(value) ? { fields: value } : { rejected: 'Its front matter holds no keys.' }
})

function parse(run: Run, file: SourceFile, folderName: string): SkillReading {
  const parsed = frontMatter(file)
  if ('rejected' in parsed) return parsed
  const scalar = (key: string): string => (typeof parsed.fields[key] === 'string' ? parsed.fields[key] : '')
  const [name, description, when] = [scalar('name'), scalar('description'), scalar('when')]

  const lacking = ['name', 'description'].find((key) => scalar(key) === '' || scalar(key).includes('\0'))
  if (lacking) return { rejected: `It has no ${code(lacking)} that is plain text.` }
  for (const [key, max] of Object.entries(MAX_BYTES)) {
    if (Buffer.byteLength(scalar(key)) > max) return { rejected: `Its ${code(key)} is over ${number(max)} bytes.` }
  }
  if (name !== name.toLowerCase() || !/^[\p{L}\p{Nd}]+(-[\p{L}\p{Nd}]+)*$/u.test(name)) {
    return { rejected: `Its name, ${code(name)}, is not lower-case letters and digits with single hyphens between.` }
  }
  if (name !== folderName) return { rejected: `Its name, ${code(name)}, is not that of its folder.` }

  if (when === '' || (when === 'exe.dev' && run.files.exists('/exe.dev'))) return { name, description }
  return { name, description, state: 'disabled', reason: `Its condition ${code(`when: ${when}`)} is not met.` }
}

function entry(skill: Skill): string {
  const escape = (text: string): string => escapeXml(text, { '"': '&#34;', "'": '&#39;' }).replace(/\n{3,}/g, '\n\n')
  const [name, description] = [escape(skill.name), escape(skill.description)]
  return `<skill>\n<name>${name}</name>\n<description>${description}</description>\n<activate>shelley skill cat ${name}</activate>\n</skill>\n`
}
