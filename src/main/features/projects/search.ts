import path from 'node:path'
import { identityOf, isWithin, type Inspection } from '../../../core'
import { PERSONAL, type FileHit, type SearchResult, type TextHit } from '../../../shared/projects'

const MAX_NAMES = 12
// So that a long run of marks is not read to its end from each of them.
const MAX_GAP = { spaces: 200, marks: 8 }
const CONTEXT = { before: 50, after: 160 }

type Found = Omit<SearchResult, 'waiting' | 'failed'>

interface Request {
  query: string
  limit: number
  /** The query as a full path, if it is one. */
  start?: string
  home: string
}

/** Finds the words as a phrase in the files' text, and in any order in their paths. Letter case makes no difference. */
export function search(inspections: readonly [string, Inspection][], { query, limit, start, home }: Request): Found {
  const words = query.toLowerCase().match(/\S+/g) ?? []
  const phrase = phraseOf(words)
  const result: Found = { files: [], skills: [], hits: [], hasMore: false, unsearched: [] }
  const searched = new Set<string>()
  for (const [project, { files, otherFiles }] of words.length > 0 ? inspections : []) {
    const own = new Set(files.map((file) => file.path))
    const all = [...files, ...otherFiles.filter((file) => !own.has(file.path))]
    // A file is searched under its own name rather than a link's.
    for (const file of all.sort((a, b) => Number(!!a.realPath) - Number(!!b.realPath))) {
      const hit = { project, path: file.path }
      const named = file.kind === 'skill' ? result.skills : result.files
      const name = nameAsShown(project, file.path, home).toLowerCase()
      const isBelow = start !== undefined && file.path.toLowerCase().startsWith(start.toLowerCase())
      if (named.length < MAX_NAMES && (isBelow || words.every((word) => name.includes(word)))) named.push(hit)

      if (searched.has(identityOf(file))) continue
      searched.add(identityOf(file))
      if (file.text === undefined && file.size !== undefined) result.unsearched.push(file.path)
      const room = limit + 1 - result.hits.length
      if (file.text && room > 0) result.hits.push(...hitsIn(hit, file.text, phrase, room))
    }
  }
  return { ...result, hits: result.hits.slice(0, limit), hasMore: result.hits.length > limit }
}

/** The folders above a project, and above the home folder, are not shown, so they must not match. */
function nameAsShown(project: string, at: string, home: string): string {
  if (project !== PERSONAL && isWithin(path, project, at)) return path.relative(path.dirname(project), at)
  return isWithin(path, home, at) ? path.relative(home, at) : at
}

/**
 * Passes over the marks of code and emphasis in the text. One that is typed must be there, so it is never passed over
 * on the way to itself: a run of marks could otherwise match in ever more ways.
 */
function phraseOf(words: readonly string[]): RegExp {
  const letters = [...words.join(' ')]
  const parts = letters.map((letter, index) => {
    const next = letters[index + 1]
    const own = letter === ' ' ? '\\s' : letter.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')
    if (next === undefined) return own
    // Inside a word, an underscore is no emphasis.
    const marks = (/^[\p{L}\p{N}]+$/u.test(letter + next) ? '`*' : '`*_').replace(next, '')
    return own + (letter === ' ' ? `[\\s${marks}]{0,${MAX_GAP.spaces}}` : `[${marks}]{0,${MAX_GAP.marks}}`)
  })
  return new RegExp(parts.join(''), 'gi')
}

function hitsIn(file: FileHit, text: string, phrase: RegExp, most: number): TextHit[] {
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
    if (hits.push(hit) === most) break
  }
  return hits
}
