import { create } from 'zustand'
import type { Purpose } from '../../core'

export interface FilesRoute {
  screen: 'files'
  path?: string
  line?: number
  /** The kind of template to start from, if the file is new. */
  template?: Purpose
}

export type Route =
  | FilesRoute
  | { screen: 'dashboard' | 'history' | 'skills' | 'findings' | 'personal' | 'activity' | 'settings' }
  | { screen: 'preview'; cwd?: string }
  | { screen: 'project'; path: string }
  | { screen: 'skill'; key: string }
  | { screen: 'search'; query: string }

const MAX_STEPS_BACK = 100

interface RouteHistory {
  route: Route
  behind: Route[]
  ahead: Route[]
}

export const useRoute = create<RouteHistory>(() => ({ route: { screen: 'dashboard' }, behind: [], ahead: [] }))

export function go(next: Route): void {
  useRoute.setState(({ route, behind, ahead }) =>
    JSON.stringify(next) === JSON.stringify(route)
      ? { route: next, behind, ahead }
      : { route: next, behind: [...behind, route].slice(-MAX_STEPS_BACK), ahead: [] },
  )
}

export function goBack(): void {
  const { route, behind, ahead } = useRoute.getState()
  const previous = behind.at(-1)
  if (previous) useRoute.setState({ route: previous, behind: behind.slice(0, -1), ahead: [route, ...ahead] })
}

export function goForward(): void {
  const { route, behind, ahead } = useRoute.getState()
  const [next, ...rest] = ahead
  if (next) useRoute.setState({ route: next, behind: [...behind, route], ahead: rest })
}

export function openFile(path: string, line?: number): void {
  go({ screen: 'files', path, line })
}
