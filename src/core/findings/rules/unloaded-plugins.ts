import { code } from '../../text/words'
import type { Audit } from '../audit'
import { lineHolding } from '../texts'
import type { Report } from '../types'

/** Only those that are turned on. One that is off, or waits for trust, is as the user left it. */
export function* unloadedPlugins(audit: Audit): Iterable<Report | undefined> {
  for (const view of audit.viewsAt(audit.index.settings)) {
    for (const { id, state, scope, reason, decidedIn, folder } of view.extras().plugins) {
      const path = decidedIn ?? folder
      if (state !== 'failed' || (scope === 'personal') !== audit.isPersonal || path === undefined) continue
      yield {
        id: 'plugin-not-loaded',
        agent: view.agent.id,
        path,
        line: lineHolding(audit.open(path), id),
        isOfLine: true,
        text: id,
        folder: view.place.cwd,
        isInSettings: true,
        title: () => 'A plugin is turned on, but does not load',
        message: (who, s) => `${who} do${s && 'es'} not load the plugin ${code(id)}.`,
        reason,
        advice: 'Install it again with the agent’s own command, or turn it off.',
      }
    }
    yield
  }
}
