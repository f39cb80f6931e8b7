import { isKnown, type Agent } from '../agent-kit/agent'
import type { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { visitOf, type Visit, type VisitedSource } from './visit'

const MAX_RECENT_VIEWS = 16

/** One agent's visits to a project: started in each of its folders, and started at the top and reading below. */
export class Visitor {
  private readonly starts = new Map<string, Visit>()
  private readonly reads = new Map<string, Visit>()
  private readonly latestSources = new Map<string, VisitedSource>()
  private readonly recentViews = new Map<string, AgentView>()
  private topView?: AgentView

  constructor(
    readonly agent: Agent,
    private readonly top: Place,
    private readonly keptViews = MAX_RECENT_VIEWS,
  ) {}

  /** The whole view, with its text and skills. Only the top's and the latest few are kept. */
  viewIn(folder: string): AgentView {
    if (folder === this.top.cwd) return (this.topView ??= new AgentView(this.agent, this.top))
    if (this.recentViews.size > this.keptViews) this.recentViews.clear()
    const view = this.recentViews.get(folder) ?? new AgentView(this.agent, this.top.at(folder))
    this.recentViews.set(folder, view)
    return view
  }

  startedIn(folder: string): Visit {
    const visit = this.starts.get(folder) ?? visitOf(this.viewIn(folder), this.latestSources)
    this.starts.set(folder, visit)
    return visit
  }

  /** Started at the top, it reads some file in the folder. */
  readingIn(folder: string): Visit {
    const { cwd, path } = this.top
    const ignoresReads = this.viewIn(cwd).guidance.onRead === undefined && isKnown(this.agent, 'text')
    if (folder === cwd || ignoresReads) return this.startedIn(cwd)
    const visit = this.reads.get(folder) ?? this.reading(path.join(folder, 'any-file'))
    this.reads.set(folder, visit)
    return visit
  }

  /** Started at the top, it reads this file. */
  reading(file: string): Visit {
    return visitOf(new AgentView(this.agent, this.top, file), this.latestSources)
  }
}
