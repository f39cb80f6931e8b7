import type { Machine } from '../../core'
import type { AppEvent, Caller } from '../../shared/api'
import { freshMachine } from '../platform/entries'
import { FolderWatching } from '../platform/folder-watcher'
import type { Host } from '../platform/host'
import { LiveDisk } from '../platform/live-disk'
import { TreeWatching } from '../platform/tree-watching'
import { nodeWatchSystem, type WatchSystem } from '../platform/watch-system'
import { tellingOnce, type Watching } from '../platform/watching'
import type { JobInput, JobName, JobOutcome, RunJob } from './jobs'

export interface Configuration {
  host: Host
  /** The ids of the agents that the user works with. */
  agents: string[]
  /** The library's folder, if the user has chosen one. */
  library?: string
  dataFolder: string
}

/** What the parts of the engine share. */
export class EngineContext implements Configuration {
  host: Host
  agents: string[]
  library?: string
  readonly dataFolder: string
  readonly watching: Watching
  readonly live: LiveDisk
  private readonly told = new Set<string>()

  constructor(
    { host, agents, library, dataFolder }: Configuration,
    readonly emit: (event: AppEvent) => void,
    private readonly runJob: RunJob,
    readonly watchSystem: WatchSystem = nodeWatchSystem,
  ) {
    this.host = host
    this.agents = agents
    this.library = library
    this.dataFolder = dataFolder
    const watchesTrees = ['darwin', 'win32'].includes(watchSystem.platform)
    this.watching = new (watchesTrees ? TreeWatching : FolderWatching)(watchSystem, this.unwatched)
    this.live = new LiveDisk({ stale: () => emit({ name: 'preview.stale', payload: null }) }, this.watching)
  }

  /** Tells the user, once. */
  readonly tell = (text: string): void => {
    if (!this.told.has(text)) this.emit({ name: 'app.notice', payload: { text } })
    this.told.add(text)
  }

  readonly unwatched = tellingOnce(this.tell)

  /** For work that must see the disk as it is this instant, such as planning a change. */
  freshMachine(): Machine {
    return freshMachine(this.host)
  }

  /** For one answer. The windows are told when anything that it rests on changes. */
  watchedMachine(): Machine {
    return { ...this.host, disk: this.live.begin() }
  }

  run<Name extends JobName>(name: Name, input: JobInput<Name>, caller: Caller): Promise<JobOutcome<Name>> {
    return this.runJob({ name, input, host: this.host }, caller)
  }
}
