import { useActivityAnswer } from '../../state/activity'
import { useApp } from '../../state/app'
import { isWithin } from '../../state/paths'

/** The projects that agents are started in, with their numbers of runs, the most used first. Home is no project. */
export function useStartProjects(): ReadonlyMap<string, number> {
  const home = useApp((state) => state.home)
  const { value: folders = [] } = useActivityAnswer('activity.folders', {})
  const totals = new Map<string, number>()
  for (const { project, runs } of folders)
    if (!isWithin(project, home)) totals.set(project, (totals.get(project) ?? 0) + runs)
  return new Map([...totals].sort(([, a], [, b]) => b - a))
}
