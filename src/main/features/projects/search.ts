import path from 'node:path'
import { identityOf, type Inspection } from '../../../core'
import type { FileHit, SearchResult, TextHit } from '../../../shared/projects'

const MAX_HITS_IN_FILE = 20
const MAX_NAMES = 12
const CONTEXT = { before: 50, after: 160 }

/**
 * Finds the words as a phrase in the files' text, and in any order in their paths. Letter case makes no difference.
 * `start` is the query as a full path, if it is one.
 */
export function search(
  inspections: readonly [string, Inspection][],
  query: string,
  limit: number,
  start?: string,
): SearchResult {
  const words = query.toLowerCase().match(/\S+/g) ?? []
  const phrase = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('\\s+'), 'gi')
  const result: SearchResult = { files: [], skills: [], hits: [], hasMore: false, unsearched: [] }
  const searched = new Set<string>()
  for (const [project, { files, otherFiles, path: top }] of words.length > 0 ? inspections : []) {
    const own = new Set(files.map((file) => file.path))
    const all = [...files, ...otherFiles.filter((file) => !own.has(file.path))]
    // A file is searched under its own name rather than a link's.
    for (const file of all.sort((a, b) => Number(!!a.realPath) - Number(!!b.realPath))) {
      const hit = { project, path: file.path }
      const named = file.kind === 'skill' ? result.skills : result.files
      const name = file.path.slice(path.dirname(top).length).toLowerCase()
      const isBelow = start !== undefined && file.path.toLowerCase().startsWith(start.toLowerCase())
      if (named.length < MAX_NAMES && (isBelow || words.every((word) => name.includes(word)))) named.push(hit)

      if (searched.has(identityOf(file))) continue
      searched.add(identityOf(file))
      if (file.text === undefined && file.size !== undefined) result.unsearched.push(file.path)
      if (file.text && result.hits.length <= limit) result.hits.push(...hitsIn(hit, file.text, phrase))
    }
  }
  return { ...result, hits: result.hits.slice(0, limit), hasMore: result.hits.length > limit }
}

function hitsIn(file: FileHit, text: string, phrase: RegExp): TextHit[] {
  const hits: TextHit[] = []
  let [line, counted] = [1, 0]
  for (const { index, 0: match } of text.matchAll(phrase)) {
    const linesBetween = text.slice(counted, index).split('\n').length - 1
    line += linesBetween
    counted = index
    if (linesBetween === 0 && hits.length > 0) continue
    const before = /.*$/.exec(text.slice(Math.max(0, index - CONTEXT.before), index))?.[0] ?? ''
    const after = /^.*/.exec(text.slice(index + match.length, index + match.length + CONTEXT.after))?.[0] ?? ''
    const hit = {
      ...file,
      line,
      before: before.length < CONTEXT.before ? before.trimStart() : before.replace(/^\S*\s*/, '…'),
      match: match.replace(/\s+/g, ' '),
      after,
    }
    if (hits.push(hit) === MAX_HITS_IN_FILE) break
  }
  return hits
}
