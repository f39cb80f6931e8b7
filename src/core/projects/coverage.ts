import type { Agent } from '../agents/agent'
import { Look } from '../preview/look'
import type { Place } from '../preview/place'
import type { Source } from '../preview/types'

export const identityOf = (file: { path: string; realPath?: string }): string => file.realPath ?? file.path

/** Whether the model gets the file's text at some point, with no need to go and fetch it. */
export function arrives({ fate, label, patterns }: Source): boolean {
  if (fate === 'cut') return label !== 'dropped whole'
  return fate === 'sent' || fate === 'on-read' || fate === 'duplicate' || (fate === 'listed' && !!patterns?.length)
}

/** One agent's looks at a project: started in each of its folders, and started at the top and reading below. */
export class Coverage {
  private readonly starts = new Map<string, Look>()
  private readonly reads = new Map<string, Look>()

  constructor(
    readonly agent: Agent,
    private readonly top: Place,
  ) {}

  startedIn(folder: string): Look {
    const look = this.starts.get(folder) ?? new Look(this.agent, this.top.at(folder))
    this.starts.set(folder, look)
    return look
  }

  /** Started at the top, it reads some file in the folder. */
  readingIn(folder: string): Look {
    const atTop = this.startedIn(this.top.cwd)
    if (folder === this.top.cwd || (atTop.guidance.onRead === undefined && this.agent.facts.evidence !== 'docs'))
      return atTop
    const look = this.reads.get(folder) ?? new Look(this.agent, this.top, this.top.path.join(folder, 'any-file'))
    this.reads.set(folder, look)
    return look
  }
}
