import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import {
  entriesOf,
  leftOut,
  readSkill,
  settleNames,
  skillFilesIn,
  splitAtColon,
  unquote,
  withEntries,
  type SkillReading,
} from '../../agent-kit/skill-steps'
import type { PromptTemplate, Skill } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import { asciiLowerCase, byteOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { SPACE, trim } from '../../text/space'
import { distrust } from './trust'

export const PERSONAL_FOLDERS = ['.agents', '.nimlet']
export const PROJECT_FOLDERS = ['.agent', '.agents', '.nimlet']
const MAX_SKILL_LINES = 64
const MAX_TEMPLATE_BYTES = 100_000

const trimmed = (text: string): string => trim(text, SPACE.ascii)
const byName = (a: { name: string }, b: { name: string }): number =>
  byteOrder(asciiLowerCase(a.name), asciiLowerCase(b.name))

export function skills(run: Run): Skills {
  const skillFiles = gather(run, 'skills', (folder) => skillFilesIn(run, folder))
  const found = [
    ...skillFiles.allowed.map((at) => skillAt(run, at)),
    ...skillFiles.refused.map((at): Skill => ({ ...skillAt(run, at), state: 'untrusted', reason: skillFiles.reason })),
  ]
  const all = withEntries(settleNames(run, found, 'last', asciiLowerCase).sort(byName), ({ name, description }) =>
    description ? `- ${name}: ${description}\n` : `- ${name}\n`,
  )
  const entries = entriesOf(all).join('')
  return {
    found: all,
    listing: entries && `Available skills (use read_skill with the skill name to load one):\n${entries}`,
    prompts: templates(run),
  }
}

/** The files of the personal folders and, if it is trusted, of the project. */
function gather(
  run: Run,
  kind: 'skills' | 'prompts',
  filesIn: (folder: string) => string[],
): { allowed: string[]; refused: string[]; reason?: string } {
  const personal = PERSONAL_FOLDERS.flatMap((folder) => filesIn(run.inHome(folder, kind)))
  const project = PROJECT_FOLDERS.flatMap((folder) => filesIn(run.path.join(run.realCwd, folder, kind)))
  const reason = project.length > 0 ? distrust(run) : undefined
  if (reason === undefined) return { allowed: [...personal, ...project], refused: [] }
  return { allowed: personal, refused: project.filter((at) => !personal.includes(at)), reason }
}

function skillAt(run: Run, at: string): Skill {
  if (!run.files.isLink(run.path.dirname(at))) return readSkill(run, at, parseSkill)
  return leftOut(run, at, 'skipped', 'Its folder is a link, and nimlet skips those.')
}

function parseSkill(file: SourceFile, folderName: string): SkillReading {
  const { fields, body } = splitFrontMatter(file.text.split(/\r\n|\n|\r/, MAX_SKILL_LINES))
  const name = fields.get('name') ?? folderName
  const firstProse = body.map(trimmed).find((line) => line !== '' && !line.startsWith('#'))
  return name === ''
    ? { rejected: 'Its `name` is empty.' }
    : { name, description: fields.get('description') || (firstProse ?? '') }
}

/** Not YAML: each line is split at its first colon, whatever its indentation. */
function splitFrontMatter(lines: readonly string[]): { fields: Map<string, string>; body: string[] } {
  const fields = new Map<string, string>()
  if (trimmed(lines[0] ?? '') !== '---') return { fields, body: [...lines] }
  const closing = lines.findIndex((line, index) => index > 0 && trimmed(line) === '---')
  const end = closing < 0 ? lines.length : closing
  for (const line of lines.slice(1, end)) {
    const pair = splitAtColon(line)
    if (pair) fields.set(asciiLowerCase(trimmed(pair[0])), unquote(trimmed(pair[1])))
  }
  return { fields, body: lines.slice(end + 1) }
}

function templates(run: Run): PromptTemplate[] {
  const { allowed } = gather(run, 'prompts', (folder) =>
    run.files
      .sortedEntries(folder)
      .filter(({ name, kind }) => kind === 'file' && /\.md$/i.test(name))
      .map(({ name }) => run.path.join(folder, name)),
  )
  const winners = new Map<string, PromptTemplate>()
  for (const path of allowed) {
    const file = run.files.open(path)
    if (file instanceof Failure || file.bytes.length > MAX_TEMPLATE_BYTES) continue
    const { fields, body: lines } = splitFrontMatter(file.text.split(/\r\n|\n|\r/))
    const name = run.path.basename(path).slice(0, -'.md'.length)
    const body = trimmed(lines.join('\n'))
    const description = fields.get('description') || trimmed(body.split('\n', 1).join(''))
    if (body !== '') winners.set(asciiLowerCase(name), { name, description, body, path })
  }
  return [...winners.values()].sort(byName)
}
