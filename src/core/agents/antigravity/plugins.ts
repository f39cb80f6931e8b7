import type { Plugin } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import { holders, type Holder } from './places'

export const plugins = perRun((run): (Plugin & { folder: string; holder: Holder })[] =>
  holders(run).flatMap((holder) =>
    run.files.sortedEntries(run.path.join(holder.path, 'plugins')).flatMap(({ name }) => {
      const folder = run.path.join(holder.path, 'plugins', name)
      if (!run.files.isFile(run.path.join(folder, 'plugin.json'))) return []
      run.warn('Foreword does not know which of Antigravity’s plugins are turned off, and assumes that all are on.')
      return { id: name, name, state: 'loaded', folder, scope: holder.isPersonal ? 'personal' : 'project', holder }
    }),
  ),
)
