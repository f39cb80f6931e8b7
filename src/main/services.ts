import { EventEmitter } from 'node:events'
import path from 'node:path'
import { version } from '../../package.json'
import { agents } from '../core/agents/registry'
import { Files } from '../core/disk/files'
import { InputError } from '../core/input-error'
import { openPlace, resolveTyped } from '../core/preview/open-place'
import { engineCalls, type AppEvent, type CallName, type Handlers, type Reply } from '../shared/api'
import type { Notice } from '../shared/models'
import { dispatch } from './dispatch'
import { draftHandlers } from './editor/drafts'
import type { Configuration } from './engine/context'
import type { Engine } from './engine/engine'
import { nodeDisk } from './engine/node-disk'
import spawnEngine from './engine/worker?nodeWorker'
import { WorkerLink } from './engine/worker-link'
import { currentHost } from './host'
import { log } from './log'
import { outsideHandlers, type ShowOutside } from './outside'
import { SettingsService } from './settings/settings-service'
import { settingsStore } from './settings/settings-store'
import { dataFolder, makePrivateFolder } from './storage/data-folder'

/** What differs between the desktop and the web. */
export interface Door {
  /** The folder to show first. */
  folder?: string
  /** Only the desktop has a dialog. */
  chooseFolder?(from: string | undefined): Promise<string | null>
  showOutside?: ShowOutside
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
  makePrivateFolder(dataFolder())
  const events = new EventEmitter<{ event: [AppEvent] }>().setMaxListeners(0)
  const emit = (event: AppEvent): void => void events.emit('event', event)
  const notices: Notice[] = []
  function tell(text: string): void {
    if (notices.some((notice) => notice.text === text)) return
    notices.push({ text })
    log(text)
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
  log(
    `Foreword ${version} started on ${host.platform}, with ${process.versions.electron ? `Electron ${process.versions.electron}` : `Node ${process.versions.node}`}.`,
  )
  void updateEngine()
  if (door.chooseFolder && host.platform !== 'win32') void settings.readLoginShell()

  const handlers: Handlers = {
    'app.start': async () => ({
      version,
      isDesktop: door.chooseFolder !== undefined,
      dataFolder: dataFolder(),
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
    'app.log': ({ text }) => log(`The page: ${text}`),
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
    ...outsideHandlers(engine, door.showOutside),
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
