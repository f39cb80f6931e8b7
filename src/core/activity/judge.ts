// Sets what runs were sent against the preview.
import type { SentPart } from '../agent-kit/transcripts'
import { agentById } from '../agents/select'
import { ABSENT } from '../disk/contents'
import { withWrites, type Machine } from '../disk/place'
import { code, count, list } from '../text/words'
import { Changes } from './changes-since'
import { expectationOf, type Expectation } from './expectation'
import { remembered, type Sent } from './notes'
import { guessesAt, mayHaveBeenThere, type Past, type PastWanted } from './past'
import type { AgentRun } from './runs'
import type { RunVerdict } from './types'

const MAX_NAMED = 3

const unknown = (reason: string): RunVerdict => ({ match: 'unknown', reason })

/** It works out each folder's preview once, however many runs there were in it. */
export class Judge {
  private readonly expectations = new Map<string, Expectation | undefined>()
  private readonly masked = new Map<Expectation, SentPart[]>()
  private readonly changes = new Map<Expectation, Changes>()
  private readonly gone = new Map<Expectation, string[]>()
  private readonly idle = new Map<Expectation, string | undefined>()
  private readonly pastDigests = new Map<string, string | undefined>()
  private readonly wanted = { files: new Set<string>(), folders: new Set<string>(), since: Infinity }

  constructor(
    private readonly machine: Machine,
    private readonly mask: (text: string) => string,
    private readonly past: Past = new Map(),
  ) {}

  /** What history could add to the verdicts so far. */
  get pastWanted(): PastWanted | undefined {
    const { files, folders, since } = this.wanted
    return since === Infinity ? undefined : { files: [...files], folders: [...folders], since }
  }

  expectationFor({ agent, cwd }: AgentRun): Expectation | undefined {
    return remembered(this.expectations, `${agent} ${cwd}`, () => expectationOf(this.machine, agentById(agent), cwd))
  }

  maskedParts(expectation: Expectation): SentPart[] {
    return remembered(this.masked, expectation, () =>
      expectation.parts.map(({ path, text }) => ({ path, text: this.mask(text) })),
    )
  }

  verdictOn(run: AgentRun): RunVerdict {
    const { name, transcripts } = agentById(run.agent)
    if (!transcripts?.expected) return unknown(`${name} does not keep the guidance in its transcripts.`)
    if (run.doubt) return unknown(run.doubt)
    if (!run.sent) return unknown('The transcript does not have the guidance, or has it in a form that is not known.')
    const expectation = this.expectationFor(run)
    if (!expectation) return unknown('Its folder is no longer there.')
    if (expectation.digest === run.sent.digest)
      return { match: 'confirmed', reason: `It was sent what the preview shows. ${transcripts.leavesOut ?? ''}`.trim() }
    return this.whyUnequal(run, run.sent, expectation)
  }

  private whyUnequal(run: AgentRun, sent: Sent, expectation: Expectation): RunVerdict {
    const { place } = expectation.view
    const changes = remembered(this.changes, expectation, () => new Changes(expectation, this.maskedParts(expectation)))
    const idle = remembered(this.idle, expectation, () => this.idleFileOf(run, expectation))
    const written = changes.writtenAfter(run.time).filter((at) => at !== idle)
    const files = changes.filesSince(run.time, sent.parts).filter((at) => at !== idle)
    this.want(expectation, [...written, ...files], run.time)

    const gone = this.goneFor(expectation).filter((at) => mayHaveBeenThere(this.past.get(at) ?? [], run.time))
    const named = (paths: readonly string[]): string => {
      const more = paths.length > MAX_NAMED ? [count(paths.length - MAX_NAMED, 'other')] : []
      return list([...paths.slice(0, MAX_NAMED).map((at) => code(place.show(at) || '.')), ...more])
    }
    const haveChanged = (paths: readonly string[]): string =>
      `${named(paths)} ${paths.length === 1 ? 'has' : 'have'} changed since the run.`

    const suspects = [...new Set([...files, ...gone])]
    if (suspects.length > 0 && this.isConfirmedByHistory(run, sent, [...new Set([...written, ...suspects])])) {
      const changed = files.length > 0 ? files : gone
      const reason = `${haveChanged(changed)} With the files as history has them, the preview is what it was sent.`
      return { match: 'changed-since', reason, changed, isConfirmedByHistory: true }
    }
    if (files.length > 0) return { match: 'changed-since', reason: haveChanged(files), changed: files }
    const folders = changes.foldersSince(run.time, sent.parts)
    if (folders.length > 0) {
      const reason = `Files have been added or removed in ${named(folders)} since the run, and a deleted one would explain the difference.`
      return { match: 'changed-since', reason, changed: folders }
    }
    if (run.isStartDamaged) return unknown('A record at the start of the transcript could not be read.')
    return {
      match: 'differs',
      reason:
        'It was not sent what the preview shows, and no source shows a change since. Another version, a flag or a variable can cause that.',
    }
  }

  /** The file that the agent writes at every start, unless something in it shapes this preview. */
  private idleFileOf({ cwd }: AgentRun, { view, digest, asked }: Expectation): string | undefined {
    const rewritten = view.agent.transcripts?.rewrittenFile?.(view.run)
    if (rewritten === undefined) return undefined
    const { path, files } = view.place
    const at = files.realPathSoFar(rewritten)
    if (!asked.names.get(path.dirname(at))?.has(path.basename(at))) return undefined
    const without = expectationOf(withWrites(this.machine, [{ path: at, after: ABSENT }]), view.agent, cwd)
    return without?.digest === digest ? at : undefined
  }

  private isConfirmedByHistory({ agent, cwd, time }: AgentRun, sent: Sent, paths: readonly string[]): boolean {
    return guessesAt(this.past, paths, time).some(({ key, writes }) => {
      const digestThen = (): string | undefined =>
        expectationOf(withWrites(this.machine, writes), agentById(agent), cwd)?.digest
      return remembered(this.pastDigests, `${agent} ${cwd}\n${key}`, digestThen) === sent.digest
    })
  }

  /** The files in history that are gone, and that the agent would have come across. */
  private goneFor(expectation: Expectation): string[] {
    const { asked, view } = expectation
    const { path, files } = view.place
    function isSought(at: string): boolean {
      const folder = path.dirname(at)
      if (folder === at || files.isPresent(at)) return false
      const isAsked = asked.listings.has(folder) || asked.names.get(folder)?.has(path.basename(at))
      return isAsked || isSought(folder)
    }
    return remembered(this.gone, expectation, () => [...this.past.keys()].filter(isSought))
  }

  private want({ view }: Expectation, paths: readonly string[], time: number): void {
    const { wanted } = this
    const { project, files } = view.place
    wanted.since = Math.min(wanted.since, time)
    for (const at of paths) wanted.files.add(at)
    wanted.folders.add(project)
    for (const place of view.agent.personal(view.run)) wanted.folders.add(files.realPathSoFar(place.path))
  }
}
