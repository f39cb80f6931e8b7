import path from 'node:path'
import { bySeverity, dismissalKey, Files, type Finding } from '../../../core'
import type { Input } from '../../../shared/api'
import type { FindingGroup, ListedFinding, Tally } from '../../../shared/findings'
import { PERSONAL } from '../../../shared/projects'
import { dismissalStore, readDismissals, type Dismissed } from '../../platform/dismissal-store'
import type { JsonStore } from '../../platform/json-store'
import type { EngineContext } from '../context'
import type { Indexer } from './indexer'

type Selection = Partial<Pick<Input<'findings.dismiss'>, 'group' | 'project' | 'key'>>

/** The findings of all projects, less those that the user has dismissed. */
export class FindingList {
  private readonly store: JsonStore<Dismissed>
  private dismissed: Dismissed['projects'] = {}

  constructor(
    private readonly context: EngineContext,
    private readonly indexer: Indexer,
  ) {
    this.store = dismissalStore(context.dataFolder, context.tell)
  }

  async load(): Promise<void> {
    await readDismissals(this.store).then(
      (projects) => (this.dismissed = projects),
      (error: Error) => this.context.tell(error.message),
    )
  }

  dismissedIn(project: string): readonly string[] {
    return this.dismissed[project] ?? []
  }

  isDismissed(project: string, finding: Finding): boolean {
    return this.dismissed[project]?.includes(dismissalKey(finding)) ?? false
  }

  /** A personal file is not misplaced if some project's settings make its agent read it. */
  private standing(project: string, findings: readonly Finding[]): readonly Finding[] {
    if (project !== PERSONAL) return findings
    return findings.filter(({ id, path: at, agents }) => {
      if (id !== 'misplaced') return true
      const real = new Files(this.context.freshMachine().disk, path).realPath(at) ?? at
      const isReadBy = (agent: string): boolean =>
        this.indexer.inspections().some(([, { readers }]) => readers.get(real)?.[agent])
      return !agents.some(isReadBy)
    })
  }

  select({ group, project, key }: Selection, dismissed = false): ListedFinding[] {
    return this.indexer
      .inspections()
      .filter(([each]) => (project ?? each) === each)
      .flatMap(([each, { findings }]) =>
        this.standing(each, findings).map((finding) => ({ ...finding, project: each, key: dismissalKey(finding) })),
      )
      .filter(
        (each) =>
          (group ?? each.group) === each.group &&
          (key ?? each.key) === each.key &&
          this.isDismissed(each.project, each) === dismissed,
      )
  }

  groups({ project, dismissed, perGroup }: Input<'findings.list'>): FindingGroup[] {
    const byGroup = new Map<string, ListedFinding[]>()
    for (const finding of this.select({ project }, dismissed).sort(bySeverity)) {
      const members = byGroup.get(finding.group) ?? []
      members.push(finding)
      byGroup.set(finding.group, members)
    }
    return [...byGroup.values()].map((findings) => {
      const { group, id, severity, title, advice } = findings[0] as ListedFinding
      const fixes = [...new Map(findings.flatMap((each) => each.fixes).map((fix) => [fix.means, fix])).values()]
      const projects = [...new Set(findings.map((each) => each.project))]
      return {
        group,
        id,
        severity,
        title,
        advice,
        fixes,
        projects,
        total: findings.length,
        findings: findings.slice(0, perGroup),
      }
    })
  }

  /** How many groups of errors and warnings there are, over all projects. */
  countGroups(): number {
    const groups = new Set<string>()
    for (const [project, { findings }] of this.indexer.inspections()) {
      for (const each of this.standing(project, findings))
        if (each.severity !== 'note' && !this.isDismissed(project, each)) groups.add(each.group)
    }
    return groups.size
  }

  tally(project: string, findings: readonly Finding[]): Tally {
    const groups = (wanted: string): number =>
      new Set(
        this.standing(project, findings)
          .filter((each) => each.severity === wanted && !this.isDismissed(project, each))
          .map(({ group }) => group),
      ).size
    return { errors: groups('error'), warnings: groups('warning') }
  }

  /** Returns the projects that it touches. */
  async dismiss({ dismissed, ...selection }: Input<'findings.dismiss'>): Promise<string[]> {
    const chosen = this.select(selection, !dismissed)
    const stored = await this.store.update((old) => {
      const projects = { ...old.projects }
      for (const { project, key } of chosen) {
        projects[project] = [...(projects[project] ?? []).filter((other) => other !== key), ...(dismissed ? [key] : [])]
      }
      return { ...old, projects }
    })
    this.dismissed = stored.projects
    return [...new Set(chosen.map(({ project }) => project))]
  }
}
