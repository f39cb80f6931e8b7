// The project that the user is working in: that of the last project page, preview or file.
import { create } from 'zustand'
import { isWithin } from './paths'
import { usePreview } from './preview'
import { projectOf, useProjects } from './projects'
import { go, useRoute } from './route'

/** A path and not yet a project, since the address is read before the projects arrive. */
const useLastPlace = create<{ path?: string }>(() => ({}))

useRoute.subscribe(({ route }) => {
  const path = route.screen === 'preview' ? route.cwd : 'path' in route ? route.path : undefined
  if (path === undefined) return
  const isPersonalFile = route.screen === 'files' && useProjects.getState().projects.length > 0 && !projectOf(path)
  if (!isPersonalFile) useLastPlace.setState({ path })
})

function lastProject(): string | undefined {
  const path = useLastPlace.getState().path ?? usePreview.getState().cwd
  return path && projectOf(path)?.path
}

function firstProject(): string | undefined {
  const reachable = useProjects.getState().projects.filter(({ summary }) => !summary || summary.state === 'ready')
  return (reachable.find(({ pinned }) => pinned) ?? reachable[0])?.path
}

export function currentProject(): string | undefined {
  return lastProject() ?? firstProject()
}

/** The folder that was previewed last, unless the user has gone on to another project. */
export function folderToPreview(): string | undefined {
  const [{ cwd }, project] = [usePreview.getState(), lastProject()]
  return project && !(cwd && isWithin(project, cwd)) ? project : (cwd ?? firstProject())
}

export function showPreview(): void {
  go({ screen: 'preview', cwd: folderToPreview() })
}
