import { agents } from '../../core/agents/registry'
import { selectAgents } from '../../core/agents/select'
import type { Input } from '../../shared/api'
import type { Settings } from '../../shared/models'
import type { JsonStore } from '../storage/json-store'
import type { StoredSettings } from './settings-store'

const MAX_RECENT_FOLDERS = 8

/** The user's settings. If they cannot be stored, the user is told and they still hold until the app closes. */
export class SettingsService {
  private stored?: Promise<StoredSettings>

  constructor(
    private readonly store: JsonStore<StoredSettings>,
    private readonly listener: { changed(settings: Settings): void; tell(text: string): void },
  ) {}

  async get(): Promise<Settings> {
    this.stored ??= this.store.read().catch((error: Error) => {
      this.listener.tell(error.message)
      return { recentFolders: [] }
    })
    const { agents: chosen, recentFolders } = await this.stored
    const ids = agents.map(({ id }) => id)
    return { agents: ids.filter((id) => chosen?.includes(id) ?? true), recentFolders }
  }

  update(changes: Input<'settings.update'>): Promise<Settings> {
    selectAgents(changes.agents)
    return this.change((stored) => ({ ...stored, ...changes }))
  }

  noteRecent(folder: string): Promise<Settings> {
    return this.change((stored) => ({
      ...stored,
      recentFolders: [...new Set([folder, ...stored.recentFolders])].slice(0, MAX_RECENT_FOLDERS),
    }))
  }

  private async change(apply: (stored: StoredSettings) => StoredSettings): Promise<Settings> {
    const before = this.stored
    this.stored = this.store.update(apply).catch(async (error: Error) => {
      this.listener.tell(error.message)
      return apply((await before) ?? { recentFolders: [] })
    })
    const settings = await this.get()
    this.listener.changed(settings)
    return settings
  }
}
