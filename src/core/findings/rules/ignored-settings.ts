import type { Audit } from '../audit'
import type { Report } from '../types'

/** One fault in a settings file costs all of its settings. */
export function* ignoredSettings(audit: Audit): Iterable<Report | undefined> {
  const { files } = audit.top
  // A blank file has no settings to lose.
  const own = audit.index.settings.filter((at) => files.text(at)?.trim())
  for (const view of audit.viewsAt(own)) {
    // Some settings are read only for these.
    view.skills()
    view.extras()
    for (const { path, role, problem, reason } of view.sources()) {
      if (role !== 'settings' || problem !== 'invalid' || !own.includes(path)) continue
      yield {
        id: 'settings-ignored',
        agent: view.agent.id,
        path,
        line: Number(/\bline (\d+)/.exec(reason)?.[1] ?? 1),
        folder: view.place.cwd,
        isInSettings: true,
        title: () => 'A whole settings file is not valid',
        message: (who) => `${audit.show(path)} is not valid for ${who}.`,
        reason,
        advice: 'Fix the file in a text editor. Until then, do not rely on any of its settings.',
      }
    }
    yield
  }
}
