import type { Source } from '../agent-kit/types'
import { agentById } from '../agents/select'
import { code, count, lineRange, list } from '../text/words'
import type { Preview } from './types'

interface Side {
  name: string
  preview: Preview
}

/** The words after an agent's name. The first is a verb that takes an `s` for one agent: `get`, `never see`. */
type Phrase = [verb: string, rest?: string]

const MAX_FILES_NAMED = 3

const isSent = ({ fate }: Source): boolean => fate === 'sent' || fate === 'cut'
const identity = (source: Source): string => source.realPath ?? source.path

/** How the agents' preambles differ, as sentences, the weightiest first. */
export function differencesBetween(previews: readonly Preview[]): string[] {
  if (previews.length < 2) return []
  const sides = previews.map((preview) => ({ name: agentById(preview.agent).name, preview }))
  const isOfProject = (source: Source): boolean => source.scope !== 'personal'
  const served = sides.filter(({ preview }) => preview.sources.some((source) => isOfProject(source) && isSent(source)))
  const unserved = served.length > 0 ? sides.filter((side) => !served.includes(side)) : []
  const eachSource = (describe: (source: Source) => Phrase | undefined): string[] =>
    clauses(sides.flatMap(({ name, preview }) => preview.sources.map((source) => [name, describe(source)])))

  return [
    ...clauses(unserved.map(({ name }) => [name, ['get', 'none of this project’s guidance']])),
    ...eachSource(({ lost, shown }) => lost && ['lose', `${lineRange(lost)} of ${code(shown)}`]),
    ...absences(served, isOfProject),
    ...absences(sides, (source) => !isOfProject(source)),
    ...eachSource(({ times, shown }) =>
      times ? ['get', `${code(shown)} ${times === 2 ? 'twice' : `${times} times`}`] : undefined,
    ),
    ...eachSource(({ removed, shown }) => (removed ? ['remove', `${removed} from ${code(shown)}`] : undefined)),
  ].map((clause) => `${clause}.`)
}

/** Agents of which the same is true share a clause. */
function clauses(facts: readonly [name: string, phrase: Phrase | undefined][]): string[] {
  const groups = new Map<string, { phrase: Phrase; names: string[] }>()
  for (const [name, phrase] of facts) {
    if (phrase) groups.set(phrase.join(), { phrase, names: [...(groups.get(phrase.join())?.names ?? []), name] })
  }
  return [...groups.values()].map(({ phrase: [verb, rest], names }) =>
    [list(names), names.length === 1 ? `${verb}s` : verb, rest].filter(Boolean).join(' '),
  )
}

/** Files that some agents send and others do not. Files with the same story share a sentence. */
function absences(sides: readonly Side[], counts: (source: Source) => boolean): string[] {
  const sent = sides.flatMap(({ preview }) => preview.sources).filter((source) => isSent(source) && counts(source))
  const stories = new Map<string, string[]>()
  for (const file of new Map(sent.map((source) => [identity(source), source])).values()) {
    for (const story of storiesOf(sides, file)) stories.set(story, [...(stories.get(story) ?? []), code(file.shown)])
  }
  return [...stories].map(([story, files]) => {
    const rest = files.length - MAX_FILES_NAMED
    return `${story} ${list(rest > 1 ? [...files.slice(0, MAX_FILES_NAMED), count(rest, 'more file')] : files)}`
  })
}

function storiesOf(sides: readonly Side[], file: Source): string[] {
  const accounts = sides.map(({ name, preview }) => {
    const own = preview.sources.filter((source) => identity(source) === identity(file))
    const gets = own.some((source) => isSent(source) || source.fate === 'duplicate')
    return { name, gets, phrase: whyNot(preview, own[0]) }
  })
  const getters = accounts.filter(({ gets }) => gets)
  const others = accounts.filter(({ gets }) => !gets)
  if (getters.length < others.length)
    return clauses(getters.map(({ name }) => [name, ['get']])).map((who) => `Only ${who}`)
  return clauses(others.map(({ name, phrase }) => [name, phrase]))
}

function whyNot(preview: Preview, source: Source | undefined): Phrase {
  if (source?.fate === 'listed') return ['get', 'only the path of']
  if (source?.fate === 'on-read') return ['wait', 'for a read to get']
  const winner = source?.fate === 'hidden' && preview.sources.find(({ path }) => path === source.other)
  return winner ? ['read', `${code(winner.shown)} in place of`] : ['never see']
}
