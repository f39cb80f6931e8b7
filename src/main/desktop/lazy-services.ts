import type { CallName } from '../../shared/api'
import type { Session } from '../../shared/models'
import type { Dashboard } from '../../shared/projects'
import type { Door, Services } from '../engine/services'
import { log } from '../platform/log'
import { storeFirstScreen, type Replies } from './first-screen'

/** The services, started by the first call that the stored first screen has no reply to. Without one, at once. */
export class LazyServices {
  private starting?: Promise<Services>
  private dashboard?: Dashboard

  constructor(
    private readonly door: Door,
    private readonly start: () => Promise<Services>,
    private readonly firstScreen?: Replies,
  ) {
    if (!firstScreen) void this.started()
  }

  /** The reply as JSON. */
  async call(name: unknown, input: unknown, request: unknown): Promise<string> {
    const stored = this.starting || this.door.folder ? undefined : this.firstScreen
    if (stored && typeof name === 'string' && Object.hasOwn(stored, name)) return stored[name as CallName] as string
    const reply = await (await this.started()).call(name, input, request)
    if (name === 'projects.dashboard' && reply.ok) this.dashboard = reply.value as Dashboard
    return JSON.stringify(reply)
  }

  async stop(): Promise<void> {
    const services = await this.starting
    if (!services) return
    await services.stop()
    const session = await services.call('app.start', null)
    if (session.ok && this.dashboard) await storeFirstScreen(session.value as Session, this.dashboard).catch(log)
  }

  private started(): Promise<Services> {
    return (this.starting ??= this.start())
  }
}
