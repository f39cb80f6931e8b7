import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { shadowed } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { isRecord, parseJson } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { code } from '../../text/words'
import { personalFolder } from './guidance'
import { BAD_NAME, isValidName } from './skill-file'

interface JsonEntry {
  name: string
  description: string
  prompt: string
}

export const jsonFile = (run: Run): string => run.path.join(personalFolder(run), 'skills.json')

export function jsonEntries(run: Run): JsonEntry[] {
  return readSettings(run, jsonFile(run), parseSkillsJson, 'raunen drops every skill in it.') ?? []
}

/** A skill in a folder beats an entry of exactly its name. */
export function jsonSkills(run: Run, inFolders: readonly Skill[]): Skill[] {
  return jsonEntries(run).map(({ name, description }) => {
    const skill: Skill = { name, description, definedIn: jsonFile(run), state: 'offered' }
    const rival = inFolders.find((each) => each.state === 'offered' && each.name === name)
    if (rival) return shadowed(run, skill, rival)
    return isValidName(name) ? skill : { ...skill, state: 'rejected', reason: BAD_NAME }
  })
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
