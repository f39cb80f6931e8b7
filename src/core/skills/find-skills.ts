// The skills in a folder, at any depth.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import type { Files } from '../disk/files'
import { number } from '../text/words'
import { NOT_PART } from './bundle'

const MAX_FOLDERS = 50_000

/** Their folders, the shallowest first. What lies inside a skill is part of it, unless that is a repository's top. */
export function* findSkills(files: Files, top: string): Task<string[]> {
  const { path } = files
  const found: string[] = []
  const waiting = [top]
  for (const [done, folder] of waiting.entries()) {
    if (done % 100 === 0) yield { what: 'Looking for skills', done, total: 0 }
    const isSkill = files.isFile(path.join(folder, 'SKILL.md'))
    if (isSkill) found.push(folder)
    const isRepository = folder === top && files.isPresent(path.join(top, '.git'))
    if ((isSkill && !isRepository) || (folder !== top && files.isLink(folder))) continue
    for (const { name, kind } of files.sortedEntries(folder))
      if (['folder', 'link'].includes(kind) && !NOT_PART.includes(name)) waiting.push(path.join(folder, name))
    if (waiting.length > MAX_FOLDERS)
      throw new InputError(`${top} holds more than ${number(MAX_FOLDERS)} folders. Choose one nearer to the skills.`)
  }
  return found
}

/** The same among the paths of a repository's files. Its top is ''. */
export function skillsAmong(paths: readonly string[], within = ''): string[] {
  const folders = paths.flatMap((at) => (/(^|\/)SKILL\.md$/.test(at) ? at.replace(/\/?SKILL\.md$/, '') : []))
  const wanted = new Set(folders.filter((folder) => within === '' || `${folder}/`.startsWith(`${within}/`)))
  const isInner = (parts: string[]): boolean =>
    parts.some((part, at) => NOT_PART.includes(part) || (at > 0 && wanted.has(parts.slice(0, at).join('/'))))
  return [...wanted]
    .filter((folder) => !isInner(folder.split('/')))
    .sort((a, b) => a.split('/').length - b.split('/').length)
}
