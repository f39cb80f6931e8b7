// The settings that an organisation puts on a machine.
import type { Run } from '../../agent-kit/run'

const PROFILE = 'com.anthropic.claudecode.plist'
const PROFILES = '/Library/Managed Preferences'

/** The main file, then the drop-in files by name. The later ones win. */
export function managedSettingsFiles({ path, files }: Run, folder: string): string[] {
  const dropIns = path.join(folder, 'managed-settings.d')
  const names = files.sortedEntries(dropIns).map(({ name }) => name)
  return [
    path.join(folder, 'managed-settings.json'),
    ...names.filter((name) => name.endsWith('.json') && !name.startsWith('.')).map((name) => path.join(dropIns, name)),
  ]
}

/** Names the policies that Claude Code obeys and Foreword does not read. */
export function noteUnreadPolicies(run: Run): void {
  const { path, files, platform } = run
  if (platform === 'win32') {
    run.assume('No policy is set in the registry, under `SOFTWARE\\Policies\\ClaudeCode`. Foreword does not read it.')
  }
  if (platform !== 'darwin') return
  run.assume('No MDM profile sets a policy for `com.anthropic.claudecode`. Foreword does not read profiles.')
  const profile = [PROFILES, path.join(PROFILES, path.basename(run.home))]
    .map((folder) => path.join(folder, PROFILE))
    .find((at) => files.exists(at))
  if (profile) run.warn(`Foreword does not read the policy in ${run.show(profile)}. It may change what is sent.`)
}
