import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { agents, agentsInUse, InputError, installedAgents, readTypedVariable, selectAgents } from '../../../core'
import type { Input } from '../../../shared/api'
import type { Environment, Settings } from '../../../shared/models'
import { freshFiles } from '../../platform/entries'
import type { Host } from '../../platform/host'
import type { JsonStore } from '../../platform/json-store'
import { withLoginShell } from '../../platform/login-shell'
import { nodeDisk } from '../../platform/node-disk'
import { DEFAULT_SETTINGS, type StoredSettings } from '../../platform/settings-store'

const MAX_RECENT_FOLDERS = 8

export interface SettingsListener {
  /** Also called when the login shell has answered. */
  changed(settings: Settings): void
  tell(text: string): void
}

/** The user's settings. If they cannot be stored, the user is told and they still hold until the app closes. */
export class SettingsService {
  private stored?: Promise<StoredSettings>
  private hasUnstored = false
  private installed: Record<string, string>
  private loginShell: Environment['loginShell'] = 'not-needed'

  constructor(
    private readonly store: JsonStore<StoredSettings>,
    private inherited: Host,
    private readonly listener: SettingsListener,
  ) {
    this.installed = installedAgents({ ...inherited, disk: nodeDisk })
  }

  async get(): Promise<Settings> {
    this.stored ??= this.store.read().catch((error: Error) => {
      this.listener.tell(error.message)
      return DEFAULT_SETTINGS
    })
    const { agents: chosen, library, recentFolders, variables } = await this.stored
    return { agents: agentsInUse(chosen, this.installed), library, recentFolders, variables }
  }

  /** The machine as the agents see it, with the user's overrides. An empty one unsets its variable. */
  async host(): Promise<Host> {
    const overrides = Object.entries((await this.get()).variables).map(([name, value]) => [
      name,
      this.read(name, value) || undefined,
    ])
    return { ...this.inherited, env: { ...this.inherited.env, ...(Object.fromEntries(overrides) as Host['env']) } }
  }

  /** An override is typed, and no shell has read it. One that cannot be read goes on as it is: Settings points it out. */
  private read(name: string, typed: string): string {
    try {
      return readTypedVariable({ ...this.inherited, disk: nodeDisk }, name, typed)
    } catch {
      return typed
    }
  }

  /** Only the variables that some agent reads: the rest may hold secrets, and the page has no use for them. */
  environment(): Environment {
    const names = agents.flatMap(({ variables }) => Object.keys(variables))
    const inherited = Object.fromEntries(names.map((name) => [name, this.inherited.env[name]]))
    return { inherited, installed: this.installed, loginShell: this.loginShell }
  }

  async readLoginShell(): Promise<void> {
    this.loginShell = 'reading'
    try {
      this.inherited = { ...this.inherited, env: await withLoginShell(this.inherited.env) }
      this.installed = installedAgents({ ...this.inherited, disk: nodeDisk })
      this.loginShell = 'read'
    } catch {
      this.loginShell = 'failed'
    }
    await this.announce()
  }

  /** Takes what another Foreword, or the user's editor, has written. Settings that could not be stored stay. */
  async refresh(): Promise<void> {
    const before = this.stored
    const known = await before
    if (this.hasUnstored) return
    const now = await this.store.read().catch(() => undefined)
    if (!now || this.stored !== before || isDeepStrictEqual(now, known)) return
    this.stored = Promise.resolve(now)
    await this.announce()
  }

  async announce(): Promise<void> {
    this.listener.changed(await this.get())
  }

  update({ library, ...changes }: Input<'settings.update'>): Promise<Settings> {
    selectAgents(changes.agents)
    if (library && !(path.isAbsolute(library) && freshFiles().isFolder(library)))
      throw new InputError(`${library} is not the full path of a folder.`)
    const chosen = library === undefined ? {} : { library: library === null ? undefined : path.resolve(library) }
    return this.change((stored) => ({ ...stored, ...changes, ...chosen }))
  }

  noteRecent(folder: string): Promise<Settings> {
    return this.change((stored) => ({
      ...stored,
      recentFolders: [...new Set([folder, ...stored.recentFolders])].slice(0, MAX_RECENT_FOLDERS),
    }))
  }

  private async change(apply: (stored: StoredSettings) => StoredSettings): Promise<Settings> {
    const before = this.stored
    this.hasUnstored = false
    this.stored = this.store.update(apply).catch(async (error: Error) => {
      this.hasUnstored = true
      this.listener.tell(error.message)
      return apply((await before) ?? DEFAULT_SETTINGS)
    })
    const settings = await this.get()
    this.listener.changed(settings)
    return settings
  }
}
