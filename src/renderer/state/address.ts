// A route as the part of an address after `#`, which is never sent to a server: `#/preview?cwd=/work/shop&view=diff`.
import type { Route } from './route'

/** What follows the screen's name. An undefined value is left out. */
export type Params = Record<string, string | undefined>

/** As long as a path may be. A longer value is neither written nor read. */
const MAX_LENGTH = 4096

const fits = (value: string): boolean => value !== '' && value.length <= MAX_LENGTH

const lineIn = (text = ''): number | undefined => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : undefined)

const ROUTES: Record<Route['screen'], (params: Params) => Route> = {
  dashboard: () => ({ screen: 'dashboard' }),
  preview: ({ cwd }) => ({ screen: 'preview', cwd }),
  files: ({ path, line, template }) => ({ screen: 'files', path, line: lineIn(line), template }),
  skills: () => ({ screen: 'skills' }),
  skill: ({ key }) => (key ? { screen: 'skill', key } : { screen: 'skills' }),
  project: ({ path }) => (path ? { screen: 'project', path } : { screen: 'dashboard' }),
  findings: () => ({ screen: 'findings' }),
  history: () => ({ screen: 'history' }),
  personal: () => ({ screen: 'personal' }),
  activity: () => ({ screen: 'activity' }),
  search: ({ query = '' }) => ({ screen: 'search', query }),
  library: () => ({ screen: 'library' }),
  settings: () => ({ screen: 'settings' }),
}

export function addressOf({ screen, ...own }: Route, choices: Params = {}): string {
  const pairs = Object.entries<string | number | undefined>({ ...own, ...choices })
    .map(([name, value = '']) => [name, String(value)])
    .filter(([, value = '']) => fits(value))
  // Paths stay readable.
  const query = new URLSearchParams(pairs).toString().replace(/%2F|%3A|%7E/g, decodeURIComponent)
  return `#/${screen}${query && `?${query}`}`
}

/** Any text gives a route: the Dashboard, if it names no screen. `choices` are the params that the route did not take. */
export function readAddress(hash: string): { route: Route; choices: Params } {
  const [, name = '', query = ''] = /^#\/?([a-z-]+)\/?(?:\?(.*))?$/is.exec(hash) ?? []
  const screen = name.toLowerCase()
  if (!Object.hasOwn(ROUTES, screen)) return { route: { screen: 'dashboard' }, choices: {} }
  const pairs = [...new URLSearchParams(query)].filter(([, value = '']) => fits(value))
  const route = ROUTES[screen as Route['screen']](Object.fromEntries(pairs))
  return { route, choices: Object.fromEntries(pairs.filter(([each]) => !(each in route))) }
}
