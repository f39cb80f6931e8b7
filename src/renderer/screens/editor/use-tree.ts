import { useEffect, useMemo } from 'react'
import { create } from 'zustand'
import { PERSONAL } from '../../../shared/projects'
import { useApp } from '../../state/app'
import { currentProject } from '../../state/current-project'
import { pathInProject, projectName, projectOf, useProjects } from '../../state/projects'
import { useAnswer } from '../../state/use-answer'
import { byName, nodesOf, rowsOf, type TreeNode, type TreeRow } from './tree-rows'

/** By id. A project's id is its path. */
const useOpen = create<Record<string, boolean>>(() => ({}))

export const setOpen = (id: string, isOpen: boolean): void => useOpen.setState({ [id]: isOpen })

const partsOf = (project: string, path: string): string[] =>
  pathInProject({ project, path })
    .split(useApp.getState().separator)
    .filter((part, index) => !(project === PERSONAL && index === 0 && part === '~'))

/** Opens the way to a file, or with none the current project. Returns the id of its row. */
function useRevealed(path: string | undefined): string {
  const project = path === undefined ? (currentProject() ?? PERSONAL) : (projectOf(path)?.path ?? PERSONAL)
  const id = [project, ...(path === undefined ? [] : partsOf(project, path))].join('\0')
  useEffect(() => {
    const ids = id.split('\0').map((_, index, all) => all.slice(0, index + 1).join('\0'))
    useOpen.setState(Object.fromEntries(ids.map((each) => [each, true])))
  }, [id])
  return id
}

/** Only the files of open projects are fetched. `revealed` is the id of the row to start from. */
export function useTree(path: string | undefined): {
  rows: TreeRow[]
  revealed: string
  noteOn: (id: string) => string | undefined
} {
  const projects = useProjects((state) => state.projects)
  const open = useOpen()
  const revealed = useRevealed(path)
  const tops = useMemo(() => {
    const named = projects.map(({ path: id, pinned }) => ({ id, pinned, name: projectName(id) }))
    named.sort((a, b) => Number(b.pinned) - Number(a.pinned) || byName(a.name, b.name))
    return [{ id: PERSONAL, name: projectName(PERSONAL) }, ...named]
  }, [projects])
  const wanted = tops.map(({ id }) => id).filter((id) => open[id])
  const { value, earlier } = useAnswer('projects.files', { projects: wanted }, 'projects.changed')
  const files = value ?? earlier
  const nodes = useMemo(() => {
    const childrenOf = (project: string): TreeNode[] =>
      nodesOf(
        project,
        (files?.[project] ?? []).map((at) => ({ path: at, parts: partsOf(project, at) })),
        useApp.getState().separator,
      )
    return tops.map(({ id, name }) => ({ id, name, children: childrenOf(id) }))
  }, [tops, files])
  const rows = useMemo(() => rowsOf(nodes, ({ id }) => open[id] ?? false), [nodes, open])

  /** Why an open project shows no files. */
  function noteOn(id: string): string | undefined {
    if (files?.[id]?.length) return undefined
    const state = projects.find((project) => project.path === id)?.summary?.state ?? 'ready'
    return state !== 'ready' ? 'unavailable' : files?.[id] ? 'no files' : 'reading…'
  }
  return { rows, revealed, noteOn }
}
