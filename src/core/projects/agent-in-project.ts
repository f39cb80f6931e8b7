import { isKnown, type Agent } from '../agent-kit/agent'
import type { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'

/** One agent's looks at a project: started in each of its folders, and started at the top and reading below. */
export class AgentInProject {
  private readonly starts = new Map<string, AgentView>()
  private readonly reads = new Map<string, AgentView>()

  constructor(
    readonly agent: Agent,
    private readonly top: Place,
  ) {}

  startedIn(folder: string): AgentView {
    const view = this.starts.get(folder) ?? new AgentView(this.agent, this.top.at(folder))
    this.starts.set(folder, view)
    return view
  }

  /** Started at the top, it reads some file in the folder. */
  readingIn(folder: string): AgentView {
    const atTop = this.startedIn(this.top.cwd)
    if (folder === this.top.cwd || (atTop.guidance.onRead === undefined && isKnown(this.agent, 'text'))) return atTop
    const view = this.reads.get(folder) ?? new AgentView(this.agent, this.top, this.top.path.join(folder, 'any-file'))
    this.reads.set(folder, view)
    return view
  }
}
