import type { Run } from '../../agent-kit/run'
import type { PromptTemplate } from '../../agent-kit/types'
import { isInProject, pathAt } from '../../agent-kit/where'
import { Failure } from '../../disk/disk'
import { asciiLowerCase } from '../../text/order'
import { byName, splitFrontMatter, trimmed } from './reading'
import { distrust } from './trust'

export const TEMPLATE_FOLDERS = ['~/.agents', '~/.nimlet', '.agent', '.agents', '.nimlet'].map((at) => `${at}/prompts`)
const MAX_BYTES = 100_000

export function templates(run: Run): PromptTemplate[] {
  const winners = new Map<string, PromptTemplate>()
  for (const path of TEMPLATE_FOLDERS.flatMap((where) => trustedFilesIn(run, where))) {
    const file = run.files.open(path)
    if (file instanceof Failure || file.bytes.length > MAX_BYTES) continue
    const { fields, body: lines } = splitFrontMatter(file)
    const name = run.path.basename(path).slice(0, -'.md'.length)
    const body = trimmed(lines.join('\n'))
    const description = fields.get('description') || trimmed(body.split('\n', 1).join(''))
    if (body !== '') winners.set(asciiLowerCase(name), { name, description, body, path })
  }
  return [...winners.values()].sort(byName)
}

function trustedFilesIn(run: Run, where: string): string[] {
  const folder = pathAt(run, where)
  const files = run.files.sortedEntries(folder).filter(({ name, kind }) => kind === 'file' && /\.md$/i.test(name))
  if (files.length > 0 && isInProject(where) && distrust(run)) return []
  return files.map(({ name }) => run.path.join(folder, name))
}
