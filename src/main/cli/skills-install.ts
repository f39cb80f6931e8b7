// `skills add` and `skills update`.
import path from 'node:path'
import {
  abbreviateHome,
  code,
  count,
  folderNameOf,
  InputError,
  list,
  number,
  planChange,
  runTask,
  selectAgents,
  type Candidate,
  type Locked,
} from '../../core'
import type { Caller } from '../../shared/api'
import { CONFLICT_WORDS, type OfferedSkill, type Unavailable } from '../../shared/skills'
import { Fetcher, type Fetched } from '../features/skills/origins/fetcher'
import { offerOf } from '../features/skills/origins/offer-of'
import { BaseCache } from '../history/base-cache'
import { Cancelled } from '../platform/caller'
import { dataFolder } from '../platform/data-folder'
import { tokenCounter } from '../platform/tokens'
import { history, requireAllowed, writer, type WriteOptions } from './apply'
import { absolute, forgetDisk, machine, placeAt } from './context'
import { reviewFor, reviewLines } from './dry-run'
import { printJson, printLines, printNote, safe } from './output'
import { usersAgents } from './stored'

interface Options extends WriteOptions {
  skill?: string[]
  agent?: string[]
  project?: string
  keep?: 'mine' | 'theirs'
}

const fromHome = (at: string): string => abbreviateHome(path, machine.home, at)
const projectOf = ({ project }: Options): string | undefined =>
  project === undefined ? undefined : placeAt(project).realCwd
const isNamed = (name: string, typed: string): boolean => folderNameOf(name) === folderNameOf(typed)

export async function addSkills(source: string, options: Options): Promise<void> {
  const [project, agents] = [projectOf(options), await agentsOf(options)]
  const all = await fetching((fetcher) => fetcher.fromSource(source, project, absolute('.')))
  const { skill: names } = options
  if (!names || names.includes('*')) return install(all, agents, options)

  const isMeant = ({ name, upstream }: Candidate, typed: string): boolean =>
    isNamed(name, typed) || upstream.folder === typed
  const unknown = names.filter(
    (typed) =>
      !all.candidates.some((each) => isMeant(each, typed)) && !all.unavailable.some(({ name }) => name === typed),
  )
  const known = list(all.candidates.map(({ name }) => code(name))) || 'none that can be installed'
  if (unknown.length > 0)
    throw new InputError(`The source has no skill ${list(unknown.map(code), 'or')}. It has ${known}.`)
  const candidates = [...new Set(names.flatMap((typed) => all.candidates.find((each) => isMeant(each, typed)) ?? []))]
  return install(
    { candidates, unavailable: all.unavailable.filter(({ name }) => names.includes(name)) },
    agents,
    options,
  )
}

export async function updateSkills(names: string[], options: Options): Promise<void> {
  const [project, agents] = [projectOf(options), await agentsOf(options)]
  const fetched = await fetching((fetcher) => {
    const { locks } = fetcher
    const { path: at, trouble } = locks.of(project)
    if (trouble) throw new InputError(trouble)
    const entries = locks.entriesOf(project)
    const isMeant = ({ name }: Locked): boolean => names.length === 0 || names.some((typed) => isNamed(name, typed))
    const unknown = names.filter((typed) => !entries.some(({ name }) => isNamed(name, typed)))
    const hint = project === undefined ? ' For a project’s skills, add `--project DIR`.' : ''
    if (unknown.length > 0)
      throw new InputError(`${fromHome(at)} has no skill ${list(unknown.map(code), 'or')}.${hint}`)
    if (entries.length === 0) printNote(`${fromHome(at)} names no skill.${hint}`)
    return fetcher.fromLocks(entries.filter(isMeant))
  })
  return install(fetched, agents, options)
}

async function agentsOf({ agent }: Options): Promise<string[]> {
  return selectAgents(agent ?? (await usersAgents())).map(({ id }) => id)
}

