import { isKnown, type Agent, type Guidance, type Skills } from '../agent-kit/agent'
import type { Extra, Plugin } from '../agent-kit/extras'
import { Run } from '../agent-kit/run'
import type { Scope, Source, Verdict } from '../agent-kit/types'
import type { Place } from '../disk/place'
import type { Segment } from '../text/segment'
import { contextOf } from './context'
import type { CountTokens } from './cost'
import { whyPassedOver } from './passed-over'
import { scopeFinder, sourcesOf, type Texts } from './sources'
import { startupCostOf } from './startup'
import type { Preview, PreviewSegment } from './types'

// Text that is not sent is shown for orientation only, so a huge file need not travel whole.
const MAX_ORIGINAL_LENGTH = 1_000_000

/** What one agent makes of one place. Guidance is worked out at once; skills only for a whole `preview`. */
export class AgentView {
  readonly run: Run
  readonly guidance: Guidance
  readonly texts: Texts
  readonly scopeOf: (path: string) => Scope
  private met?: Source[]
  private found?: Skills
  private loaded?: { plugins: Plugin[]; extras: Extra[] }
  private byEntry?: Map<string, Source>

  constructor(
    readonly agent: Agent,
    readonly place: Place,
    readFile?: string,
  ) {
    this.run = new Run(place, agent.name, readFile)
    this.guidance = agent.guidance(this.run)
    const { preamble, onRead, system, root } = this.guidance
    this.texts = {
      preamble,
      onRead,
      systemReplacement: system?.replacement ?? undefined,
      systemAppended: system?.appended,
    }
    const personal = agent.personal(this.run).map(({ path }) => path)
    this.scopeOf = scopeFinder(this.run, root.path, personal)
  }

  /** The files that the agent itself came across. */
  sources(): Source[] {
    return (this.met ??= sourcesOf(this.run, this.texts, this.scopeOf))
  }

  skills(): Skills {
    if (!this.found) {
      this.found = this.agent.skills(this.run)
      // The search may have come across settings that do not parse.
      this.met = undefined
    }
    return this.found
  }

  /** Its plugins, and all else that it loads. */
  extras(): { plugins: Plugin[]; extras: Extra[] } {
    if (!this.loaded) {
      this.loaded = { plugins: this.agent.plugins?.(this.run) ?? [], extras: this.agent.extras?.(this.run) ?? [] }
      this.met = undefined
    }
    return this.loaded
  }

  /** The agent's own account of a file, under whichever spelling of its folder it met it. */
  sourceAt(path: string): Source | undefined {
    this.byEntry ??= new Map([...this.sources()].reverse().map((source) => [this.place.canonical(source.path), source]))
    const entry = this.place.canonical(path)
    const exact = this.byEntry.get(entry)
    if (exact) return exact
    for (const [other, source] of this.byEntry) if (this.place.files.isSameEntry(entry, other)) return source
    return undefined
  }

  /** What becomes of any file. `isPersonal` says that it is some agent's personal file. */
  verdictOn(path: string, isPersonal = false): Source {
    return (
      this.sourceAt(path) ?? this.asSource(path, this.whyUnseen(path, isPersonal), isPersonal ? 'personal' : undefined)
    )
  }

  /** The file at the start of the imports that lead to a source, if any do. */
  firstImporterOf({ importedBy }: Source): string | undefined {
    const chain = new Set(importedBy ? [importedBy] : [])
    for (const at of chain) chain.add(this.sourceAt(at)?.importedBy ?? at)
    return [...chain].at(-1)
  }

  /** `nearby` are guidance files to account for even if the agent never looks at them. */
  preview(nearby: readonly string[], countTokens?: CountTokens): Preview {
    const { run, place, agent } = this
    const { root, preamble, onRead, system } = this.guidance
    const { found, listing, budget, prompts } = this.skills()
    const { plugins, extras } = this.extras()
    const context = contextOf(this, countTokens)
    const passedOver = nearby.filter((path) => !this.sourceAt(path)).map((path) => this.verdictOn(path))
    const sources = [...this.sources(), ...passedOver]
    return {
      agent: agent.id,
      evidence: agent.facts.evidence,
      hasExactText: isKnown(agent, 'text'),
      version: agent.facts.version,
      cwd: place.cwd,
      root: { ...root, shown: place.show(root.path) },
      preamble: preamble.value,
      onRead: onRead?.value ?? '',
      system: system && { replacement: system.replacement?.value ?? null, appended: system.appended.value },
      segments: Object.fromEntries(
        Object.entries(this.texts).flatMap(([channel, text]) => (text ? [[channel, text.segments.map(plain)]] : [])),
      ),
      sources: [...this.missingPersonal(sources), ...sources, ...this.missingInProject(sources)],
      limits: run.limits,
      caveats: run.caveats,
      skills: found.filter(({ state }) => state === 'offered'),
      otherSkills: found.filter(({ state }) => state !== 'offered'),
      skillListing: { text: listing, budget },
      prompts,
      context,
      startup: countTokens && startupCostOf(this, countTokens, context),
      plugins,
      subAgents: extras.flatMap(({ kind, state, name, description = '', path }) =>
        kind === 'sub-agent' && state === 'offered' ? { name, description, path } : [],
      ),
      outputStyle: extras.find(({ kind, state }) => kind === 'output-style' && state === 'sent')?.entry ?? '',
    }
  }

  private whyUnseen(path: string, isPersonal: boolean): Verdict {
    const real = this.place.files.realPath(path)
    const twin = this.sources().find(
      (source) => (source.realPath ?? source.path) === real && ['sent', 'cut'].includes(source.fate),
    )
    if (!twin) return whyPassedOver(this.agent, this.run, this.guidance, path, isPersonal)
    const reason = `It is the same file as ${this.run.show(twin.path)}, which ${this.agent.name} sends.`
    return { fate: 'duplicate', label: `same file as ${twin.shown}`, other: twin.path, reason }
  }

  private missingPersonal(sources: readonly Source[]): Source[] {
    if (sources.some(({ scope, role }) => scope === 'personal' && role === 'guidance')) return []
    const places = this.agent.personal(this.run).filter(({ preferred }) => preferred)
    return places.flatMap(({ path }) => this.missing(path, 'would apply to every project'))
  }

  private missingInProject(sources: readonly Source[]): Source[] {
    const [name] = this.agent.names.files
    if (!name || sources.some(({ scope, fate }) => scope !== 'personal' && fate !== 'not-read')) return []
    return this.missing(this.place.path.join(this.place.project, name), 'would apply to this project')
  }

  private missing(path: string, effect: string): Source[] {
    if (this.place.files.isPresent(path)) return []
    return [this.asSource(path, { fate: 'missing', label: 'not there', reason: `A file made here ${effect}.` })]
  }

  private asSource(path: string, verdict: Verdict, scope = this.scopeOf(path)): Source {
    const real = this.place.files.realPath(path)
    const realPath = real === path ? undefined : real
    return { path, shown: this.place.show(path), scope, role: 'guidance', realPath, ...verdict }
  }
}

function plain(segment: Segment): PreviewSegment {
  if (segment.kind === 'wrapper') return segment
  const { file, text, from, to } = segment
  const origin = { source: file.path, from, to, line: file.lineAt(from) }
  if (segment.kind === 'verbatim') return { kind: 'verbatim', text, ...origin }
  const original = file.text.slice(from, Math.min(to, from + MAX_ORIGINAL_LENGTH))
  return { kind: segment.kind, text, cause: segment.cause, original, ...origin }
}
