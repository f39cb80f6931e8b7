import { EventEmitter } from 'node:events'
import path from 'node:path'
import { version } from '../../package.json'
import { agents } from '../core/agents/registry'
import { Files } from '../core/disk/files'
import { InputError } from '../core/input-error'
import { openPlace, resolveTyped } from '../core/preview/open-place'
import { calls, engineCalls, type AppEvent, type CallName, type Handlers, type Reply } from '../shared/api'
import type { Notice } from '../shared/models'
import { draftHandlers } from './editor/drafts'
import type { Configuration } from './engine/context'
import type { Engine } from './engine/engine'
import { nodeDisk } from './engine/node-disk'
import spawnEngine from './engine/worker?nodeWorker'
import { WorkerLink } from './engine/worker-link'
import { currentHost } from './host'
import { SettingsService } from './settings/settings-service'
import { settingsStore } from './settings/settings-store'
import { dataFolder } from './storage/data-folder'

/** What differs between the desktop and the web. */
export interface Door {
  /** The folder to show first. */
  folder?: string
  /** Only the desktop has a dialog. */
  chooseFolder?(from: string | undefined): Promise<string | null>
  showOutside?(file: string, how: 'reveal' | 'edit'): Promise<void>
}

export interface Services {
  /** Checks the name and the input, so a door can pass on whatever it is given. Never rejects. */
  call(name: unknown, input: unknown): Promise<Reply>
  /** Returns a function that stops listening. */
  listen(listener: (event: AppEvent) => void): () => void
  stop(): Promise<void>
}

// Closing waits for these.
const WRITES: unknown[] = [
  'drafts.put',
  'drafts.drop',
  'files.save',
  'changes.apply',
  'history.forget',
  'settings.update',
] satisfies CallName[]

/** Everything behind the API, for either door. */
export function startServices(door: Door): Services {
  const host = currentHost()
  const events = new EventEmitter<{ event: [AppEvent] }>().setMaxListeners(0)
  const emit = (event: AppEvent): void => void events.emit('event', event)
  const notices: Notice[] = []
  function tell(text: string): void {
    if (notices.some((notice) => notice.text === text)) return
    notices.push({ text })
    emit({ name: 'app.notice', payload: { text } })
  }

  let configuration: Configuration = { host, agents: [], dataFolder: dataFolder() }
  const engine = new WorkerLink<Engine, AppEvent>(
    () => spawnEngine({ workerData: configuration }),
    (event) => (event.name === 'app.notice' ? tell(event.payload.text) : emit(event)),
  )
  const settings = new SettingsService(settingsStore(dataFolder(), tell), host, {
    changed(payload) {
      emit({ name: 'settings.changed', payload })
      void updateEngine()
    },
    tell,
  })
  async function updateEngine(): Promise<void> {
    configuration = { ...configuration, host: await settings.host(), agents: (await settings.get()).agents }
    await engine.call('configure', configuration).catch((error: Error) => tell(error.message))
  }
  void updateEngine()
  if (door.chooseFolder && host.platform !== 'win32') void settings.readLoginShell()

  const handlers: Handlers = {
    'app.start': async () => ({
      version,
      isDesktop: door.chooseFolder !== undefined,
      home: host.home,
      separator: path.sep,
      agents: agents.map(({ id, name, facts, variables, messages, remedies }) => ({
        id,
        name,
        facts,
        variables,
        skillTrigger: messages?.trigger,
        canTurnOffSkills: remedies?.turnOffSkill !== undefined,
      })),
      settings: await settings.get(),
      folder: door.folder,
      notices,
    }),
    'settings.environment': () => settings.environment(),
    'settings.update': (changes) => settings.update(changes),

    'folders.choose'({ from }) {
      if (!door.chooseFolder) throw new InputError('A browser has no folder dialog. Type the path instead.')
      return door.chooseFolder(from)
    },
    'folders.open'({ typed, base = host.home }) {
      const at = resolveTyped(host, base, typed)
      const { cwd } = openPlace(
        { ...host, disk: nodeDisk },
        new Files(nodeDisk, path).isFile(at) ? path.dirname(at) : at,
      )
      void settings.noteRecent(cwd)
      return cwd
    },
    async 'files.showOutside'({ path: file, how }) {
      if (!door.showOutside) throw new InputError('A browser cannot open other programs.')
      const { exists, realPath = file } = await engine.call('files.open', { path: file })
      if (!exists) throw new InputError(`${file} is not there. Save it first.`)
      // The system might run anything else that it is asked to open.
      await door.showOutside(how === 'edit' ? realPath : file, /\.(mdc?|txt)$/i.test(realPath) ? how : 'reveal')
    },
    ...draftHandlers(dataFolder(), tell),
    ...engine.forward(engineCalls),
  }

  let writing = Promise.resolve()
  return {
    call(name, input) {
      const reply = dispatch(handlers, name, input)
      if (WRITES.includes(name)) writing = Promise.all([writing, reply]).then(() => undefined)
      return reply
    },
    listen(listener) {
      events.on('event', listener)
      return () => events.off('event', listener)
    },
    stop: () => writing.then(() => engine.stop()),
  }
}

async function dispatch(handlers: Handlers, name: unknown, input: unknown): Promise<Reply> {
  if (typeof name !== 'string' || !Object.hasOwn(calls, name)) return { ok: false, error: 'There is no such call.' }
  const { data, error } = calls[name as CallName].input.safeParse(input)
  if (error) return { ok: false, error: `Bad arguments for ${name}: ${error.issues[0]?.message}.` }
  try {
    return { ok: true, value: await handlers[name as CallName](data as never) }
  } catch (failure) {
    if (!(failure instanceof InputError)) console.error(failure)
    return { ok: false, error: (failure as Error).message }
  }
}
