// Where the user is. The browser's history holds it, in both doors, so Back, Forward and a reload all keep it.
import { create, type StoreApi } from 'zustand'
import { addressOf, readAddress, type Params } from './address'
import type { Field } from './address-fields'

export interface FilesRoute {
  screen: 'files'
  path?: string
  line?: number
  /** The id of the template to start from, if the file is new. That of a whole built-in file is its purpose. */
  template?: string
}

export type Route =
  | FilesRoute
  | { screen: 'dashboard' | 'history' | 'skills' | 'findings' | 'personal' | 'activity' | 'library' | 'settings' }
  | { screen: 'preview'; cwd?: string }
  | { screen: 'project'; path: string }
  | { screen: 'skill'; key: string }
  | { screen: 'search'; query: string }

/** What an entry of the browser's history knows of its neighbours. */
interface Entry {
  step: number
  hasNext: boolean
}

interface Position extends Entry {
  route: Route
  /** It was read from the address, so what it names may have moved since. */
  isReturn: boolean
}

export const useRoute = create<Position>(() => ({
  route: { screen: 'dashboard' },
  step: 0,
  hasNext: false,
  isReturn: false,
}))

interface Kept {
  screens: readonly Route['screen'][]
  load(choices: Params): void
  save(): Params
}

// Browsers ignore or refuse a page that rewrites its address too often, as a held key would.
const MAX_BURST = 20
const PAUSE_MILLISECONDS = 500

const kept: Kept[] = []
/** The choices that the address came with. A screen that loads late still finds its own here. */
let given: Params = {}
/** The part with `serve`'s token. */
let search = ''
/** While the route and the stores disagree, the address is left alone. */
let isMoving = true
let burst = 0
let pause: ReturnType<typeof setTimeout> | undefined

const keptFor = ({ screen }: Route): Kept[] => kept.filter(({ screens }) => screens.includes(screen))

function currentAddress(): string {
  const { route } = useRoute.getState()
  const choices = keptFor(route).reduce((all, each) => ({ ...all, ...each.save() }), given)
  return location.pathname + search + addressOf(route, choices)
}

function writeEntry(): void {
  const { step, hasNext } = useRoute.getState()
  history.replaceState({ step, hasNext } satisfies Entry, '', currentAddress())
}

function updateEntry(): void {
  if (isMoving || currentAddress() === location.pathname + location.search + location.hash) return
  if (++burst <= MAX_BURST) writeEntry()
  clearTimeout(pause)
  pause = setTimeout(() => {
    if (burst > MAX_BURST) writeEntry()
    burst = 0
  }, PAUSE_MILLISECONDS)
}

function move(change: () => void): void {
  const wasMoving = isMoving
  isMoving = true
  try {
    change()
  } finally {
    isMoving = wasMoving
  }
}

/** Shows what the address says. An entry with no state is new: the first, or one that was typed. */
function arrive(stepIfNew: number): void {
  const { step = stepIfNew, hasNext = false } = (history.state ?? {}) as Partial<Entry>
  const { route, choices } = readAddress(location.hash)
  move(() => {
    given = choices
    useRoute.setState((before) => ({ route, step, hasNext: hasNext || step < before.step, isReturn: true }))
    for (const each of keptFor(route)) each.load(choices)
  })
  writeEntry()
}

export function followAddress(): void {
  search = location.search
  isMoving = false
  arrive(0)
  addEventListener('popstate', () => arrive(useRoute.getState().step + 1))
}

/** Earlier entries get it as they are returned to. */
export function setAddressToken(token: string): void {
  search = `?token=${token}`
  writeEntry()
}

/** Adds an entry. The screen's choices are as the user left them. */
export function go(next: Route): void {
  const { route, step } = useRoute.getState()
  if (addressOf(next) === addressOf(route)) return replaceRoute(next)
  history.replaceState({ step, hasNext: true } satisfies Entry, '', currentAddress())
  given = {}
  move(() => useRoute.setState({ route: next, step: step + 1, hasNext: false, isReturn: false }))
  history.pushState({ step: step + 1, hasNext: false } satisfies Entry, '', currentAddress())
}

/** Adds an entry, with the choices of a screen that may not have loaded yet. */
export function goWith(route: Route, choices: Params): void {
  location.hash = addressOf(route, choices)
}

/** For what Back should not stop at: a keystroke, or a page that follows its file. */
export function replaceRoute(route: Route): void {
  move(() => useRoute.setState({ route }))
  updateEntry()
}

export function goBack(): void {
  if (useRoute.getState().step > 0) travel(-1)
}

export function goForward(): void {
  if (useRoute.getState().hasNext) travel(1)
}

function travel(steps: number): void {
  if (burst > MAX_BURST) writeEntry()
  history.go(steps)
}

export function openFile(path: string, line?: number): void {
  go({ screen: 'files', path, line })
}

/**
 * Keeps these fields of a store in the address while one of the screens is shown. A change replaces the entry.
 * A field that the address lacks, or has wrong, is as the store began.
 */
export function keepInAddress<State extends object>(
  screens: Kept['screens'],
  store: StoreApi<State>,
  fields: { [Name in keyof State]?: Field<State[Name]> },
): void {
  const initial = store.getInitialState() as Record<string, unknown>
  const entries = Object.entries(fields) as [string, Field<unknown>][]
  const textOf = (field: Field<unknown>, value: unknown): string | undefined =>
    value === undefined || value === null ? undefined : (field.write ?? String)(value)
  function load(choices: Params): void {
    const values = entries.map(([name, field]) => {
      const text = choices[name]
      return [name, (text === undefined ? undefined : field.read(text)) ?? initial[name]]
    })
    store.setState(Object.fromEntries(values) as Partial<State>)
  }
  function save(): Params {
    const state = store.getState() as Record<string, unknown>
    const texts = entries.map(([name, field]) => {
      const text = textOf(field, state[name])
      return [name, text === textOf(field, initial[name]) ? undefined : text]
    })
    return Object.fromEntries(texts) as Params
  }
  kept.push({ screens, load, save })
  const { route, isReturn } = useRoute.getState()
  if (isReturn && screens.includes(route.screen)) load(given)
  store.subscribe(updateEntry)
  updateEntry()
}
