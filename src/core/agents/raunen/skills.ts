import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { leftOut, readSkill, settleNames, shadowed, splitAtColon, type SkillReading } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { isRecord, parseJson } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { textOf } from '../../text/decode'
import { SourceFile } from '../../text/source-file'
import { SPACE, trim } from '../../text/space'
import { code } from '../../text/words'
import { personalFolder } from './guidance'

export const PROJECT_SKILLS = [
  'skills',
  '.raunen/skills',
  '.agents/skills',
  '.claude/skills',
  '.codex/skills',
  '.opencode/skills',
]
const MAX_DEPTH = 3
const MAX_SUMMARY_BYTES = 72
const BAD_NAME = 'Its name is empty or holds white space.'

const trimmed = (text: string): string => trim(text, SPACE.unicode)
const isValidName = (name: string): boolean => /^[^ \t\n]+$/.test(name)

export function skills(run: Run): Skills {
  const { path } = run
  const folders = [path.join(personalFolder(run), 'skills'), ...PROJECT_SKILLS.map((name) => path.join(run.cwd, name))]
  const fromFiles = settleNames(
    run,
    folders.flatMap((folder) => search(run, folder, 0)),
    'last',
    (name) => name.toLowerCase(),
  )
  const fromJson = jsonSkills(run).map((skill) => {
    const file = fromFiles.find(({ name, state }) => state === 'offered' && name === skill.name)
    return file ? shadowed(run, skill, file) : skill
  })
  // The model is sent no list: a skill costs nothing until the user names it.
  return { found: [...fromFiles, ...fromJson], listing: '' }
}

function search(run: Run, folder: string, depth: number): Skill[] {
  return run.files.sortedEntries(folder).flatMap(({ name, kind }) => {
    const at = run.path.join(folder, name)
    if (kind === 'folder') return depth < MAX_DEPTH && !name.startsWith('.') ? search(run, at, depth + 1) : []
    if (name === 'SKILL.md') return [readSkill(run, at, parseSkill)]
    const behindLink = run.path.join(at, 'SKILL.md')
    if (kind !== 'link' || !run.files.isFile(behindLink)) return []
    return [leftOut(run, behindLink, 'skipped', 'Its folder is a link, and raunen does not enter those.')]
  })
}

export function bodyOf(file: SourceFile): string {
  return splitFrontMatter(textOf(file, { replacement: 'per-byte' }).value)[1]
}

function parseSkill(file: SourceFile, folderName: string): SkillReading {
  const [frontMatter, rest] = splitFrontMatter(textOf(file, { replacement: 'per-byte' }).value)
  const fields = new Map<string, string>()
  for (const line of frontMatter.split('\n')) {
    const pair = splitAtColon(line)
    if (pair) fields.set(trimmed(pair[0]).toLowerCase(), trim(trimmed(pair[1]), /["']/))
  }
  const name = fields.get('name') || folderName
  const body = trimmed(rest)
  if (!isValidName(name)) return { rejected: BAD_NAME }
  if (body === '') return { rejected: 'It has no text after its front matter.' }
  return { name, description: fields.get('description') || summary(body) }
}

function splitFrontMatter(text: string): [frontMatter: string, body: string] {
  const opening = /^[\uFEFF \t\r\n]*---[^\n]*\n/.exec(text)
  if (!opening) return ['', text]
  const rest = text.slice(opening[0].length)
  for (const closing of ['\n---\n', '\n---\r\n']) {
    const end = rest.indexOf(closing)
    if (end >= 0) return [rest.slice(0, end), rest.slice(end + closing.length)]
  }
  return ['', rest.startsWith('---\n') ? rest.slice('---\n'.length) : text]
}

function summary(body: string): string {
  const withoutHashes = (line: string): string => trimmed(trimmed(line).replace(/^#+/, ''))
  const line = withoutHashes(body.split('\n').find(withoutHashes) ?? '')
  const bytes = Buffer.from(line)
  if (bytes.length <= MAX_SUMMARY_BYTES) return line
  return `${textOf(new SourceFile('', '', '', bytes), { replacement: 'per-byte', maxBytes: MAX_SUMMARY_BYTES - 3 }).value}…`
}

interface JsonEntry {
  name: string
  description: string
  prompt: string
}

const jsonFile = (run: Run): string => run.path.join(personalFolder(run), 'skills.json')

export function jsonEntries(run: Run): JsonEntry[] {
  return readSettings(run, jsonFile(run), parseSkillsJson, 'raunen drops every skill in it.') ?? []
}

function jsonSkills(run: Run): Skill[] {
  return jsonEntries(run).map(({ name, description }) => ({
    name,
    description,
    definedIn: jsonFile(run),
    ...(isValidName(name) ? { state: 'offered' } : { state: 'rejected', reason: BAD_NAME }),
  }))
}

function parseSkillsJson(text: string): Parsed<JsonEntry[]> {
  const { value, error } = parseJson(text)
  if (error !== undefined) return { error }
  if (value !== null && !isRecord(value)) return { error: 'it is not an object' }
  const entries = []
  for (const [name, entry] of Object.entries(value ?? {})) {
    if (entry !== null && !isRecord(entry)) return { error: `the entry ${code(name)} is not an object` }
    const fields = { description: '', prompt: '' }
    for (const [key, field] of Object.entries(entry ?? {})) {
      if (field === null || !/^(description|prompt)$/i.test(key)) continue
      if (typeof field !== 'string') return { error: `the ${code(key)} of ${code(name)} is not a string` }
      fields[key.toLowerCase() as keyof typeof fields] = field
    }
    entries.push({ name, ...fields })
  }
  return { value: entries }
}
