// What an agent offers in a folder today, to tell which skill or sub-agent a transcript means.
import type { Agent } from '../agent-kit/agent'
import type { Named, Usable } from '../agent-kit/transcripts'
import { expandHome } from '../disk/paths'
import type { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { contextOf, type ContextItem } from '../preview/context'
import type { CountTokens } from '../preview/cost'
import { skillSwitch } from '../preview/switchable'
import { remembered } from './notes'

const KINDS: Partial<Record<ContextItem['kind'], Usable>> = {
  skill: 'skill',
  command: 'skill',
  'sub-agent': 'sub-agent',
}

export class Offer {
  readonly items: ContextItem[]
  private readonly view: AgentView
  private readonly known = new Map<string, ContextItem>()
  private readonly realPaths = new Map<string, string>()

  constructor(
    agent: Agent,
    readonly place: Place,
    countTokens: CountTokens,
  ) {
    this.view = new AgentView(agent, place)
    this.items = contextOf(this.view, countTokens)
    // Of several with one name, the offered one is set last.
    for (const item of [...this.items].sort((a, b) => Number(a.state === 'offered') - Number(b.state === 'offered'))) {
      const kind = KINDS[item.kind]
      if (kind) this.known.set(`${kind} name ${item.name}`, item)
      const alias = this.aliasOf(item)
      if (alias) this.known.set(`skill name ${alias}`, item)
      if (kind && item.path) this.known.set(`${kind} path ${this.real(item.path)}`, item)
    }
  }

  /** A file says more than a name, which may have passed to another skill. */
  find(kind: Usable, { name, path }: Named): ContextItem | undefined {
    return this.known.get(path === undefined ? `${kind} name ${name}` : `${kind} path ${this.real(path)}`)
  }

  aliasOf({ kind, entry = '' }: ContextItem): string | undefined {
    return kind === 'skill' ? this.view.agent.transcripts?.skillAlias?.exec(entry)?.[1] : undefined
  }

  real(at: string): string {
    const { path, cwd, files, machine } = this.place
    return remembered(this.realPaths, at, () => {
      const full = path.resolve(cwd, expandHome(path, machine.home, at))
      return files.realPath(full) ?? full
    })
  }

  canTurnOff({ name, path }: ContextItem): boolean {
    const skill = this.view.skills().found.find((each) => each.name === name && each.path === path)
    return skill !== undefined && skillSwitch(this.view, skill).canTurn === 'off'
  }

  /** Whether a plugin brings anything whose use does not show, such as guidance, a hook or a server. */
  bringsMore(plugin: string): boolean {
    return this.items.some((item) => item.plugin === plugin && !KINDS[item.kind])
  }
}
