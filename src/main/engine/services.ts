import { EventEmitter } from 'node:events'
import path from 'node:path'
import { version } from '../../../package.json'
import {
  agents,
  checkReadFile,
  Files,
  InputError,
  isKnown,
  nowhere,
  openPlace,
  readTypedPath,
  readTypedVariable,
  spelledPath,
  type Agent,
} from '../../core'
import { engineCalls, type AppEvent, type CallName, type Handlers, type Reply } from '../../shared/api'
import type { AgentInfo, Notice } from '../../shared/models'
import type { Configuration } from '../features/context'
import { draftHandlers } from '../features/editor/drafts'
import { SettingsService } from '../features/settings/settings-service'
import { dataFolder, makePrivateFolder } from '../platform/data-folder'
import { currentHost } from '../platform/host'
import { log } from '../platform/log'
import { nodeDisk } from '../platform/node-disk'
import { settingsStore } from '../platform/settings-store'
import { dispatch } from './dispatch'
import type { Engine } from './engine'
import { outsideHandlers, type ShowOutside } from './outside'
import { Requests } from './requests'
import { WorkerLink } from './worker-link'
import spawnEngine from './worker?nodeWorker'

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
  call(name: unknown, input: unknown, request?: unknown): Promise<Reply>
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
  'activity.consent',
] satisfies CallName[]

function describeAgent(agent: Agent): AgentInfo {
  const { id, name, facts, variables, messages, remedies } = agent
  return {
    id,
    name,
    facts,
    variables,
    pathVariables: Object.keys(agent.pathVariables ?? {}),
    skillTrigger: messages?.trigger,
    canTurnOffSkills: remedies?.turnOffSkill !== undefined,
    hasExactText: isKnown(agent, 'text'),
  }
}

/** Everything behind the API, for either door. */
export function startServices(door: Door): Services {
  const host = currentHost()
  makePrivateFolder(dataFolder())
  const events = new EventEmitter<{ event: [AppEvent] }>().setMaxListeners(0)
  const emit = (event: AppEvent): void => void events.emit('event', event)
  const requests = new Requests(emit)
  const notices: Notice[] = []
  function tell(text: string): void {
    if (notices.some((notice) => notice.text === text)) return
    notices.push({ text })
    log(text)
    emit({ name: 'app.notice', payload: { text } })
  }

  let configuration: Configuration = { host, agents: [], dataFolder: dataFolder() }
  const engine = new WorkerLink<Engine, AppEvent>(() => spawnEngine({ workerData: configuration }), {
    event: (event) => (event.name === 'app.notice' ? tell(event.payload.text) : emit(event)),
    recover: (cause) => void engine.call('resume', cause).catch(log),
  })
  const settings = new SettingsService(settingsStore(dataFolder(), tell), host, {
    changed(payload) {
      emit({ name: 'settings.changed', payload })
      void updateEngine()
    },
    tell,
  })
  async function readConfiguration(): Promise<void> {
    const { agents: chosen, library } = await settings.get()
    configuration = { ...configuration, host: await settings.host(), agents: chosen, library }
  }
  async function updateEngine(): Promise<void> {
    await readConfiguration()
    await engine.call('configure', configuration).catch((error: Error) => tell(error.message))
  }
  log(
    `Foreword ${version} started on ${host.platform}, with ${process.versions.electron ? `Electron ${process.versions.electron}` : `Node ${process.versions.node}`}.`,
  )
  // Calls wait for it, or the first might start the engine with no agents.
  const configured = readConfiguration()
  // This starts the engine's thread, and corrects a page that has started from its stored first screen.
  void settings.announce()
  if (door.chooseFolder && host.platform !== 'win32') void settings.readLoginShell()

  const handlers: Handlers = {
    'app.start': async () => ({
      version,
      isDesktop: door.chooseFolder !== undefined,
      dataFolder: dataFolder(),
      home: host.home,
      separator: path.sep,
      agents: agents.map(describeAgent),
      settings: await settings.get(),
      folder: door.folder,
      notices,
    }),
    'app.cancel': ({ request }) => requests.cancel(request),
    'app.log': ({ text }) => log(`The page: ${text}`),
    'settings.environment': () => settings.environment(),
    'settings.update': (changes) => settings.update(changes),

    'folders.choose'({ from }) {
      if (!door.chooseFolder) throw new InputError('A browser has no folder dialog. Type the path instead.')
      return door.chooseFolder(from)
    },
    'folders.open'({ typed, base = host.home }) {
      // The desktop's one page has now heard of it, and must not go there again when it is reloaded.
      if (door.chooseFolder && typed === door.folder) door.folder = undefined
      const files = new Files(nodeDisk, path)
      const at = spelledPath(files, readTypedPath({ ...host, disk: nodeDisk }, base, typed))
      const { cwd } = openPlace({ ...host, disk: nodeDisk }, files.isFile(at) ? path.dirname(at) : at)
      void settings.noteRecent(cwd)
      return cwd
    },
    'paths.read'({ typed, base, variable, kind }) {
      const machine = { ...host, disk: nodeDisk }
      if (variable !== undefined) return readTypedVariable(machine, variable, typed)
      const at = readTypedPath(machine, base, typed)
      if (kind === 'folder') openPlace(machine, at)
      if (kind === 'file') checkReadFile(nowhere(machine), at)
      return at
    },
    ...outsideHandlers(engine, door.showOutside),
    ...draftHandlers(dataFolder(), tell, emit),
    ...engine.forward(engineCalls),
    'app.refresh': (input, caller) => settings.refresh().then(() => engine.call('app.refresh', input, caller)),
  }

  let writing = Promise.resolve()
  return {
    call(name, input, request) {
      const reply = requests.answer(request, (caller) => configured.then(() => dispatch(handlers, name, input, caller)))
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