/** Git runs apart from the terminal, so that it cannot ask there. Ctrl-C has to be passed on to it. */
async function fetching(fetch: (fetcher: Fetcher) => Promise<Fetched>): Promise<Fetched> {
  const stopper = new AbortController()
  const stop = (): void => stopper.abort(new Cancelled())
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP']
  const show = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${safe(text)}`))
  const caller: Caller = {
    signal: stopper.signal,
    progress: ({ what, done, total }) => show(`${what}… ${total > 0 ? `${number(done)} of ${number(total)}` : ''}`),
  }
  for (const signal of signals) process.on(signal, stop)
  try {
    return await fetch(new Fetcher(machine, dataFolder(), history, caller))
  } finally {
    for (const signal of signals) process.off(signal, stop)
    show('')
    // Files may have changed during a long download.
    forgetDisk()
  }
}

async function install(fetched: Fetched, agents: string[], options: Options): Promise<void> {
  const { json, yes, dryRun, keep } = options
  const { skills, unavailable } = runTask(offerOf(machine, fetched, await tokenCounter()))
  const wanted = skills.filter(({ state }) => state !== 'current')
  const candidates = wanted.flatMap(({ index }) => fetched.candidates[index] ?? [])
  const conflicts = wanted.flatMap((skill) => skill.conflicts)
  const resolutions = keep && conflicts.map(({ path: at, stamp }) => ({ path: at, stamp, choice: keep }))
  const {
    notes,
    skipped = [],
    ...change
  } = runTask(planChange(machine, { kind: 'install', candidates, resolutions, agents }))
  const paths = change.writes.map((write) => write.path)
  const summary = paths.length > 0 ? change.summary : 'Nothing to install or update'
  // The drafts are not masked.
  const report = {
    skills: skills.map((each) => ({
      ...each,
      conflicts: each.conflicts.map(({ path: at, why }) => ({ path: at, why })),
    })),
    unavailable,
  }
  const lines = [...skills.flatMap((each) => skillLines(each, keep)), ...unavailable.flatMap(unavailableLines)]
  const isLeft = (name: string): boolean =>
    skipped.some((sentence) =>
      ['installed', 'updated'].some((done) => sentence.startsWith(`${code(name)} is not ${done}`)),
    )
  if (wanted.some(({ name }) => isLeft(name))) process.exitCode = 1
  if (unavailable.length > 0) process.exitCode = skills.length > 0 ? 1 : 2

  if (paths.length > 0 && (dryRun || !yes)) {
    const review = await reviewFor({ ...change, notes, skipped }, agents)
    const hint = dryRun ? [] : ['', 'Add `--yes` to do this.']
    if (json) printJson({ id: null, changed: false, wouldChange: true, paths, ...review, ...report })
    else printLines([...lines, ...reviewLines(review), ...hint])
    return requireAllowed(review, { yes: yes ?? !dryRun })
  }
  const { confirm, warnings } = await writer.check(change)
  if (paths.length > 0) for (const { upstream } of candidates) await new BaseCache(dataFolder()).keep(upstream)
  const id = paths.length > 0 ? await writer.apply(change, confirm) : undefined
  const said = [...skipped, ...notes, ...warnings]
  said.forEach(printNote)
  const wouldChange = dryRun || !yes ? false : undefined
  if (json)
    printJson({ id: id ?? null, changed: id !== undefined, wouldChange, summary, paths, warnings: said, ...report })
  else printLines([...lines, id ? `${summary}: changed ${count(paths.length, 'file')}.` : 'Nothing was written.'])
}

function skillLines(skill: OfferedSkill, keep: Options['keep']): string[] {
  const { name, source, folder, state, isEdited, description, cost, files, cautions, notes, changes, conflicts } = skill
  const standing = { new: 'new', update: 'has an update', current: 'up to date' }[state]
  const head = `${name}  ${standing}${isEdited ? ', edited locally' : ''}  ${fromHome(source)}${folder && `, in ${folder}`}`
  if (state === 'current') return [head, '']
  const scripts = files.filter(({ isScript }) => isScript).map((file) => file.name)
  const outcome = keep
    ? `Taking ${keep === 'mine' ? 'yours' : 'the source’s'}.`
    : 'Choose in the app, or with `--keep`.'
  const details = [
    ...(description ? [description.replace(/\s+/g, ' ')] : []),
    `${count(files.length, 'file')}; about ${count(cost.always, 'token')} always, and ${number(cost.loaded)} when loaded`,
    ...(scripts.length > 0 ? [`scripts: ${scripts.join(', ')}`] : []),
    ...(changes.length > 0
      ? [
          `${skill.hasBase ? 'changed in the source' : 'differs from yours'}: ${changes.map((file) => file.name).join(', ')}`,
        ]
      : []),
    ...cautions.map((caution) => `caution: ${caution}`),
    ...notes,
    ...conflicts.map(({ path: at, why }) => `conflict in ${fromHome(at)}: ${CONFLICT_WORDS[why]} ${outcome}`),
  ]
  return [head, ...details.map((line) => `  ${line}`), '']
}

function unavailableLines({ name, reason }: Unavailable): string[] {
  return [`${name}  not available`, `  ${reason}`, '']
}
