import path from 'node:path'
import { CachedDisk, type CountTokens, type Machine } from '../../core'
import type { AppEvent } from '../../shared/api'
import type { Host } from '../platform/host'
import { LiveDisk } from '../platform/live-disk'
import { nodeDisk } from '../platform/node-disk'
import { loadTokenCounter } from '../platform/tokens'

// Enough for a few windows, each with a comparison, a view of it and a search.
const MAX_LIVE_ANSWERS = 16

export interface Configuration {
  host: Host
  /** The ids of the agents that the user works with. */
  agents: string[]
  dataFolder: string
}

/** What the parts of the engine share. */
export class EngineContext implements Configuration {
  host: Host
  agents: string[]
  /** The folder previewed last. The files that it imports are in the editor's reach. */
  previewed?: string
  readonly dataFolder: string
  readonly live: LiveDisk
  private readonly liveKeys = new Set<string>()
  private readonly told = new Set<string>()
  private counter?: Promise<CountTokens>

  constructor(
    { host, agents, dataFolder }: Configuration,
    readonly emit: (event: AppEvent) => void,
  ) {
    this.host = host
    this.agents = agents
    this.dataFolder = dataFolder
    this.live = new LiveDisk({
      stale: () => emit({ name: 'preview.stale', payload: null }),
      outOfWatches: this.outOfWatches,
    })
  }

  /** Tells the user, once. */
  readonly tell = (text: string): void => {
    if (!this.told.has(text)) this.emit({ name: 'app.notice', payload: { text } })
    this.told.add(text)
  }

  readonly outOfWatches = (): void =>
    this.tell('There are no file watches left, so some changes show only when you come back to this window.')

  tokenCounter(): Promise<CountTokens> {
    return (this.counter ??= loadTokenCounter())
  }

  /** For work that must see the disk as it is this instant, such as planning a change. */
  freshMachine(): Machine {
    return { ...this.host, disk: new CachedDisk(nodeDisk, path) }
  }

  /** Works out an answer, and keeps watch over what the latest few rest on. */
  watching<T>(question: unknown[], work: (machine: Machine) => T): T {
    const key = JSON.stringify(question)
    this.liveKeys.delete(key)
    for (const old of [...this.liveKeys.add(key)].slice(0, -MAX_LIVE_ANSWERS)) {
      this.liveKeys.delete(old)
      this.live.untrack(old)
    }
    return work({ ...this.host, disk: this.live.begin(key) })
  }
}
